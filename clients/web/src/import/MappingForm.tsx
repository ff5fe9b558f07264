// A drafted definition as a form: which field plays which part, and how each column of the file is loaded.
import { useState } from "react";
import { Choice, TextField, Tick } from "../parts/Form";
import { Table } from "../parts/Table";
import { fieldsFor, fieldsIn, renamed, type Role, settingIn, without, withRole, withRule, withTop } from "./mapping";

interface Props {
  toml: string;
  onChange: (toml: string) => void;
}

function Roles({ toml, onChange }: Props) {
  const names = fieldsIn(toml).map(({ name }) => name);
  const choice = (label: string, role: Role, hint: string) => {
    const value = fieldsFor(toml, role).join(", ");
    return (
      <Choice
        label={label}
        hint={hint}
        value={value}
        onChange={(name) => onChange(withRole(toml, role, name ? [name] : []))}
        options={[["", "None"], ...new Set([...names, value].filter(Boolean))]}
      />
    );
  };
  return (
    <>
      <div className="fields">
        <TextField
          label="Table"
          value={settingIn(toml, "table")}
          onChange={(table) => onChange(withTop(toml, "table", table))}
        />
        {choice("Key", "key", "Names one record in all files")}
        {choice("Amount", "amount", "What totals add up")}
        {choice("Currency", "currency", "Each has its own totals")}
        {choice("Journal", "group_by", "Its lines load together")}
      </div>
      {fieldsFor(toml, "group_by").length > 0 && (
        <Tick
          checked={settingIn(toml, "balanced") === "true"}
          onChange={(checked) => onChange(withTop(toml, "balanced", checked))}
        >
          Each journal must net to zero
        </Tick>
      )}
    </>
  );
}

/** While what is typed is empty or another column's name, it stays out of the definition, and bars saving. */
function ColumnName({ toml, onChange, index }: Props & { index: number }) {
  const fields = fieldsIn(toml);
  const [unusable, setUnusable] = useState<string>();
  function rename(input: HTMLInputElement) {
    const name = input.value.replace(/[^\p{L}\p{N}_-]/gu, "_");
    const isUsable = name !== "" && fields.every((other) => other.index === index || other.name !== name);
    input.setCustomValidity(isUsable ? "" : "Give each column a name of its own.");
    setUnusable(isUsable ? undefined : name);
    if (isUsable) onChange(renamed(toml, index, name));
  }
  return (
    <input
      aria-label={`Column for ${fields[index]?.source ?? ""}`}
      value={unusable ?? fields[index]?.name}
      onChange={({ target }) => rename(target)}
    />
  );
}

export function MappingForm({ toml, onChange }: Props) {
  const fields = fieldsIn(toml);
  return (
    <>
      <Roles toml={toml} onChange={onChange} />
      <div className="panel">
        <Table
          rows={fields}
          columns={[
            { title: "In the file", cell: ({ source }) => source },
            { title: "Such as", cell: ({ example }) => <span className="quiet">{example}</span> },
            {
              title: "Column",
              cell: ({ index }) => <ColumnName key={fields.length} toml={toml} onChange={onChange} index={index} />,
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
