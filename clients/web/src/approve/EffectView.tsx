import type { Effect } from "../gen/lazaret/v1/rejection_pb";
import { Amounts } from "../parts/Amount";
import { Notice } from "../parts/Notice";
import { countOf, figure } from "../words/figures";
import { Proposals } from "./Proposals";

/** What an action would do to the totals, and the first of its records. */
export function EffectView({ effect }: { effect: Effect }) {
  const sums = { "As received": effect.amounts, "Corrections add": effect.change, "Written off": effect.writtenOff };
  return (
    <>
      <dl className="tiles">
        <div>
          <dt>Records</dt>
          <dd>{figure(effect.records)}</dd>
        </div>
        {Object.entries(sums).map(([name, amounts]) => (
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
          This passes over {countOf(effect.leftOut, "record")}: duplicates that differ from the row in the table, or records
          that are to be written off. Select their lines to include them.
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
