import { useState } from "react";
import { useAction, useRead } from "../api/calls";
import { client } from "../api/client";
import { save } from "../api/files";
import { FileDrop } from "../parts/FileDrop";
import { Loaded } from "../parts/Loaded";
import { Failure, Notice } from "../parts/Notice";
import { Panel } from "../parts/Page";
import { countOf } from "../words/figures";

export function Verify() {
  const [checkpoint, setCheckpoint] = useState<File>();
  const key = useRead("getVerifierKey", {});
  const verifying = useAction(async () => client.verify({ checkpoint: await checkpoint?.text() }));
  const signing = useAction(
    () => client.getCheckpoint({}),
    ({ note, treeSize }) => save(`checkpoint-${treeSize}.txt`, [note]),
  );
  const verdict = verifying.data;

  function choose(file: File) {
    setCheckpoint(file);
    verifying.reset();
  }

  return (
    <div className="columns">
      <Panel title="Verify the log">
        <div className="stack padded">
          <p>Recomputes the whole log, and checks every stored file, receipt and correction against it.</p>
          <FileDrop label="A checkpoint that you kept (optional)" file={checkpoint} onChange={choose} />
          <button className="primary" disabled={verifying.isPending} onClick={() => verifying.mutate()}>
            {verifying.isPending ? "Verifying…" : "Verify"}
          </button>
          <Failure error={verifying.error} />
          <div role="status">
            {verdict?.intact && (
              <Notice tone="good">
                The log is intact: {countOf(verdict.events, "event")} and {countOf(verdict.manifests, "manifest")}{" "}
                checked.
              </Notice>
            )}
            {verdict && !verdict.intact && (
              <Notice tone="bad">The evidence differs from the log. {verdict.difference}</Notice>
            )}
          </div>
        </div>
      </Panel>
      <Panel title="Keep a checkpoint">
        <div className="stack padded">
          <p>
            A checkpoint is a signed summary of the log so far. Keep it outside the database, and any later change to
            what it covers is detected. Each manifest’s page has an evidence pack, which can be verified with no server.
          </p>
          <button disabled={signing.isPending} onClick={() => signing.mutate()}>
            Download a checkpoint
          </button>
          <Failure error={signing.error} />
          <h3>The key that verifies it</h3>
          <Loaded read={key}>{({ key }) => <pre>{key}</pre>}</Loaded>
        </div>
      </Panel>
    </div>
  );
}
