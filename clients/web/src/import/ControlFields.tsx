// The figures that a file must tie to. They go to the service as they were typed.
import { Control_Kind as Kind } from "../gen/lazaret/v1/manifest_pb";
import { Choice, TextField } from "../parts/Form";
import { plain } from "../words/names";

const KINDS = ["ROWS", "TOTAL", "DEBITS", "CREDITS"] as const;

export interface Control {
  kind: (typeof KINDS)[number];
  expected: string;
  currency: string;
}

const blank = (kind: Control["kind"]): Control => ({ kind, expected: "", currency: "" });
export const NO_CONTROLS = [blank("ROWS"), blank("TOTAL")];

export function declared(controls: Control[]) {
  return controls
    .filter(({ expected }) => expected.trim())
    .map(({ kind, expected, currency }) => ({
      kind: Kind[kind],
      expected: expected.trim(),
      currency: kind === "ROWS" ? "" : currency.trim(),
    }));
}

export function ControlFields({
  controls,
  onChange,
}: {
  controls: Control[];
  onChange: (controls: Control[]) => void;
}) {
  return (
    <>
      {controls.map((control, index) => {
        const change = (part: Partial<Control>) => onChange(controls.with(index, { ...control, ...part }));
        return (
          <div key={index} className="control" role="group" aria-label={`Control ${index + 1}`}>
            <Choice
              label="Control"
              value={control.kind}
              onChange={(kind) => change({ kind: kind as Control["kind"] })}
              options={KINDS.map((kind) => [kind, plain(kind)])}
            />
            <TextField
              label="Expected"
              className="figure"
              inputMode="decimal"
              placeholder={control.kind === "ROWS" ? "0" : "0.00"}
              value={control.expected}
              onChange={(expected) => change({ expected })}
            />
            {control.kind !== "ROWS" && (
              <TextField
                label="Currency"
                placeholder="all"
                value={control.currency}
                onChange={(currency) => change({ currency })}
              />
            )}
          </div>
        );
      })}
      <p className="quiet">
        Optional. A file that cannot tie to them is refused.{" "}
        <button className="link" onClick={() => onChange([...controls, blank("TOTAL")])}>
          Add another
        </button>
      </p>
    </>
  );
}
