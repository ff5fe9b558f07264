// Where the keyboard is in the grid.
import { useState } from "react";
import type { Rejection } from "../gen/lazaret/v1/rejection_pb";
import type { Editing } from "./editing";
import type { useRows } from "./rows";

/** Until a column is chosen, the cursor is on the bad cell of whichever row it reaches. */
export type Column = number | "bad cell";

interface Place {
  row: number;
  /** A colleague's work can move the rows, and the cursor stays with its line. */
  line?: bigint;
  column: Column;
}

const clamp = (value: number, count: number) => Math.max(0, Math.min(value, count - 1));

export function useCursor(
  rows: ReturnType<typeof useRows>,
  shown: number[],
  fields: string[],
  drafts: Editing["drafts"],
) {
  const [place, setPlace] = useState<Place>({ row: 0, column: "bad cell" });
  const [lastSeen, setLastSeen] = useState<Rejection>();

  const row =
    shown.find((index) => place.line !== undefined && rows.at(index)?.line === place.line) ??
    clamp(place.row, rows.count);
  // A line that leaves the filter while someone types in it does not hand the cursor to its neighbour.
  const isHeld = place.line !== undefined && drafts.of(place.line) !== undefined;
  const current = isHeld && rows.at(row)?.line !== place.line ? undefined : rows.at(row);
  if (current && current !== lastSeen) setLastSeen(current);

  return {
    row,
    column: place.column === "bad cell" ? Math.max(0, fields.indexOf(current?.problems[0]?.field ?? "")) : place.column,
    /** Absent while its page is not loaded. */
    current,
    /** The one to show in detail. */
    detailed: current ?? (rows.count > 0 || isHeld ? lastSeen : undefined),
    /** Returns the row that it reached. */
    moveTo(toRow: number, toColumn: Column = place.column) {
      const row = clamp(toRow, rows.count);
      setPlace({
        row,
        line: rows.at(row)?.line,
        column: toColumn === "bad cell" ? toColumn : clamp(toColumn, fields.length),
      });
      return row;
    },
  };
}
