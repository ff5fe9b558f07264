// From an unknown file to a definition: the service drafts it, and an admin adjusts and saves it.
import { useState } from "react";
import { useAction } from "../api/calls";
import { client } from "../api/client";
import { Dialog } from "../parts/Dialog";
import { Choice, Field, TextField, Tick } from "../parts/Form";
import { Table } from "../parts/Table";
import { useAnnounce } from "../shell/Announcer";
import { fieldsIn, renamed, settingIn, without, withRule, withTop } from "./mapping";
import { Refusal, withSetting } from "./Refusal";

function Mapping({ toml, onChange }: { toml: string; onChange: (toml: string) => void }) {
  const fields = fieldsIn(toml).map((field, index) => ({ ...field, index }));
  const role = (label: string, key: string) => {
    const value = settingIn(toml, key);
    const options = [...new Set([value, ...fields.map(({ name }) => name)])].filter(Boolean);
    const choose = (name: string) => onChange(withTop(toml, key, name ? (key === "key" ? [name] : name) : undefined));
    return <Choice label={label} value={value} onChange={choose} options={[["", "None"], ...options]} />;
  };
  return (
    <>
      <div className="fields">
        <TextField
          label="Table"
          value={settingIn(toml, "table")}
          onChange={(table) => onChange(withTop(toml, "table", table))}
        />
        {role("Key", "key")}
        {role("Amount", "amount")}
        {role("Currency", "currency")}
      </div>
      <div className="panel">
        <Table
          rows={fields}
          columns={[
            { title: "In the file", cell: ({ source }) => source },
            { title: "Such as", cell: ({ example }) => <span className="quiet">{example}</span> },
            {
              title: "Column",
              cell: ({ source, name, index }) => (
                <input
                  aria-label={`Column for ${source}`}
                  value={name}
                  onChange={({ target }) => onChange(renamed(toml, index, target.value))}
                />
              ),
            },
            {
              title: "Type",
              cell: ({ source, type, index }) => (
                <input
                  aria-label={`Type of ${source}`}
                  size={12}
                  value={type}
                  onChange={({ target }) => onChange(withRule(toml, index, "type", target.value))}
                />
              ),
            },
            {
              title: "Required",
              kind: "tight",
              cell: ({ source, isRequired, index }) => (
                <Tick checked={isRequired} onChange={(checked) => onChange(withRule(toml, index, "required", checked))}>
                  <span className="unseen">{source} is required</span>
                </Tick>
              ),
            },
            {
              title: "Leave out",
              isTitleHidden: true,
              kind: "tight",
              cell: ({ index }) => (
                <button type="button" className="link" onClick={() => onChange(without(toml, index))}>
                  Leave out
                </button>
              ),
            },
          ]}
        />
      </div>
    </>
  );
}

interface Props {
  uploadId: string;
  settings: string[];
  onSaved: (name: string) => void;
  onClose: () => void;
}

export function Drafting({ uploadId, settings, onSaved, onClose }: Props) {
  const announce = useAnnounce();
  const [name, setName] = useState("");
  const [toml, setToml] = useState<string>();
  const [createTable, setCreateTable] = useState(true);
  const drafting = useAction(
    (settings: string[]) => client.draft({ uploadId, name, settings, keepUpload: true }),
    ({ toml }) => setToml(toml),
  );
  const saving = useAction(
    () => client.define({ toml, createTable }),
    ({ name, version, notes }) => {
      announce([`Saved ${name}, version ${version}.`, ...notes].join(" "));
      onSaved(name);
      onClose();
    },
  );

  if (toml === undefined) {
    const action = { mutate: () => drafting.mutate(settings), isPending: drafting.isPending, error: null };
    return (
      <Dialog title="Draft a definition" confirm={{ label: "Draft", action }} onClose={onClose}>
        <TextField
          label="Name"
          hint="For this kind of file, such as supplier-payments"
          required
          value={name}
          onChange={setName}
        />
        <Refusal
          error={drafting.error}
          onAnswer={(setting) => drafting.mutate(withSetting(drafting.variables ?? [], setting))}
        />
      </Dialog>
    );
  }
  return (
    <Dialog
      isWide
      title={`Adjust the draft of ${name}`}
      confirm={{ label: "Save definition", action: saving }}
      onClose={onClose}
    >
      <Mapping toml={toml} onChange={setToml} />
      <details open={toml.includes("# CHECK") || undefined}>
        <summary>The whole definition, with formats and rules</summary>
        <Field label="Definition as TOML">
          <textarea rows={16} spellCheck={false} value={toml} onChange={({ target }) => setToml(target.value)} />
        </Field>
      </details>
      <Tick checked={createTable} onChange={setCreateTable}>
        Create the table, unless it exists
      </Tick>
    </Dialog>
  );
}
