// The lines, keys and amounts behind each count of the report.
import { useQuery } from "@tanstack/react-query";
import { useAction } from "../api/calls";
import { client } from "../api/client";
import { save } from "../api/files";
import { ListIdsRequest_Set as IdSet, type RecordId, type Report } from "../gen/lazaret/v1/manifest_pb";
import { countsOf } from "../manifest/standing";
import { Amount } from "../parts/Amount";
import { Loaded } from "../parts/Loaded";
import { Failure } from "../parts/Notice";
import { Panel } from "../parts/Page";
import { Table } from "../parts/Table";
import { Link, setParameters, useParameters } from "../shell/address";
import { figure } from "../words/figures";
import { plain } from "../words/names";

const SHOWN = 500;
const SETS = [
  { set: IdSet.ACCEPTED, count: "accepted" },
  { set: IdSet.REJECTED, count: "rejected" },
  { set: IdSet.FILTERED, count: "filtered" },
  { set: IdSet.UNPROCESSED, count: "unprocessed" },
  { set: IdSet.NOT_DATA, count: "notData" },
] as const;

async function firstIds(manifestId: string, set: IdSet) {
  const stream = new AbortController();
  let ids: RecordId[] = [];
  for await (const part of client.listIds({ manifestId, set }, { signal: stream.signal })) {
    ids = ids.concat(part.ids);
    if (ids.length >= SHOWN) break;
  }
  stream.abort();
  return ids.slice(0, SHOWN);
}

// The apostrophe keeps a spreadsheet from running a key as a formula.
const csvText = (text: string) => `"${text.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
const csvLine = (id: RecordId) => `${id.line},${csvText(id.key)},${id.amount},${csvText(id.currency)},${id.note}\r\n`;

async function saveIds(manifestId: string, set: IdSet) {
  const content = ["\uFEFFline,key,amount,currency,note\r\n"];
  for await (const { ids } of client.listIds({ manifestId, set })) content.push(ids.map(csvLine).join(""));
  save(`manifest-${manifestId}-${IdSet[set].toLowerCase()}.csv`, content);
}

export function Records({ report }: { report: Report }) {
  const { manifestId } = report;
  const counts = countsOf(report);
  const wanted = useParameters()("set");
  const { set, count } = SETS.find(({ count }) => count === wanted) ?? SETS[0];
  const ids = useQuery({
    queryKey: ["read", "ids", manifestId, set, report.etag],
    queryFn: () => firstIds(manifestId, set),
  });
  const saving = useAction(() => saveIds(manifestId, set));
  const isData = set !== IdSet.NOT_DATA;
  return (
    <div className="stack narrow">
      <div className="row" role="group" aria-label="Which records">
        {SETS.map((choice) => (
          <button
            key={choice.count}
            aria-pressed={choice.set === set}
            onClick={() => setParameters({ set: choice.count })}
          >
            {plain(IdSet[choice.set])} <span className="count">{figure(counts[choice.count])}</span>
          </button>
        ))}
      </div>
      <Failure error={saving.error} />
      <Panel
        title={plain(IdSet[set]) + (counts[count] > SHOWN ? `: the first ${SHOWN} of ${figure(counts[count])}` : "")}
        actions={
          <button disabled={saving.isPending} onClick={() => saving.mutate()}>
            Download all as CSV
          </button>
        }
      >
        <Loaded read={ids} empty="There are none.">
          {(rows) => (
            <Table
              rows={rows}
              columns={[
                { title: "Line", kind: "figure", cell: ({ line }) => line },
                isData && {
                  title: "Key",
                  cell: ({ key }) =>
                    key === "" || key.startsWith("line:") ? (
                      key
                    ) : (
                      <Link to={`/audit/search?key=${encodeURIComponent(key)}`}>{key}</Link>
                    ),
                },
                rows.some(({ note }) => note) && { title: "Why", cell: ({ note }) => plain(note) },
                isData && {
                  title: "Amount",
                  kind: "figure",
                  cell: (id) => <Amount amount={id.amount} currency={id.currency} />,
                },
              ]}
            />
          )}
        </Loaded>
      </Panel>
    </div>
  );
}
