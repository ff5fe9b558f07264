// What people can do with a whole manifest: when each step is offered, and what its dialog says.
import { Execution_Status as Status, type Report, Report_Outcome as Outcome } from "../gen/lazaret/v1/manifest_pb";
import { countOf, figure } from "../words/figures";
import { awaitsReversal, countsOf, isHalted, isInReview, isRunning, unresolvedIn } from "./standing";

export interface Step {
  call:
    | "stop"
    | "recover"
    | "restart"
    | "abandon"
    | "reprocess"
    | "signOff"
    | `${"propose" | "approve" | "decline"}Reversal`;
  label: string;
  isOffered: (report: Report) => boolean;
  isNext?: (report: Report) => boolean;
  explain: (report: Report) => string;
  /** The label of the one thing that the dialog asks for. */
  asks?: string;
  isAnswerOptional?: (report: Report) => boolean;
  /** The person decides on the figures, so the dialog shows them and the call is bound to them. */
  bindsFigures?: boolean;
  done: (after: Report) => string;
}

const whyReverse = ({ reversalProposal }: Report) =>
  `${reversalProposal?.actor ?? ""} proposed it: “${reversalProposal?.reason ?? ""}”`;

export const STEPS: Step[] = [
  {
    call: "recover",
    label: "Recover",
    isOffered: (report) => isRunning(report) && report.status !== Status.STARTING,
    explain: () =>
      "If the worker has stopped answering, this shuts it out and marks the import as failed, so that it can be restarted.",
    done: () => "The worker is shut out. The import can be restarted.",
  },
  {
    call: "stop",
    label: "Stop",
    isOffered: (report) => isRunning(report) && report.status !== Status.STOPPING,
    explain: () => "The import stops after its present chunk. What has loaded stays, and a restart goes on from there.",
    done: () => "The import is stopping.",
  },
  {
    call: "proposeReversal",
    label: "Propose reversal",
    isOffered: (report) => !isRunning(report) && !report.reversal && !awaitsReversal(report),
    explain: (report) =>
      `Once a second person approves, ${countOf(countsOf(report).accepted, "row")} will be taken back out of the table.`,
    asks: "Reason",
    done: () => "The reversal awaits a second person.",
  },
  {
    call: "declineReversal",
    label: "Decline reversal",
    isOffered: awaitsReversal,
    explain: (report) => `Without the reversal, the rows stay in the table. ${whyReverse(report)}`,
    asks: "Reason",
    done: () => "The reversal is declined.",
  },
  {
    call: "approveReversal",
    label: "Approve reversal",
    isOffered: awaitsReversal,
    isNext: () => true,
    explain: (report) =>
      `This takes ${countOf(countsOf(report).accepted, "row")} back out of the table, and cannot be undone. ` +
      whyReverse(report),
    bindsFigures: true,
    done: () => "The rows were taken back out.",
  },
  {
    call: "abandon",
    label: "Abandon",
    isOffered: isHalted,
    explain: () =>
      "The import is given up for good, and its file can be sent again. Rows that have loaded stay in the table.",
    asks: "Reason",
    done: () => "The import is abandoned.",
  },
  {
    call: "restart",
    label: "Restart",
    isOffered: isHalted,
    isNext: () => true,
    explain: () =>
      "The import goes on from its last checkpoint. A new skip limit is a count, a share such as 20%, or none.",
    asks: "New skip limit (optional)",
    isAnswerOptional: () => true,
    done: () => "The import is restarted.",
  },
  {
    call: "reprocess",
    label: "Reprocess",
    isOffered: (report) => isInReview(report) && unresolvedIn(report) > 0n,
    isNext: (report) => countsOf(report).approved > 0n,
    explain: (report) =>
      `This loads ${countOf(countsOf(report).approved, "approved correction")}, and retries any record that lacked a ` +
      "reference or that a trigger refused.",
    done: (after) =>
      `Reprocessed. Accepted: ${figure(countsOf(after).accepted)}. Still in quarantine: ${figure(unresolvedIn(after))}.`,
  },
  {
    call: "signOff",
    label: "Sign off",
    isOffered: (report) => isInReview(report) && report.outcome !== Outcome.EXCEPTIONS_OPEN,
    isNext: (report) => !awaitsReversal(report),
    explain: (report) =>
      "This freezes the manifest, and stores its report under your name." +
      (report.outcome === Outcome.CONTROL_MISMATCH
        ? " It does not tie to its controls, so say why you accept it."
        : ""),
    asks: "Note",
    isAnswerOptional: (report) => report.outcome !== Outcome.CONTROL_MISMATCH,
    bindsFigures: true,
    done: () => "Signed off.",
  },
];
