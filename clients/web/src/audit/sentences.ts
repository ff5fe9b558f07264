// Audit events as plain sentences, each to follow the actor's name.
import type { Event } from "../gen/lazaret/v1/audit_pb";
import { countOf, figure } from "../words/figures";
import { plain } from "../words/names";

type Detail = (key: string) => string;

const count = (text: string, noun: string) => countOf(/^\d+$/.test(text) ? BigInt(text) : 0n, noun);
const records = (detail: Detail) => count(detail("records"), "record");
const webhook = (detail: Detail) => `webhook ${detail("webhook")} to ${detail("origin")}`;
const undelivered = (detail: Detail) => `${count(detail("undelivered"), "message")} undelivered`;
const words = (name: string) => plain(name.replace(/(?<=[a-z])(?=[A-Z])/g, " ")).toLowerCase();

const SENTENCES: Record<string, string | ((detail: Detail) => string)> = {
  signed_in: "signed in",
  sign_in_failed: (d) => `turned away ${count(d("count"), "call")} with a token that was not valid`,
  user_added: (d) => `added the user ${d("user")}, as ${d("roles").replaceAll(",", ", ")}`,
  user_updated: (d) => `changed the user ${d("user")}`,
  token_replaced: (d) => `replaced the token of ${d("user")}`,
  admin_reset: "gave the user admin a new token, from the server's own machine",
  database_restored: "restored the database from a backup",
  webhook_added: (d) => `added ${webhook(d)}, for ${d("events").replaceAll(",", ", ")}`,
  webhook_removed: (d) => `removed ${webhook(d)}, with ${undelivered(d)}`,
  webhook_retried: (d) => `retried ${webhook(d)}, with ${undelivered(d)}`,
  webhook_disabled: (d) => `disabled ${webhook(d)}, which answered that it is gone`,
  defined: (d) => `saved version ${d("version")} of the definition ${d("definition")}, for ${d("table")}`,
  table_created: "created a table",
  manifest_admitted: (d) => `submitted ${d("file_name")} for ${d("table")}`,
  file_sent_again: (d) => `sent the same file again, as ${d("file_name")}, and nothing was loaded`,
  job_launched: "queued the import",
  job_started: (d) => `began execution ${d("execution")} of the import`,
  chunk_committed: (d) => `imported lines ${figure(d("first_line"))} to ${figure(d("last_line"))}`,
  job_completed: "completed the import",
  job_failed: (d) => `saw the import fail: ${d("failure")}`,
  job_stop_requested: "asked the import to stop",
  job_stopped: "stopped the import",
  job_restarted: "restarted the import",
  job_recovered: "shut out a worker that had stopped answering",
  job_abandoned: "abandoned the import",
  reconciled: (d) =>
    `reconciled ${records(d)}: ${figure(d("accepted"))} accepted, ${figure(d("rejected"))} rejected, ${figure(d("filtered"))} filtered`,
  proposed: (d) => `proposed to ${d("kind") === "write-off" ? "write off" : "correct"} ${records(d)}`,
  approved: (d) => `approved the proposal for ${records(d)}`,
  declined: (d) => `declined the proposal for ${records(d)}`,
  commented: (d) => `commented on ${records(d)}`,
  assigned: (d) => `assigned ${records(d)} to ${d("assignee") || "nobody"}`,
  definition_pinned: (d) => `had records read with version ${d("version")} of the definition`,
  reprocessed: (d) => `reprocessed ${records(d)}, of which ${figure(d("loaded"))} loaded`,
  signed_off: (d) => `signed off the manifest as ${words(d("outcome"))}`,
  reversal_proposed: "proposed to take the rows back out",
  reversal_declined: "declined the reversal",
  reversed: (d) => `approved the reversal, which took out ${count(d("rows"), "row")}`,
  refused: (d) =>
    `tried to ${words(d("call"))}${d("file_name") && ` ${d("file_name")}`}, and was refused: ${words(d("error"))}`,
  rejections_exported: (d) => `exported ${records(d)} from quarantine`,
  report_exported: "exported a report",
  evidence_exported: "exported the evidence pack",
  log_exported: "exported the audit log",
};

export const ACTIONS = Object.keys(SENTENCES);

export function sentenceOf(event: Event): string {
  const detail: Detail = (key) => event.detail[key] ?? "";
  const sentence = SENTENCES[event.action] ?? words(event.action);
  return (
    (typeof sentence === "string" ? sentence : sentence(detail)) +
    (detail("self_approved") && " (their own work)") +
    (detail("reason") && `: “${detail("reason")}”`)
  );
}
