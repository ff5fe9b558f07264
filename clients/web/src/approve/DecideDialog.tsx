// Approving or declining. The decision is bound to the versions that the dialog showed.
import { useState } from "react";
import { confirmRehearsed, useAction, useRehearsal } from "../api/calls";
import { Dialog } from "../parts/Dialog";
import { TextField } from "../parts/Form";
import { Loaded } from "../parts/Loaded";
import { useAnnounce } from "../shell/Announcer";
import { countOf } from "../words/figures";
import { EffectView } from "./EffectView";

export interface Decision {
  call: "approve" | "decline";
  /** None stands for every proposal. */
  lines: bigint[];
}

export function DecideDialog({
  manifestId,
  call,
  lines,
  onClose,
}: Decision & { manifestId: string; onClose: () => void }) {
  const announce = useAnnounce();
  const [reason, setReason] = useState("");
  const approves = call === "approve";
  const request = { manifestId, selection: { all: lines.length === 0, filter: { lines } } };
  const effect = useRehearsal(call, request);

  const decide = () => confirmRehearsed(call, { ...request, reason }, effect);
  const action = useAction(decide, ({ records }) => {
    announce(`${approves ? "Approved" : "Declined"} ${countOf(records, "proposal")}.`);
    onClose();
  });

  const label = approves ? "Approve" : "Decline";
  return (
    <Dialog
      isWide={approves}
      title={`${label} proposals`}
      confirm={{ label, action, isReady: effect.isSuccess }}
      onClose={onClose}
    >
      <TextField
        label={approves ? "Note (optional)" : "Reason"}
        required={!approves}
        value={reason}
        onChange={setReason}
      />
      <Loaded read={effect}>
        {(effect) =>
          approves ? <EffectView effect={effect} /> : <p>{countOf(effect.records, "record")} will be open again.</p>
        }
      </Loaded>
    </Dialog>
  );
}
