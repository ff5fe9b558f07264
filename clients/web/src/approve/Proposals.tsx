// Proposals, with before and after side by side.
import type { ReactNode } from "react";
import type { Rejection } from "../gen/lazaret/v1/rejection_pb";
import { Amount } from "../parts/Amount";
import { type Column, Table } from "../parts/Table";
import { cellOf } from "../review/cells";
import { hasKey, isWriteOff } from "../review/rejection";
import { changesName } from "../words/names";

function changedCells(rejection: Rejection) {
  return rejection.correctedFields
    .map(({ field }) => ({ field, ...cellOf(rejection, field) }))
    .filter(({ isChanged }) => isChanged);
}

function Before({ rejection }: { rejection: Rejection }) {
  const cells = changedCells(rejection);
  if (cells.length === 0) return <code>{rejection.text}</code>;
  return cells.map(({ field, received }) => (
    <div key={field}>
      <span className="quiet">{field}</span> {received ? <del>{received}</del> : <i>empty</i>}
    </div>
  ));
}

function After({ rejection }: { rejection: Rejection }) {
  const cells = changedCells(rejection);
  if (cells.length === 0) return <strong>{changesName(rejection.latest?.changes ?? [])}</strong>;
  const others = rejection.latest?.changes.filter(({ field }) => !field) ?? [];
  return (
    <>
      {cells.map(({ field, corrected }) => (
        <div key={field}>
          <span className="quiet">{field}</span> {corrected ? <ins>{corrected}</ins> : <i>empty</i>}
        </div>
      ))}
      {others.length > 0 && <strong>{changesName(others)}</strong>}
    </>
  );
}

interface Props {
  rejections: Rejection[];
  line?: (rejection: Rejection) => ReactNode;
  extra?: (Column<Rejection> | false)[];
}

export function Proposals({ rejections, line = ({ line }) => line, extra = [] }: Props) {
  const hasAmounts = rejections.some(({ amount, latest }) => amount || latest?.amount);
  return (
    <Table
      rows={rejections}
      keyOf={({ line }) => line}
      columns={[
        { title: "Line", kind: "tight", cell: line },
        rejections.some(hasKey) && { title: "Key", kind: "tight", cell: ({ key }) => key },
        { title: "Before", kind: "paired", cell: (rejection) => <Before rejection={rejection} /> },
        { title: "After", kind: "paired", cell: (rejection) => <After rejection={rejection} /> },
        hasAmounts && {
          title: "Received",
          kind: "figure",
          cell: ({ amount, currency }) => <Amount amount={amount} currency={currency} />,
        },
        hasAmounts && {
          title: "To load",
          kind: "figure",
          cell: (rejection) =>
            isWriteOff(rejection) ? (
              <span className="quiet">nothing</span>
            ) : (
              <Amount amount={rejection.latest?.amount ?? ""} currency={rejection.latest?.currency ?? ""} />
            ),
        },
        ...extra,
      ]}
    />
  );
}
