// One rejection: why it was refused, its original line, what is being typed into it, and its history.
import { useEffect, useState } from "react";
import { POLL_MS, useRead, useRehearsal } from "../api/calls";
import { isStale } from "../api/failure";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { Change_Kind, type Problem, type Rejection, Rejection_State } from "../gen/lazaret/v1/rejection_pb";
import { StateBadge } from "../parts/Badge";
import { Form, TextField } from "../parts/Form";
import { Failure, Notice } from "../parts/Notice";
import { Facts } from "../parts/Page";
import { useSettled } from "../parts/useSettled";
import { Link } from "../shell/address";
import { changesName } from "../words/names";
import type { Draft } from "./drafts";
import { type Editing, proposalOf } from "./editing";
import { History, Step } from "./History";
import { ProposeDialog } from "./ProposeDialog";
import { addressOfLine, isHeld, versionOf } from "./rejection";
import { showInGrid } from "./rows";

const TYPING_PAUSE_MS = 150;
/** The service cuts a longer record's text. */
const MAX_TEXT_LENGTH = 32_000;

function Unsaved({ rejection, draft, editing }: { rejection: Rejection; draft: Draft; editing: Editing }) {
  const { manifestId, line, etag, latest, journalLine } = rejection;
  const { proposing } = editing;
  const proposal = proposalOf(manifestId, line, draft);
  const check = useRehearsal("propose", useSettled(proposal, TYPING_PAUSE_MS));
  const hasMoved = etag !== draft.etag && !proposing.isPending;
  const refusal = proposing.variables?.line === line && !isStale(proposing.error) ? proposing.error : null;
  return (
    <Form className="unsaved stack" aria-label="Not yet proposed" onSubmit={() => editing.propose(line)}>
      <strong>{changesName(proposal.changes)}</strong>
      <TextField ref={editing.reasonInput} label="Reason" value={editing.reason} onChange={editing.setReason} />
      {hasMoved && latest && (
        <Notice tone="bad">
          This line changed while you were typing. What you typed is kept.
          <Step revision={latest} />
        </Notice>
      )}
      <Failure error={refusal ?? check.error} />
      {check.data && !refusal && !hasMoved && (
        <Notice tone="good">
          With this, the record is valid.{journalLine > 0n && " Its journal is checked as a whole at Reprocess."}
        </Notice>
      )}
      <div className="row">
        <button
          type="button"
          className="primary"
          disabled={proposing.isPending}
          onClick={() => editing.propose(line, etag)}
        >
          {hasMoved ? "Propose mine anyway" : "Propose"}
        </button>
        <button type="button" onClick={() => editing.drafts.put(line)}>
          Discard
        </button>
      </div>
    </Form>
  );
}

function Explanation({ problem, isOpen }: { problem: Problem; isOpen: boolean }) {
  return (
    <div>
      <p className="verbatim">{problem.message}</p>
      {isOpen && isHeld(problem) && (
        <p className="quiet">
          Correct the journal’s faulty line, or the amount that unbalances it. Its other lines load with that one.
        </p>
      )}
      {problem.repeatsManifestId && (
        <Link to={`/manifests/${problem.repeatsManifestId}`}>
          See manifest {problem.repeatsManifestId}, line {problem.repeatsLine}
        </Link>
      )}
      {problem.collidesWith.length > 0 && (
        <>
          <h3>The row in the table</h3>
          <Facts facts={Object.fromEntries(problem.collidesWith.map(({ field, value }) => [field, value]))} />
        </>
      )}
    </div>
  );
}

/** The original line. One whose cells are out of place is mended here as a whole, not cell by cell. */
function Received({ report, rejection, mayEdit }: { report: Report; rejection: Rejection; mayEdit: boolean }) {
  const { line, text, state, problems } = rejection;
  const [isEditing, setEditing] = useState(false);
  const isMalformed = state === Rejection_State.OPEN && problems.some(({ code }) => code === "MALFORMED_RECORD");
  return (
    <>
      <div>
        <h3>As received</h3>
        <pre>{text}</pre>
      </div>
      {mayEdit && isMalformed && text.length < MAX_TEXT_LENGTH && (
        <button onClick={() => setEditing(true)}>Edit the whole line</button>
      )}
      {isEditing && (
        <ProposeDialog
          report={report}
          selection={{ all: false, filter: { lines: [line] } }}
          start={{ kind: Change_Kind.REPLACE, field: "", value: text }}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}

interface Props {
  report: Report;
  row: Rejection;
  editing: Editing;
  mayEdit: boolean;
}

export function Details({ report, row, editing, mayEdit }: Props) {
  const { manifestId, line } = row;
  const read = useRead("getRejection", { manifestId, line }, { refetchInterval: POLL_MS / 2 });
  useEffect(() => {
    if (read.data) showInGrid(read.data);
  }, [read.data]);

  const rejection = read.data && versionOf(read.data) >= versionOf(row) ? read.data : row;
  const draft = editing.drafts.of(line);
  return (
    <>
      <div className="row">
        <h2>
          <Link to={addressOfLine(manifestId, line)}>Line {line}</Link>
        </h2>
        <StateBadge state={rejection.state} />
        {rejection.latest?.assignee && <span className="quiet">with {rejection.latest.assignee}</span>}
      </div>
      {draft && <Unsaved rejection={rejection} draft={draft} editing={editing} />}
      {rejection.problems.map((problem, index) => (
        <Explanation key={index} problem={problem} isOpen={rejection.state === Rejection_State.OPEN} />
      ))}
      <Received report={report} rejection={rejection} mayEdit={mayEdit} />
      <Failure error={read.error} />
      <History revisions={read.data?.history ?? []} />
    </>
  );
}
