// What waits for this person, going by their roles.
import { POLL_MS, useList, useRead } from "../api/calls";
import type { Call } from "../api/client";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { awaitsReversal, countsOf, isHalted, isInReview, unresolvedIn } from "../manifest/standing";
import { Loaded, More } from "../parts/Loaded";
import { Panel } from "../parts/Page";
import { Table } from "../parts/Table";
import { UNRESOLVED } from "../review/filter";
import { Link } from "../shell/address";
import { useIdentity } from "../shell/identity";
import { countOf } from "../words/figures";
import { day } from "../words/times";

function tasksIn(report: Report, isSomeoneElse: (name?: string) => boolean) {
  const { open, proposed, approved } = countsOf(report);
  const inReview = isInReview(report);
  const tasks: [needs: Call, waits: boolean, text: string, part?: string][] = [
    ["restart", isHalted(report), "Restart or abandon the import"],
    [
      "approveReversal",
      awaitsReversal(report) && isSomeoneElse(report.reversalProposal?.actor),
      "Decide on a reversal",
    ],
    ["approve", inReview && proposed > 0n, `Decide on ${countOf(proposed, "proposal")}`, "/approve"],
    ["reprocess", inReview && approved > 0n, `Reprocess ${countOf(approved, "approved correction")}`],
    ["propose", inReview && open > 0n, `Review ${countOf(open, "rejection")}`, "/review"],
    ["signOff", inReview && unresolvedIn(report) === 0n && isSomeoneElse(report.submission?.submittedBy), "Sign off"],
  ];
  return tasks.filter(([, waits]) => waits).map(([needs, , text, part = ""]) => ({ report, needs, text, part }));
}

export function Tasks() {
  const { name, may, singleOperator } = useIdentity();
  const mine = useRead(
    "listRejections",
    { filter: { assignee: name, states: UNRESOLVED } },
    { enabled: may("annotate"), staleTime: 30_000 },
  );
  const assigned = new Set(mine.data?.rejections.map(({ manifestId }) => manifestId));
  const tasksOf = (report: Report) => [
    ...(assigned.has(report.manifestId) && isInReview(report)
      ? [{ report, text: "See what is assigned to you", part: `/review?assignee=${encodeURIComponent(name)}` }]
      : []),
    ...tasksIn(report, (other) => singleOperator || other !== name).filter(({ needs }) => may(needs)),
  ];
  const list = useList("listManifests", { filter: { unclosed: true } }, ({ manifests }) => manifests.flatMap(tasksOf), {
    refetchInterval: POLL_MS,
  });
  return (
    <Panel title="What needs me now">
      <div className="tasks">
        <Loaded read={list} empty={list.hasNextPage ? "Nothing in the newest manifests." : "Nothing needs you now."}>
          {(tasks) => (
            <Table
              rows={tasks}
              columns={[
                {
                  title: "To do",
                  cell: ({ report, text, part }) => <Link to={`/manifests/${report.manifestId}${part}`}>{text}</Link>,
                },
                { title: "File", cell: ({ report }) => report.submission?.fileName },
                { title: "Imported", kind: "tight", cell: ({ report }) => day(report.submission?.submitTime) },
              ]}
            />
          )}
        </Loaded>
        <More list={list} />
      </div>
    </Panel>
  );
}
