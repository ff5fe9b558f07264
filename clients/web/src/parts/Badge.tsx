// States, each as a word with a sign and a colour.
import { Execution_Status as Status, type Report, Report_Outcome as Outcome } from "../gen/lazaret/v1/manifest_pb";
import { Rejection_State as State } from "../gen/lazaret/v1/rejection_pb";
import { plain } from "../words/names";
import type { Tone } from "./Notice";

const TONES: Record<string, Tone> = {
  STARTING: "busy",
  STARTED: "busy",
  STOPPING: "busy",
  PROPOSED: "busy",
  APPROVED: "busy",
  STOPPED: "wait",
  EXCEPTIONS_OPEN: "wait",
  OPEN: "wait",
  PENDING: "wait",
  REVERSAL_PROPOSED: "wait",
  FAILED: "bad",
  CONTROL_MISMATCH: "bad",
  MISMATCH: "bad",
  COMPLETED: "good",
  FULLY_ACCEPTED: "good",
  RECONCILED_WITH_EXCEPTIONS: "good",
  REPROCESSED: "good",
  SIGNED_OFF: "good",
  TIED: "good",
  ACCEPTED: "good",
  ACTIVE: "good",
};

export function Badge({ name }: { name: string }) {
  return <span className={`badge ${TONES[name] ?? "plain"}`}>{plain(name)}</span>;
}

export const StateBadge = ({ state }: { state: State }) => <Badge name={State[state]} />;

/** An incomplete import is better told by its status. */
export function OutcomeBadges({ report }: { report: Report }) {
  return (
    <span className="badges">
      <Badge name={report.outcome === Outcome.INCOMPLETE ? Status[report.status] : Outcome[report.outcome]} />
      {report.signOff && <Badge name="SIGNED_OFF" />}
      {report.reversalProposal && !report.reversal && <Badge name="REVERSAL_PROPOSED" />}
      {report.selfApproved && <Badge name="SELF_APPROVED" />}
    </span>
  );
}
