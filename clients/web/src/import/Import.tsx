// A file, a definition and control totals; then a preview, or the import itself.
import { useState } from "react";
import { fingerprint, type Request, useAction, useList } from "../api/calls";
import { client } from "../api/client";
import { upload } from "../api/files";
import { Report_Outcome, type Report } from "../gen/lazaret/v1/manifest_pb";
import { Badge } from "../parts/Badge";
import { FileDrop } from "../parts/FileDrop";
import { Choice, Field, TextField } from "../parts/Form";
import { Loaded } from "../parts/Loaded";
import { Failure, Notice } from "../parts/Notice";
import { Heading, Panel } from "../parts/Page";
import { BridgePanel, ControlsPanel, Warnings } from "../reconcile/Findings";
import { CauseTable } from "../review/Causes";
import { Link, navigate } from "../shell/address";
import { useIdentity } from "../shell/identity";
import { type Control, ControlFields, declared, NO_CONTROLS } from "./ControlFields";
import { Drafting } from "./Drafting";
import { Refusal, withSetting } from "./Refusal";

function Preview({ report }: { report: Report }) {
  if (report.alreadyImported) {
    return (
      <Notice tone="wait">
        This file was imported before, as{" "}
        <Link to={`/manifests/${report.manifestId}`}>manifest {report.manifestId}</Link>. Nothing was loaded again.
      </Notice>
    );
  }
  return (
    <>
      <Notice tone="plain">
        This is a preview, and nothing has changed. The import would end as{" "}
        <Badge name={Report_Outcome[report.outcome]} />
      </Notice>
      <Warnings report={report} />
      <BridgePanel report={report} />
      <ControlsPanel controls={report.controls} />
      {report.causes.length > 0 && (
        <Panel title="What would go to quarantine">
          <CauseTable causes={report.causes} />
        </Panel>
      )}
    </>
  );
}

export function Import() {
  const { may } = useIdentity();
  const definitions = useList("listDefinitions", {}, ({ definitions }) => definitions, { readsAll: true });
  const [chosen, setChosen] = useState("");
  const [controls, setControls] = useState<Control[]>(NO_CONTROLS);
  const [settingsText, setSettingsText] = useState("");
  const [againReason, setAgainReason] = useState("");
  const [isDrafting, setDrafting] = useState(false);
  const [sentBytes, setSentBytes] = useState(0);

  const uploading = useAction((file: File) => upload(file, setSentBytes));
  const uploadId = uploading.data?.uploadId;
  const definition = chosen || (definitions.data?.length === 1 ? (definitions.data[0]?.name ?? "") : "");
  const settings = settingsText.split("\n").filter((line) => line.trim());
  const request = {
    uploadId,
    recipe: { case: "definition", value: definition } as const,
    controls: declared(controls),
    settings,
    again: againReason !== "",
    reason: againReason,
    keepUpload: true,
  };
  const importing = useAction(
    (request: Request<"import">) => client.import(request),
    (report, { dryRun }) => !dryRun && !report.alreadyImported && navigate(`/manifests/${report.manifestId}`),
  );
  const dryRun = importing.variables?.dryRun;
  // An answer is shown only while the form still says what was asked.
  const isCurrent = fingerprint(importing.variables) === fingerprint({ ...request, dryRun });
  const isBlocked = !uploadId || !definition || importing.isPending;

  function answer(setting: string) {
    const next = withSetting(settings, setting);
    setSettingsText(next.join("\n"));
    importing.mutate({ ...request, settings: next, dryRun: true });
  }

  if (!may("import")) return <Notice tone="plain">Importing needs the role importer.</Notice>;
  return (
    <>
      <Heading
        title="Import a file"
        below="Good rows load, bad rows wait in quarantine, and every one is accounted for."
      />
      <div className="panel import">
        <div className="stack">
          <h2>1. File</h2>
          <FileDrop
            label="CSV, Excel or fixed width, gzipped or not"
            file={uploading.variables}
            onChange={uploading.mutate}
          />
          {uploading.isPending && <progress aria-label="Upload" max={uploading.variables.size} value={sentBytes} />}
          <Failure error={uploading.error} />
        </div>
        <div className="stack">
          <h2>2. How to read it</h2>
          <Loaded read={definitions} empty="There is no definition yet. An admin drafts one from a file.">
            {(list) => (
              <Choice
                label="Definition"
                value={definition}
                onChange={setChosen}
                options={[
                  ["", "Choose…"],
                  ...list.map(({ name, table }): [string, string] => [name, `${name}, into ${table}`]),
                ]}
              />
            )}
          </Loaded>
          {may("define") && (
            <button disabled={!uploadId} onClick={() => setDrafting(true)}>
              Draft a new definition from this file
            </button>
          )}
          <details open={settings.length > 0 || undefined}>
            <summary>For this file only</summary>
            <Field label="Settings" hint="One a line, such as file.encoding=windows-1252 or skip_limit=none">
              <textarea
                rows={2}
                spellCheck={false}
                value={settingsText}
                onChange={(event) => setSettingsText(event.target.value)}
              />
            </Field>
            {may("define") && (
              <TextField
                label="Reason to import it again"
                hint="This lifts both guards against repeats."
                value={againReason}
                onChange={setAgainReason}
              />
            )}
          </details>
        </div>
        <div className="stack">
          <h2>3. Control totals</h2>
          <ControlFields controls={controls} onChange={setControls} />
        </div>
        <footer className="row end">
          {importing.isPending && <span className="quiet">Reading the file…</span>}
          <button disabled={isBlocked} onClick={() => importing.mutate({ ...request, dryRun: true })}>
            Preview
          </button>
          <button
            className="primary"
            disabled={isBlocked}
            onClick={() => importing.mutate({ ...request, dryRun: false })}
          >
            Import
          </button>
        </footer>
      </div>
      {isCurrent && <Refusal error={importing.error} onAnswer={answer} />}
      {isCurrent && importing.data && <Preview report={importing.data} />}
      {isDrafting && uploadId && (
        <Drafting uploadId={uploadId} settings={settings} onSaved={setChosen} onClose={() => setDrafting(false)} />
      )}
    </>
  );
}
