// What became of a key, across every manifest.
import { useState } from "react";
import { useRead } from "../api/calls";
import { ListIdsRequest_Set, type TraceResponse_Sighting as Sighting } from "../gen/lazaret/v1/manifest_pb";
import { Amount } from "../parts/Amount";
import { Badge } from "../parts/Badge";
import { Form, TextField } from "../parts/Form";
import { Empty, Loaded } from "../parts/Loaded";
import { Table } from "../parts/Table";
import { History } from "../review/History";
import { Link, setParameters, useParameters } from "../shell/address";
import { moment } from "../words/times";

function Story({ sighting: { submittedBy, submitTime, table, rejection } }: { sighting: Sighting }) {
  return (
    <div className="stack">
      <p>
        <strong>{submittedBy}</strong> submitted it for {table}, {moment(submitTime)}
      </p>
      {rejection && <p>It was rejected: {rejection.problems[0]?.message}</p>}
      <History revisions={rejection?.history ?? []} />
    </div>
  );
}

export function Search() {
  const key = useParameters()("key");
  const [text, setText] = useState(key);
  const trace = useRead("trace", { key }, { enabled: key !== "" });
  return (
    <>
      <Form className="row toolbar" role="search" onSubmit={() => setParameters({ key: text.trim() })}>
        <TextField label="Key" size={32} value={text} onChange={setText} />
        <button className="primary">Search</button>
      </Form>
      <div className="panel">
        {key === "" ? (
          <Empty>Give the id of a payment, to see every file that carried it and what became of it.</Empty>
        ) : (
          <Loaded read={{ ...trace, data: trace.data?.sightings }} empty={`No record has the key “${key}”.`}>
            {(sightings) => (
              <Table
                rows={sightings}
                columns={[
                  {
                    title: "File",
                    cell: ({ manifestId, fileName }) => <Link to={`/manifests/${manifestId}`}>{fileName}</Link>,
                  },
                  { title: "Line", kind: "figure", cell: ({ record }) => record?.line },
                  {
                    title: "Amount",
                    kind: "figure",
                    cell: ({ record }) => record && <Amount amount={record.amount} currency={record.currency} />,
                  },
                  {
                    title: "Now",
                    kind: "tight",
                    cell: ({ set, reversed }) => <Badge name={reversed ? "REVERSED" : ListIdsRequest_Set[set]} />,
                  },
                  { title: "History", cell: (sighting) => <Story sighting={sighting} /> },
                ]}
              />
            )}
          </Loaded>
        )}
        {trace.data?.isCutShort && <footer className="quiet">These are the oldest. More records have this key.</footer>}
      </div>
    </>
  );
}
