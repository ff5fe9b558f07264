import type { Cause } from "../gen/lazaret/v1/rejection_pb";
import { Amounts } from "../parts/Amount";
import { type Column, Table } from "../parts/Table";
import { figure } from "../words/figures";
import { problemName } from "../words/names";
import { isHeld } from "./rejection";

const causeName = (cause: Cause) =>
  problemName(cause.code) + (cause.field && !isHeld(cause) ? ` in ${cause.field}` : "");

interface Props {
  causes: Cause[];
  /** With `onChoose`, each cause is a switch that narrows the grid. */
  chosen?: string;
  onChoose?: (id: string) => void;
  extra?: Column<Cause> | false;
}

export function CauseTable({ causes, chosen, onChoose, extra = false }: Props) {
  const name = (cause: Cause) =>
    onChoose ? (
      <button
        className="link"
        aria-pressed={cause.id === chosen}
        onClick={() => onChoose(cause.id === chosen ? "" : cause.id)}
      >
        {causeName(cause)}
      </button>
    ) : (
      causeName(cause)
    );
  return (
    <Table
      rows={causes}
      keyOf={({ id }) => id}
      classOf={({ id }) => (id === chosen ? "chosen" : undefined)}
      columns={[
        { title: "Cause", kind: "tight", cell: name },
        { title: "Records", kind: "figure", cell: ({ records }) => figure(records) },
        { title: "Open", kind: "figure", cell: ({ open }) => figure(open) },
        {
          title: "Amount",
          kind: "figure",
          cell: (cause) => <Amounts amounts={cause.amounts} unknown={cause.unknownAmounts} />,
        },
        { title: "For example", cell: ({ examples }) => <span className="quiet">{examples[0]}</span> },
        extra,
      ]}
    />
  );
}
