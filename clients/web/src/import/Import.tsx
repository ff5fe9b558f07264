// A file, a definition and control totals; then a preview, or the import itself.
import { useState } from "react";
import { fingerprint, type Request, useAction } from "../api/calls";
import { client } from "../api/client";
import { useDefinitions } from "../api/definitions";
import { upload } from "../api/files";
import { FileDrop } from "../parts/FileDrop";
import { Choice, TextField } from "../parts/Form";
import { Loaded } from "../parts/Loaded";
import { Failure, Notice } from "../parts/Notice";
import { Heading } from "../parts/Page";
import { navigate } from "../shell/address";
import { useIdentity } from "../shell/identity";
import { type Control, ControlFields, declared, NO_CONTROLS } from "./ControlFields";
import { Drafting } from "./Drafting";
import { Preview } from "./Preview";
import { Refusal } from "./Refusal";
import { SettingsFields, settingsIn, withSetting } from "./Settings";

export function Import() {
  const { may } = useIdentity();
  const definitions = useDefinitions();
  const [chosen, setChosen] = useState("");
  const [controls, setControls] = useState<Control[]>(NO_CONTROLS);
  const [settings, setSettings] = useState("");
  const [showsSettings, setShowsSettings] = useState(false);
  const [againReason, setAgainReason] = useState("");
  const [isDrafting, setDrafting] = useState(false);
  const [sentBytes, setSentBytes] = useState(0);

  const uploading = useAction((file: File) => upload(file, setSentBytes));
  const uploadId = uploading.data?.uploadId;
  const definition = chosen || (definitions.data?.length === 1 ? (definitions.data[0]?.name ?? "") : "");
  const request = {
    uploadId,
    recipe: { case: "definition", value: definition } as const,
    controls: declared(controls),
    settings: settingsIn(settings),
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

  function choose(file: File) {
    // What was said of one file, such as the order of its dates, could misread the next without a word.
    if (uploading.variables) {
      setSettings("");
      setAgainReason("");
    }
    uploading.mutate(file);
  }

  function answer(setting: string) {
    const next = withSetting(settings, setting);
    setSettings(next);
    setShowsSettings(true);
    importing.mutate({ ...request, settings: settingsIn(next), dryRun: true });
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
          <FileDrop label="CSV, Excel or fixed width, gzipped or not" file={uploading.variables} onChange={choose} />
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
          <details open={showsSettings} onToggle={({ currentTarget }) => setShowsSettings(currentTarget.open)}>
            <summary>Settings for this file only</summary>
            <SettingsFields text={settings} onChange={setSettings} />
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
