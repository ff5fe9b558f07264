import { type ReactNode, useState } from "react";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { type Rejection, Rejection_State } from "../gen/lazaret/v1/rejection_pb";
import { fieldsOf } from "../manifest/standing";
import { StateBadge } from "../parts/Badge";
import { problemName } from "../words/names";
import { cellOf } from "./cells";
import type { Column } from "./cursor";
import type { Editing } from "./editing";
import { isWriteOff } from "./rejection";

export const CURSOR_ID = "grid-cursor";

const isAmount = (report: Report, field: string) => field === report.submission?.layout?.amount;

function widthOf(field: string, rows: Rejection[]) {
  const longest = Math.max(field.length, ...rows.map((row) => cellOf(row, field).received.length));
  return `${Math.min(Math.max(longest + 6, 13), 34)}ch`;
}

/** The columns take their widths from the first rows that are seen, and then keep still. */
export function GridHead({ report, rows }: { report: Report; rows: Rejection[] }) {
  const [sample, setSample] = useState(rows);
  if (sample.length === 0 && rows.length > 0) setSample(rows);
  return (
    <thead>
      <tr aria-rowindex={1}>
        <th className="line">Line</th>
        <th className="state">State</th>
        <th className="problem">Problem</th>
        {fieldsOf(report).map((field) => (
          <th
            key={field}
            className={isAmount(report, field) ? "figure" : undefined}
            style={{ width: widthOf(field, sample) }}
          >
            {field}
          </th>
        ))}
      </tr>
    </thead>
  );
}

interface Props {
  report: Report;
  index: number;
  /** Absent while its page is loading. */
  rejection: Rejection | undefined;
  drafts: Editing["drafts"];
  /** The field that the cursor is on, if it is in this row. */
  cursor: number | undefined;
  ticked: bigint[];
  editorIn: (rejection: Rejection, field: string) => ReactNode;
  onTick: (line: bigint) => void;
  onPoint: (column: Column) => void;
  onEdit: () => void;
}

export function GridRow({
  report,
  index,
  rejection,
  drafts,
  cursor,
  ticked,
  editorIn,
  onTick,
  onPoint,
  onEdit,
}: Props) {
  const fields = fieldsOf(report);
  if (!rejection) {
    return (
      <tr aria-rowindex={index + 2} aria-busy="true">
        <td colSpan={fields.length + 3} className="quiet">
          Loading…
        </td>
      </tr>
    );
  }
  const { line, state, problems } = rejection;
  const isTicked = ticked.includes(line);
  return (
    <tr aria-rowindex={index + 2} aria-selected={isTicked} className={cursor === undefined ? undefined : "current"}>
      <td className="line" onClick={() => onPoint("bad cell")}>
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label={`Select line ${line}`}
          checked={isTicked}
          onMouseDown={(event) => event.preventDefault()}
          onChange={() => onTick(line)}
        />
        {line}
      </td>
      <td className="state" onClick={() => onPoint("bad cell")}>
        <StateBadge state={state} />
      </td>
      <td onClick={() => onPoint("bad cell")} title={problems[0]?.message}>
        {state === Rejection_State.PROPOSED && isWriteOff(rejection)
          ? "To be written off"
          : problems.map(({ code }) => problemName(code)).join(", ")}
      </td>
      {fields.map((field, column) => {
        const { received, corrected, isChanged, problem } = cellOf(rejection, field);
        const typed = drafts.of(line)?.values.get(field);
        const text = typed ?? (isChanged ? corrected : received);
        const mark = typed !== undefined ? "typed" : problem ? "faulty" : isChanged ? "changed" : "";
        const editor = editorIn(rejection, field);
        return (
          <td
            key={field}
            id={column === cursor ? CURSOR_ID : undefined}
            className={editor ? "editing" : `${mark} ${isAmount(report, field) ? "figure" : ""}`}
            aria-invalid={mark === "faulty" || undefined}
            title={problem ?? (isChanged ? `Received as “${received}”` : text)}
            onClick={editor ? undefined : () => onPoint(column)}
            onDoubleClick={editor ? undefined : () => onEdit()}
          >
            {editor ?? text}
          </td>
        );
      })}
    </tr>
  );
}
