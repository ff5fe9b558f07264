import { useState } from "react";
import { useAction } from "../api/calls";
import { client } from "../api/client";
import { isStale } from "../api/failure";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { Dialog } from "../parts/Dialog";
import { TextField } from "../parts/Form";
import { BridgeTable } from "../reconcile/Bridge";
import { useAnnounce } from "../shell/Announcer";
import { useIdentity } from "../shell/identity";
import { type Step, STEPS } from "./steps";

function StepDialog({ step, report, onClose }: { step: Step; report: Report; onClose: () => void }) {
  const announce = useAnnounce();
  const [text, setText] = useState("");
  // The figures hold still while the person reads them. They move only with the refusal that says they have changed.
  const [shown, setShown] = useState(report);
  const { manifestId } = report;

  async function take() {
    if (step.call === "restart") return client.restart({ manifestId, skipLimit: text.trim() });
    try {
      return await client[step.call]({ manifestId, reason: text, etag: step.bindsFigures ? shown.etag : "" });
    } catch (error) {
      if (isStale(error)) setShown(await client.getReport({ manifestId }));
      throw error;
    }
  }
  const action = useAction(take, (after) => {
    announce(step.done(after));
    onClose();
  });

  return (
    <Dialog title={`${step.label}: manifest ${manifestId}`} confirm={{ label: step.label, action }} onClose={onClose}>
      <p>{step.explain(shown)}</p>
      {step.bindsFigures && <BridgeTable report={shown} />}
      {step.asks && (
        <TextField label={step.asks} required={!step.isAnswerOptional?.(shown)} value={text} onChange={setText} />
      )}
    </Dialog>
  );
}

/** The steps that this person can take with the manifest now. */
export function Actions({ report }: { report: Report }) {
  const { may } = useIdentity();
  const [open, setOpen] = useState<Step>();
  return (
    <>
      {STEPS.filter((step) => may(step.call) && step.isOffered(report)).map((step) => (
        <button key={step.call} className={step.isNext?.(report) ? "primary" : undefined} onClick={() => setOpen(step)}>
          {step.label}
        </button>
      ))}
      {open && <StepDialog step={open} report={report} onClose={() => setOpen(undefined)} />}
    </>
  );
}
