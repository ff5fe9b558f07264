import type { Effect } from "../gen/lazaret/v1/rejection_pb";
import { Amounts } from "../parts/Amount";
import { Notice } from "../parts/Notice";
import { countOf, figure } from "../words/figures";
import { Proposals } from "./Proposals";

/** What an action would do to the totals, and the first of its records. */
export function EffectView({ effect }: { effect: Effect }) {
  const tiles = [
    [`As received, ${countOf(effect.records, "record")}`, effect.amounts],
    [`Added by ${countOf(effect.records - effect.writeOffs, "correction")}`, effect.change],
    [`Left out by ${countOf(effect.writeOffs, "write-off")}`, effect.writtenOff],
  ] as const;
  return (
    <>
      <dl className="tiles">
        {tiles.map(([name, amounts]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <Amounts amounts={amounts} />
            </dd>
          </div>
        ))}
      </dl>
      {effect.leftOut > 0n && (
        <Notice tone="wait">
          This passes over {countOf(effect.leftOut, "record")}: duplicates that differ from the row in the table, or
          records that are to be written off. Select their lines to include them.
        </Notice>
      )}
      {effect.examples.length > 0 && (
        <div className="panel examples" role="region" aria-label="The records" tabIndex={0}>
          <Proposals rejections={effect.examples} />
          {effect.records > effect.examples.length && (
            <footer className="quiet">And {figure(effect.records - BigInt(effect.examples.length))} more.</footer>
          )}
        </div>
      )}
    </>
  );
}
