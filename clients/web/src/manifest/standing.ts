// Where a manifest stands, as far as that decides what to offer. The service checks each call for itself.
import { create } from "@bufbuild/protobuf";
import { CountsSchema, Execution_Status as Status, type Report } from "../gen/lazaret/v1/manifest_pb";

const RUNNING = [Status.STARTING, Status.STARTED, Status.STOPPING];

export const countsOf = (report: Report) => report.counts ?? create(CountsSchema);
export const unresolvedIn = (report: Report) => countsOf(report).rejected - countsOf(report).writtenOff;
export const fieldsOf = (report: Report) => report.submission?.layout?.fields.map(({ name }) => name) ?? [];

/** The counts and totals of a reversed import are those from before the reversal. */
export const REVERSED_LABEL = "Loaded, then reversed";

export const isRunning = ({ status }: { status: Status }) => RUNNING.includes(status);
export const isHalted = ({ status }: Report) => status === Status.FAILED || status === Status.STOPPED;
export const isInReview = (report: Report) => report.status === Status.COMPLETED && !report.signOff && !report.reversal;
export const awaitsReversal = (report: Report) => report.reversalProposal !== undefined && !report.reversal;
