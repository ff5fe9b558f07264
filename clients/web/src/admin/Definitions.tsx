import { useState } from "react";
import { refresh, useAction } from "../api/calls";
import { client } from "../api/client";
import { newsOfSaving, useDefinitions } from "../api/definitions";
import type { Definition } from "../gen/lazaret/v1/definition_pb";
import { Form, TextArea, Tick } from "../parts/Form";
import { Loaded } from "../parts/Loaded";
import { Failure } from "../parts/Notice";
import { Heading, Panel } from "../parts/Page";
import { Table } from "../parts/Table";
import { Link, navigate, useParameters } from "../shell/address";
import { useAnnounce } from "../shell/Announcer";
import { useIdentity } from "../shell/identity";
import { day } from "../words/times";

const addressOf = (name: string) => `/definitions?name=${encodeURIComponent(name)}`;

/** Shows a definition. An admin's edit is saved as its next version. */
function Editor({ definition }: { definition: Definition | undefined }) {
  const mayDefine = useIdentity().may("define");
  const announce = useAnnounce();
  const [edited, setEdited] = useState<string>();
  const [createTable, setCreateTable] = useState(false);
  const toml = edited ?? definition?.toml ?? "";
  const saving = useAction(
    async () => {
      const saved = await client.define({ toml, createTable });
      await refresh(); // so that the list has it by the time that the edit is dropped
      return saved;
    },
    (saved) => {
      announce(newsOfSaving(saved));
      setEdited((latest) => (latest === saved.toml ? undefined : latest));
      navigate(addressOf(saved.name));
    },
  );
  return (
    <Panel title={definition ? `${definition.name}, version ${definition.version}` : "A new definition"}>
      <Form className="stack padded" onSubmit={saving.mutate}>
        <TextArea label="Definition as TOML" rows={24} readOnly={!mayDefine} value={toml} onChange={setEdited} />
        <Failure error={saving.error} />
        {mayDefine && (
          <div className="row">
            <Tick checked={createTable} onChange={setCreateTable}>
              Create the table, unless it exists
            </Tick>
            <span className="spacer" />
            <button className="primary" disabled={saving.isPending || toml === (definition?.toml ?? "")}>
              {definition ? "Save as the next version" : "Save"}
            </button>
          </div>
        )}
      </Form>
    </Panel>
  );
}

export function Definitions() {
  const mayDefine = useIdentity().may("define");
  const parameter = useParameters();
  const list = useDefinitions();
  const isNew = mayDefine && parameter("new") !== "";
  const shown = isNew ? undefined : (list.data?.find(({ name }) => name === parameter("name")) ?? list.data?.[0]);
  return (
    <>
      <Heading
        title="Definitions"
        below="Each says how one kind of file loads into a table. A saved version never changes."
        actions={
          mayDefine && (
            <>
              <Link to="/definitions?new=yes" className="button">
                Write one
              </Link>
              <Link to="/import" className="button primary">
                Draft one from a file
              </Link>
            </>
          )
        }
      />
      <div className="columns top-aligned">
        <div className="panel">
          <Loaded read={list} empty="There is no definition yet.">
            {(definitions) => (
              <Table
                rows={definitions}
                classOf={(definition) => (definition === shown ? "chosen" : undefined)}
                columns={[
                  { title: "Name", cell: ({ name }) => <Link to={addressOf(name)}>{name}</Link> },
                  { title: "Table", cell: ({ table }) => table },
                  { title: "Version", kind: "figure", cell: ({ version }) => version },
                  {
                    title: "Saved",
                    kind: "tight",
                    cell: ({ createdBy, createTime }) => `${createdBy}, ${day(createTime)}`,
                  },
                ]}
              />
            )}
          </Loaded>
        </div>
        {(isNew || shown) && <Editor key={shown?.name} definition={shown} />}
      </div>
    </>
  );
}
