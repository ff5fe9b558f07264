// The round trip through Excel.
import { useState } from "react";
import { useAction } from "../api/calls";
import { client } from "../api/client";
import { upload } from "../api/files";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import {
  ExportRejectionsRequest_Format as Format,
  type SubmitCorrectionsResponse,
} from "../gen/lazaret/v1/rejection_pb";
import { isInReview } from "../manifest/standing";
import { Dialog } from "../parts/Dialog";
import { Download } from "../parts/Download";
import { FileDrop } from "../parts/FileDrop";
import { TextField } from "../parts/Form";
import { Notice } from "../parts/Notice";
import { Table } from "../parts/Table";
import { useIdentity } from "../shell/identity";
import { countOf, figure } from "../words/figures";
import type { Filter } from "./filter";

const REFUSALS_SHOWN = 200;

function Results({ results }: Pick<SubmitCorrectionsResponse, "results">) {
  const refused = results.filter(({ proposed }) => !proposed);
  return (
    <>
      <Notice tone={refused.length > 0 || results.length === 0 ? "wait" : "good"}>
        {countOf(results.length, "edited row")}: {figure(results.length - refused.length)} proposed,{" "}
        {figure(refused.length)} refused.
        {refused.length > REFUSALS_SHOWN && ` Here are the first ${REFUSALS_SHOWN}.`}
      </Notice>
      {refused.length > 0 && (
        <Table
          rows={refused.slice(0, REFUSALS_SHOWN)}
          columns={[
            { title: "Line", kind: "figure", cell: ({ line }) => line },
            { title: "Why it was refused", cell: ({ message }) => message },
          ]}
        />
      )}
    </>
  );
}

function SubmitDialog({ manifestId, onClose }: { manifestId: string; onClose: () => void }) {
  const [file, setFile] = useState<File>();
  const [reason, setReason] = useState("");
  const action = useAction(
    async () => file && client.submitSpreadsheet({ manifestId, reason, uploadId: (await upload(file)).uploadId }),
  );
  const confirm = action.data ? undefined : { label: "Submit", action, isReady: file !== undefined };
  return (
    <Dialog title="Submit an edited export" confirm={confirm} onClose={onClose}>
      {action.data ? (
        <Results results={action.data.results} />
      ) : (
        <>
          <FileDrop label="The export, with your edits" file={file} onChange={setFile} />
          <TextField label="Reason" required value={reason} onChange={setReason} />
        </>
      )}
    </Dialog>
  );
}

export function Spreadsheet({ report, filter }: { report: Report; filter: Filter }) {
  const { manifestId } = report;
  const { may } = useIdentity();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Download
        label="Export to Excel"
        fileName={`manifest-${manifestId}-rejections.xlsx`}
        parts={() => client.exportRejections({ manifestId, filter, format: Format.XLSX })}
      />
      {may("submitSpreadsheet") && isInReview(report) && <button onClick={() => setOpen(true)}>Submit edits</button>}
      {isOpen && <SubmitDialog manifestId={manifestId} onClose={() => setOpen(false)} />}
    </>
  );
}
