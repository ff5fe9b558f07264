// The second pair of eyes.
import { useState } from "react";
import { POLL_MS, useList } from "../api/calls";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import type { Rejection } from "../gen/lazaret/v1/rejection_pb";
import { countsOf, isInReview } from "../manifest/standing";
import { Tick, toggled } from "../parts/Form";
import { Loaded, More } from "../parts/Loaded";
import { Notice } from "../parts/Notice";
import { Panel } from "../parts/Page";
import { addressOfLine } from "../review/rejection";
import { Link } from "../shell/address";
import { useIdentity } from "../shell/identity";
import { countOf, figure } from "../words/figures";
import { PROPOSED } from "./decidable";
import { DecideDialog, type Decision } from "./DecideDialog";
import { Proposals } from "./Proposals";

export function Approve({ report }: { report: Report }) {
  const { manifestId } = report;
  const { proposed, approved } = countsOf(report);
  const { may, isSecondTo } = useIdentity();
  const mayDecide = may("approve") && isInReview(report);
  const request = { manifestId, withFields: true, filter: PROPOSED };
  const list = useList("listRejections", request, ({ rejections }) => rejections, { refetchInterval: 2 * POLL_MS });
  const [ticked, setTicked] = useState<bigint[]>([]);
  const [decision, setDecision] = useState<Decision>();
  // Ticked lines that someone else has decided meanwhile drop out.
  const lines = ticked.filter((line) => list.data?.some((rejection) => rejection.line === line));
  const scope = lines.length > 0 ? `${lines.length} selected` : `all ${figure(proposed)}`;
  // One proposal of the approver's own would have the service refuse them all, so the button leaves those out.
  const chosen = list.data?.filter(({ line }) => lines.length === 0 || lines.includes(line)) ?? [];
  const byOthers = chosen.filter(({ latest }) => isSecondTo(...(latest?.proposers ?? []))).map(({ line }) => line);
  const hasOwn = byOthers.length < chosen.length;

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
  const history = ({ line }: Rejection) => <Link to={addressOfLine(manifestId, line)}>Details</Link>;

  return (
    <>
      {approved > 0n && (
        <Notice tone="busy">
          Approved, and waiting for a reviewer to reprocess: {countOf(approved, "correction")}.
        </Notice>
      )}
      {mayDecide && hasOwn && <Notice tone="wait">What you proposed, or changed, awaits a second person.</Notice>}
      <Panel
        title="Awaiting approval"
        actions={
          mayDecide &&
          proposed > 0n && (
            <>
              <button onClick={() => setDecision({ call: "decline", lines })}>Decline {scope}</button>
              {byOthers.length > 0 && (
                <button
                  className="primary"
                  onClick={() => setDecision({ call: "approve", lines: hasOwn ? byOthers : lines })}
                >
                  Approve {hasOwn ? `${byOthers.length} by others` : scope}
                </button>
              )}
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
