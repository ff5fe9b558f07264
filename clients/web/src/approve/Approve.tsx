// The second pair of eyes.
import { useState } from "react";
import { POLL_MS, useList } from "../api/calls";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { type Rejection, Rejection_State } from "../gen/lazaret/v1/rejection_pb";
import { countsOf, isInReview } from "../manifest/standing";
import { Tick, toggled } from "../parts/Form";
import { Loaded, More } from "../parts/Loaded";
import { Notice } from "../parts/Notice";
import { Panel } from "../parts/Page";
import { Link } from "../shell/address";
import { useIdentity } from "../shell/identity";
import { countOf, figure } from "../words/figures";
import { DecideDialog, type Decision } from "./DecideDialog";
import { Proposals } from "./Proposals";

export function Approve({ report }: { report: Report }) {
  const { manifestId } = report;
  const { proposed, approved } = countsOf(report);
  const mayDecide = useIdentity().may("approve") && isInReview(report);
  const request = { manifestId, withFields: true, filter: { states: [Rejection_State.PROPOSED] } };
  const list = useList("listRejections", request, ({ rejections }) => rejections, { refetchInterval: 2 * POLL_MS });
  const [ticked, setTicked] = useState<bigint[]>([]);
  const [decision, setDecision] = useState<Decision>();
  // Ticked lines that someone else has decided meanwhile drop out.
  const lines = ticked.filter((line) => list.data?.some((rejection) => rejection.line === line));
  const scope = lines.length > 0 ? `${lines.length} selected` : `all ${figure(proposed)}`;

  const tick = ({ line }: Rejection) => (
    <Tick checked={lines.includes(line)} onChange={() => setTicked(toggled(lines, line))}>
      <span className="unseen">Line </span>
      {line}
    </Tick>
  );
  const why = ({ latest }: Rejection) => (
    <>
      <strong>{latest?.proposers.join(", ")}</strong> {latest?.reason}
    </>
  );
  const history = ({ line }: Rejection) => (
    <Link to={`/manifests/${manifestId}/review?state=all&line=${line}`}>Details</Link>
  );

  return (
    <>
      {approved > 0n && (
        <Notice tone="busy">
          Approved, and waiting for a reviewer to reprocess: {countOf(approved, "correction")}.
        </Notice>
      )}
      <Panel
        title="Awaiting approval"
        actions={
          mayDecide &&
          proposed > 0n && (
            <>
              <button onClick={() => setDecision({ call: "decline", lines })}>Decline {scope}</button>
              <button className="primary" onClick={() => setDecision({ call: "approve", lines })}>
                Approve {scope}
              </button>
            </>
          )
        }
      >
        <Loaded read={list} empty="Nothing awaits approval.">
          {(rejections) => (
            <Proposals
              rejections={rejections}
              line={mayDecide ? tick : undefined}
              extra={[
                { title: "Proposer and reason", cell: why },
                { title: "Details", isTitleHidden: true, kind: "tight", cell: history },
              ]}
            />
          )}
        </Loaded>
        <More list={list} />
      </Panel>
      {decision && <DecideDialog manifestId={manifestId} {...decision} onClose={() => setDecision(undefined)} />}
    </>
  );
}
