// The lines, keys and amounts behind each count of the report.
import { useQuery } from "@tanstack/react-query";
import { useAction } from "../api/calls";
import { ListIdsRequest_Set as IdSet, type Report } from "../gen/lazaret/v1/manifest_pb";
import { countsOf, REVERSED_LABEL } from "../manifest/standing";
import { Amount } from "../parts/Amount";
import { Loaded } from "../parts/Loaded";
import { Failure } from "../parts/Notice";
import { Panel } from "../parts/Page";
import { Table } from "../parts/Table";
import { hasKey } from "../review/rejection";
import { Link, setParameters, useParameters } from "../shell/address";
import { figure } from "../words/figures";
import { plain } from "../words/names";
import { firstIds, saveIds } from "./ids";

const SHOWN = 500;
const SETS = [
  { set: IdSet.ACCEPTED, count: "accepted" },
  { set: IdSet.REJECTED, count: "rejected" },
  { set: IdSet.FILTERED, count: "filtered" },
  { set: IdSet.UNPROCESSED, count: "unprocessed" },
  { set: IdSet.NOT_DATA, count: "notData" },
] as const;

export function Records({ report }: { report: Report }) {
  const { manifestId } = report;
  const counts = countsOf(report);
  const wanted = useParameters()("set");
  const { set, count } = SETS.find(({ count }) => count === wanted) ?? SETS[0];
  const ids = useQuery({
    queryKey: ["read", "ids", manifestId, set, report.etag],
    queryFn: () => firstIds(manifestId, set, SHOWN),
  });
  const saving = useAction(() => saveIds(manifestId, set));
  const hasAmounts = set !== IdSet.NOT_DATA && Boolean(report.submission?.layout?.amount);
  const nameOf = (set: IdSet) => (set === IdSet.ACCEPTED && report.reversal ? REVERSED_LABEL : plain(IdSet[set]));
  return (
    <div className="stack narrow">
      <div className="row" role="group" aria-label="Which records">
        {SETS.map((choice) => (
          <button
            key={choice.count}
            aria-pressed={choice.set === set}
            onClick={() => setParameters({ set: choice.count })}
          >
            {nameOf(choice.set)} <span className="count">{figure(counts[choice.count])}</span>
          </button>
        ))}
      </div>
      <Failure error={saving.error} />
      <Panel
        title={nameOf(set) + (counts[count] > SHOWN ? `: the first ${SHOWN} of ${figure(counts[count])}` : "")}
        actions={
          <button disabled={saving.isPending} onClick={() => saving.mutate()}>
            Download all as CSV
          </button>
        }
      >
        <Loaded read={ids} empty="There are none.">
          {(rows) => (
            <Table
              rows={rows}
              columns={[
                { title: "Line", kind: "figure", cell: ({ line }) => line },
                rows.some(hasKey) && {
                  title: "Key",
                  cell: (id) =>
                    hasKey(id) && <Link to={`/audit/search?key=${encodeURIComponent(id.key)}`}>{id.key}</Link>,
                },
                rows.some(({ note }) => note) && { title: "Why", cell: ({ note }) => plain(note) },
                hasAmounts && {
                  title: "Amount",
                  kind: "figure",
                  cell: (id) => <Amount amount={id.amount} currency={id.currency} />,
                },
              ]}
            />
          )}
        </Loaded>
      </Panel>
    </div>
  );
}
