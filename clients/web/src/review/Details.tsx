// One rejection: why it was refused, its original line, what is being typed into it, and its history.
import { useEffect } from "react";
import { POLL_MS, useRead, useRehearsal } from "../api/calls";
import { isStale } from "../api/failure";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import type { Problem, Rejection } from "../gen/lazaret/v1/rejection_pb";
import { StateBadge } from "../parts/Badge";
import { Form, TextField } from "../parts/Form";
import { Failure, Notice } from "../parts/Notice";
import { Facts } from "../parts/Page";
import { useSettled } from "../parts/useSettled";
import { Link } from "../shell/address";
import { changesName } from "../words/names";
import { rawText } from "./cells";
import type { Draft } from "./drafts";
import { type Editing, proposalOf } from "./editing";
import { History, Step } from "./History";
import { showInGrid } from "./rows";

const TYPING_PAUSE_MS = 150;

function Unsaved({ rejection, draft, editing }: { rejection: Rejection; draft: Draft; editing: Editing }) {
  const { manifestId, line, etag, latest } = rejection;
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
      {check.data && !refusal && !hasMoved && <Notice tone="good">With this, the record is valid.</Notice>}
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

function Explanation({ problem }: { problem: Problem }) {
  return (
    <div>
      <p className="verbatim">{problem.message}</p>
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

export function Details({ report, row, editing }: { report: Report; row: Rejection; editing: Editing }) {
  const { manifestId, line } = row;
  const read = useRead("getRejection", { manifestId, line }, { refetchInterval: POLL_MS / 2 });
  useEffect(() => {
    if (read.data) showInGrid(read.data);
  }, [read.data]);

  const isRowNewer = (row.latest?.version ?? 0) > (read.data?.latest?.version ?? 0);
  const rejection = read.data && !isRowNewer ? read.data : row;
  const draft = editing.drafts.of(line);
  const layout = report.submission?.layout;
  return (
    <>
      <div className="row">
        <h2>
          <Link to={`?state=all&line=${line}`}>Line {line}</Link>
        </h2>
        <StateBadge state={rejection.state} />
        {rejection.latest?.assignee && <span className="quiet">with {rejection.latest.assignee}</span>}
      </div>
      {draft && <Unsaved rejection={rejection} draft={draft} editing={editing} />}
      {rejection.problems.map((problem, index) => (
        <Explanation key={index} problem={problem} />
      ))}
      <div>
        <h3>As received</h3>
        <pre>{rawText(rejection, layout?.sheet ? undefined : layout?.encoding)}</pre>
      </div>
      <Failure error={read.error} />
      <History revisions={read.data?.history ?? []} />
    </>
  );
}
