// What waits for this person, going by their roles.
import { POLL_MS, useList, useRead } from "../api/calls";
import type { Call } from "../api/client";
import { type Decidable, useDecidable } from "../approve/decidable";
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

function tasksIn(report: Report, decidable: Decidable | undefined, isSomeoneElse: (name?: string) => boolean) {
  const { open, approved } = countsOf(report);
  const { count = 0n, isExact } = decidable ?? {};
  const inReview = isInReview(report);
  const tasks: [needs: Call, waits: boolean, text: string, part?: string][] = [
    ["restart", isHalted(report), "Restart or abandon the import"],
    [
      "approveReversal",
      awaitsReversal(report) && isSomeoneElse(report.reversalProposal?.actor),
      "Decide on a reversal",
    ],
    ["approve", count > 0n, `Decide on ${isExact ? "" : "up to "}${countOf(count, "proposal")}`, "/approve"],
    ["reprocess", inReview && approved > 0n, `Reprocess ${countOf(approved, "approved correction")}`],
    ["propose", inReview && open > 0n, `Review ${countOf(open, "rejection")}`, "/review"],
    ["signOff", inReview && unresolvedIn(report) === 0n && isSomeoneElse(report.submission?.submittedBy), "Sign off"],
  ];
  return tasks.filter(([, waits]) => waits).map(([needs, , text, part = ""]) => ({ report, needs, text, part }));
}

export function Tasks() {
  const { name, may, isSecondTo } = useIdentity();
  const mine = useRead(
    "listRejections",
    { filter: { assignee: name, states: UNRESOLVED } },
    { enabled: may("annotate"), staleTime: 30_000 },
  );
  const assigned = new Set(mine.data?.rejections.map(({ manifestId }) => manifestId));
  const list = useList("listManifests", { filter: { unclosed: true } }, ({ manifests }) => manifests, {
    refetchInterval: POLL_MS,
  });
  const decidable = useDecidable(list.data ?? []);
  const tasksOf = (report: Report) => [
    ...(assigned.has(report.manifestId) && isInReview(report)
      ? [{ report, text: "See what is assigned to you", part: `/review?assignee=${encodeURIComponent(name)}` }]
      : []),
    ...tasksIn(report, decidable.byManifest.get(report.manifestId), isSecondTo).filter(({ needs }) => may(needs)),
  ];
  const tasks = list.data?.flatMap(tasksOf);
  const read = {
    error: list.error,
    refetch: list.refetch,
    data: decidable.isLoading && !tasks?.length ? undefined : tasks,
  };
  return (
    <Panel title="What needs me now">
      <div className="tasks" aria-busy={decidable.isLoading || undefined}>
        <Loaded read={read} empty={list.hasNextPage ? "Nothing in the newest manifests." : "Nothing needs you now."}>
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
