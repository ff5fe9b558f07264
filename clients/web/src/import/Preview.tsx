// The answer to an import that loaded nothing: a dry run, or a file that was imported before.
import { Report_Outcome, type Report } from "../gen/lazaret/v1/manifest_pb";
import { Badge } from "../parts/Badge";
import { Notice } from "../parts/Notice";
import { Panel } from "../parts/Page";
import { BridgePanel, ControlsPanel, Warnings } from "../reconcile/Findings";
import { CauseTable } from "../review/Causes";
import { Link } from "../shell/address";

export function Preview({ report }: { report: Report }) {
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
