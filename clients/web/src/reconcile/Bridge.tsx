// From what was received to what is in the table. Every figure is the service's; only the bars are worked out here.
import type { Counts, Report, Total } from "../gen/lazaret/v1/manifest_pb";
import { countsOf, REVERSED_LABEL } from "../manifest/standing";
import { Amount } from "../parts/Amount";
import { Table } from "../parts/Table";
import { figure, inUnits, isZero, largest, percent, smallest } from "../words/figures";

interface Span {
  label: string;
  amount: "received" | "filtered" | "open" | "writtenOff" | "unprocessed" | "corrections" | "accepted";
  /** How it moves the running balance. 0 for the two ends, which are balances themselves. */
  sign: -1n | 0n | 1n;
  records?: (counts: Counts) => bigint;
}

const SPANS: Span[] = [
  { label: "Received", amount: "received", sign: 0n, records: (counts) => counts.records },
  { label: "less filtered", amount: "filtered", sign: -1n, records: (counts) => counts.filtered },
  { label: "less in quarantine", amount: "open", sign: -1n, records: (counts) => counts.rejected - counts.writtenOff },
  { label: "less written off", amount: "writtenOff", sign: -1n, records: (counts) => counts.writtenOff },
  { label: "less unprocessed", amount: "unprocessed", sign: -1n, records: (counts) => counts.unprocessed },
  { label: "plus corrections", amount: "corrections", sign: 1n },
  { label: "Loaded", amount: "accepted", sign: 0n, records: (counts) => counts.accepted },
];

const currencyName = (total: Total, all: Total[]) => total.currency || (all.length > 1 ? "No currency" : "Amount");

const isReversed = (span: Span, report: Report) => span.amount === "accepted" && report.reversal !== undefined;
const labelOf = (span: Span, report: Report) => (isReversed(span, report) ? REVERSED_LABEL : span.label);

/** Damaged records have no currency, and often no amount either, which would make a column of nothing but zeros. */
function totalsOf({ totals }: Report) {
  const saysSomething = (total: Total) => total.currency !== "" || SPANS.some(({ amount }) => !isZero(total[amount]));
  return totals.length > 1 ? totals.filter(saysSomething) : totals;
}

export function BridgeTable({ report }: { report: Report }) {
  const totals = totalsOf(report);
  return (
    <div className="bridge-table">
      <Table
        rows={SPANS.filter((span) => span.records !== undefined || totals.length > 0)}
        classOf={(span) => (span.sign === 0n ? "balance" : undefined)}
        columns={[
          { title: "Step", isTitleHidden: true, kind: "tight", cell: (span) => labelOf(span, report) },
          { title: "Records", kind: "figure", cell: (span) => span.records && figure(span.records(countsOf(report))) },
          ...totals.map((total) => ({
            title: currencyName(total, totals),
            kind: "figure" as const,
            cell: ({ amount }: Span) => (
              <span className={isZero(total[amount]) ? "quiet" : undefined}>{figure(total[amount])}</span>
            ),
          })),
        ]}
      />
    </div>
  );
}

function waterfall(total: Total) {
  const spans = SPANS.filter(({ sign, amount }) => sign === 0n || !isZero(total[amount]));
  const units = inUnits(spans.map(({ amount }) => total[amount]));
  let balance = 0n;
  const bars = spans.map((span, index) => {
    const from = span.sign === 0n ? 0n : balance;
    balance = from + (span.sign || 1n) * (units[index] ?? 0n);
    return { span, low: from < balance ? from : balance, high: from < balance ? balance : from };
  });
  const floor = smallest(bars.map(({ low }) => low));
  const range = largest(bars.map(({ high }) => high)) - floor;
  return bars.map(({ span, low, high }) => ({
    span,
    left: percent(low - floor, range),
    width: percent(high - low, range),
  }));
}

export function BridgeChart({ report }: { report: Report }) {
  const totals = totalsOf(report);
  return (
    <div className="waterfalls">
      {totals.map((total) => (
        <figure key={total.currency} className="bars">
          <figcaption>{currencyName(total, totals)}</figcaption>
          {waterfall(total).map(({ span, left, width }) => (
            <div key={span.amount}>
              <span>{labelOf(span, report)}</span>
              <span className="track">
                {!isZero(total[span.amount]) && (
                  <span className={isReversed(span, report) ? "bar" : `bar ${span.amount}`} style={{ left, width }} />
                )}
              </span>
              <span className="figure">
                <Amount amount={total[span.amount]} currency={total.currency} />
              </span>
            </div>
          ))}
        </figure>
      ))}
    </div>
  );
}
