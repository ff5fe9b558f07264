import type { Revision } from "../gen/lazaret/v1/rejection_pb";
import { changesName } from "../words/names";
import { moment } from "../words/times";

function deed({ action, changes, assignee, selfApproved, problems }: Revision): string {
  switch (action) {
    case "proposed":
      return `proposed: ${changesName(changes)}`;
    case "approved":
      return selfApproved ? "approved their own proposal" : "approved it";
    case "declined":
      return "declined the proposal";
    case "reprocessed":
      return "loaded it into the table";
    case "refused_again":
      return `reprocessed it, and it was refused again: ${problems[0]?.message ?? ""}`;
    case "assigned":
      return `assigned it to ${assignee || "nobody"}`;
    default:
      return action;
  }
}

export function Step({ revision }: { revision: Revision }) {
  return (
    <div>
      <strong>{revision.actor}</strong> {deed(revision)}
      {revision.note && <p className="verbatim">“{revision.note}”</p>}
      <p className="quiet">{moment(revision.time)}</p>
    </div>
  );
}

export function History({ revisions }: { revisions: Revision[] }) {
  if (revisions.length === 0) return null;
  return (
    <ol className="history" aria-label="History">
      {revisions.map((revision) => (
        <li key={revision.version}>
          <Step revision={revision} />
        </li>
      ))}
    </ol>
  );
}
