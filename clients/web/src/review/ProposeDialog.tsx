// One correction or write-off for many records. The proposal is bound to the effect that the dialog showed.
import { useState } from "react";
import { confirmRehearsed, useAction, useRehearsal } from "../api/calls";
import { EffectView } from "../approve/EffectView";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { Change_Kind as Kind } from "../gen/lazaret/v1/rejection_pb";
import { fieldsOf } from "../manifest/standing";
import { Dialog } from "../parts/Dialog";
import { Choice, TextArea, TextField } from "../parts/Form";
import { Loaded } from "../parts/Loaded";
import { useSettled } from "../parts/useSettled";
import { useAnnounce } from "../shell/Announcer";
import { countOf } from "../words/figures";
import type { Edit } from "../words/names";
import type { Filter } from "./filter";

const TYPING_PAUSE_MS = 300;

const WAYS: { kind: Kind; label: string; hasField?: boolean; value?: string; hint?: string }[] = [
  { kind: Kind.SET, label: "Set a field", hasField: true, value: "Value", hint: "Such as 2026-01-31 or -1200.50" },
  {
    kind: Kind.FORMAT,
    label: "Read a field another way",
    hasField: true,
    value: "Format",
    hint: "%d.%m.%Y, excel, or a decimal mark",
  },
  { kind: Kind.REREAD, label: "Read with the newest definition" },
  { kind: Kind.NOT_A_REPEAT, label: "Vouch that it is not a repeat" },
  { kind: Kind.REPLACE, label: "Replace the whole record", value: "Record", hint: "As the file writes its records" },
  { kind: Kind.KIND_UNSPECIFIED, label: "Take as it stands, or undo a write-off" },
];

export interface SelectionProps {
  report: Report;
  selection: { all: boolean; filter: Filter };
  onClose: () => void;
  onDone?: () => void;
}

export function ProposeDialog(props: SelectionProps & { isWriteOff?: boolean; start?: Edit }) {
  const { report, selection, isWriteOff, start, onClose, onDone } = props;
  const announce = useAnnounce();
  const fields = fieldsOf(report);
  const badField = report.causes.find(({ id }) => id === selection.filter.cause)?.field ?? report.causes[0]?.field;
  const [kind, setKind] = useState(isWriteOff ? Kind.WRITE_OFF : (start?.kind ?? Kind.SET));
  const [field, setField] = useState(start?.field || badField || fields[0] || "");
  const [value, setValue] = useState(start?.value);
  const [where, setWhere] = useState({ field: "", value: "" });
  const [reason, setReason] = useState("");

  const way = WAYS.find((way) => way.kind === kind);
  const typed = way?.value ? { label: way.value, hint: way.hint, value: value ?? "", onChange: setValue } : undefined;
  const isComplete = !typed || value !== undefined;
  const request = {
    manifestId: report.manifestId,
    selection: { ...selection, filter: { ...selection.filter, where: where.field ? [where] : [] } },
    changes: kind === Kind.KIND_UNSPECIFIED ? [] : [{ kind, field, value }],
  };
  const effect = useRehearsal("propose", useSettled(isComplete ? request : undefined, TYPING_PAUSE_MS));

  const propose = () => confirmRehearsed("propose", { ...request, reason }, effect);
  const action = useAction(propose, ({ records }) => {
    announce(`Proposed for ${countOf(records, "record")}.`);
    onDone?.();
    onClose();
  });

  return (
    <Dialog
      isWide
      title={isWriteOff ? "Write off" : "Correct"}
      confirm={{ label: "Propose", action, isReady: effect.isSuccess }}
      onClose={onClose}
    >
      {isWriteOff && <p>Once a second person approves, these records are left out for good.</p>}
      {way && (
        <div className="fields">
          <Choice
            label="How"
            value={Kind[kind]}
            onChange={(name) => {
              setKind(Kind[name as keyof typeof Kind]);
              setValue(undefined);
            }}
            options={WAYS.map(({ kind, label }) => [Kind[kind], label])}
          />
          {way.hasField && <Choice label="Field" value={field} onChange={setField} options={fields} />}
          {typed && way.hasField && <TextField {...typed} />}
        </div>
      )}
      {typed && !way?.hasField && <TextArea rows={3} {...typed} />}
      <div className="fields">
        <TextField label="Reason" required value={reason} onChange={setReason} />
        {selection.all && (
          <Choice
            label="Only where"
            value={where.field}
            onChange={(field) => setWhere({ ...where, field })}
            options={[["", "No condition"], ...fields]}
          />
        )}
        {where.field && (
          <TextField label="Is" value={where.value} onChange={(value) => setWhere({ ...where, value })} />
        )}
      </div>
      {isComplete && <Loaded read={effect}>{(effect) => <EffectView effect={effect} />}</Loaded>}
    </Dialog>
  );
}
