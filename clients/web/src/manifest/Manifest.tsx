// One manifest: its heading and actions, around whichever of its views the address names.
import { useQuery } from "@tanstack/react-query";
import { POLL_MS } from "../api/calls";
import { client } from "../api/client";
import { Approve } from "../approve/Approve";
import { Timeline } from "../audit/Timeline";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { OutcomeBadges } from "../parts/Badge";
import { Loaded } from "../parts/Loaded";
import { Heading, NoSuchPage, Tabs } from "../parts/Page";
import { Reconcile } from "../reconcile/Reconcile";
import { Records } from "../reconcile/Records";
import { Review } from "../review/Review";
import { figure } from "../words/figures";
import { moment } from "../words/times";
import { Actions } from "./Actions";
import { LiveProgress } from "./LiveProgress";
import { countsOf, isRunning } from "./standing";

function Part({ part, report }: { part: string; report: Report }) {
  switch (part) {
    case "":
      return <Reconcile report={report} />;
    case "review":
      return <Review report={report} />;
    case "approve":
      return <Approve report={report} />;
    case "records":
      return <Records report={report} />;
    case "timeline":
      return <Timeline manifestId={report.manifestId} />;
    default:
      return <NoSuchPage />;
  }
}

export function Manifest({ id, part }: { id: string; part: string }) {
  const read = useQuery({
    queryKey: ["read", "report", id],
    queryFn: ({ signal }) => client.getReport({ manifestId: id }, { signal }),
    // The report of an incomplete import reads the rest of its file, which is too much to ask for often.
    refetchInterval: ({ state }) => (state.data && countsOf(state.data).unprocessed > 0n ? 6 * POLL_MS : POLL_MS),
  });
  const here = `/manifests/${id}`;
  const badge = (count: bigint) => (count > 0n && !read.data?.reversal ? figure(count) : undefined);
  return (
    <Loaded read={read}>
      {(report) => (
        <>
          <Heading
            title={report.submission?.fileName ?? ""}
            beside={<OutcomeBadges report={report} />}
            below={`Manifest ${id} · into ${report.submission?.table ?? ""} · imported by ${report.submission?.submittedBy ?? ""}, ${moment(report.submission?.submitTime)}`}
            actions={<Actions report={report} />}
          />
          <Tabs
            tabs={[
              { to: here, label: "Reconcile" },
              { to: `${here}/review`, label: "Review", badge: badge(countsOf(report).open) },
              { to: `${here}/approve`, label: "Approve", badge: badge(countsOf(report).proposed) },
              { to: `${here}/records`, label: "Records" },
              { to: `${here}/timeline`, label: "Timeline" },
            ]}
          />
          {isRunning(report) && <LiveProgress manifestId={id} />}
          <Part part={part} report={report} />
        </>
      )}
    </Loaded>
  );
}
