import type { Report } from "../gen/lazaret/v1/manifest_pb";
import type { Ageing_Band } from "../gen/lazaret/v1/rejection_pb";
import { countsOf } from "../manifest/standing";
import { Amounts } from "../parts/Amount";
import { Empty } from "../parts/Loaded";
import { figure, largest, percent } from "../words/figures";

const RATES_SHOWN = 6;

function Bar({ part, whole }: { part: bigint; whole: bigint }) {
  return (
    <span className="track">{part > 0n && <span className="bar open" style={{ width: percent(part, whole) }} />}</span>
  );
}

export function AgeingChart({ bands }: { bands: Ageing_Band[] }) {
  const most = largest(bands.map(({ records }) => records));
  if (most === 0n) return <Empty>No exception is open.</Empty>;
  return (
    <div className="bars four">
      {bands.map(({ fromDays, toDays, records, amounts, unknownAmounts }) => (
        <div key={fromDays}>
          <span>{toDays ? `${fromDays}–${toDays}` : `Over ${fromDays - 1}`} days</span>
          <Bar part={records} whole={most} />
          <span className="figure">{figure(records)}</span>
          <div className="figure">
            <Amounts amounts={amounts} unknown={unknownAmounts} />
          </div>
        </div>
      ))}
    </div>
  );
}

/** A record counts as rejected even if it was mended since: the rate is that of the files as they came. */
export function RateChart({ manifests }: { manifests: Report[] }) {
  const sums = new Map<string, { records: bigint; rejected: bigint }>();
  for (const report of manifests) {
    const name = report.submission?.definition || report.submission?.table || "";
    const { records, rejected, corrected } = countsOf(report);
    const sum = sums.get(name) ?? { records: 0n, rejected: 0n };
    if (records > 0n) sums.set(name, { records: sum.records + records, rejected: sum.rejected + rejected + corrected });
  }
  const rates = [...sums]
    .map(([name, sum]) => ({ name, ...sum, perMillion: (sum.rejected * 1_000_000n) / sum.records }))
    .sort((a, b) => Number(b.perMillion - a.perMillion));
  if (!rates[0]) return <Empty>No record has been read yet.</Empty>;
  const highest = rates[0].perMillion;
  return (
    <div className="bars four">
      {rates.slice(0, RATES_SHOWN).map(({ name, records, rejected, perMillion }) => (
        <div key={name}>
          <span>{name}</span>
          <Bar part={perMillion} whole={highest} />
          <span className="figure">{percent(rejected, records)}</span>
          <span className="figure quiet">
            {figure(rejected)} of {figure(records)}
          </span>
        </div>
      ))}
    </div>
  );
}
