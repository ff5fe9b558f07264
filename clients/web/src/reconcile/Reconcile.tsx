// The reconciliation report, which is also the page that prints.
import { useAction } from "../api/calls";
import { client } from "../api/client";
import {
  type Decision,
  type Execution,
  Execution_Status,
  ExportReportRequest_Format as Format,
  type Report,
  type TargetCheck,
  TargetCheck_Result,
} from "../gen/lazaret/v1/manifest_pb";
import { Badge } from "../parts/Badge";
import { Download } from "../parts/Download";
import { Failure, Notice } from "../parts/Notice";
import { Facts, Panel } from "../parts/Page";
import { Table } from "../parts/Table";
import { CauseTable } from "../review/Causes";
import { Link } from "../shell/address";
import { countOf, figure, fileSize } from "../words/figures";
import { clock, moment, zonedMoment } from "../words/times";
import { BridgePanel, ControlsPanel, Warnings } from "./Findings";

const decided = (decision?: Decision) =>
  decision &&
  `${decision.actor}, ${zonedMoment(decision.time)}${decision.selfApproved ? " (self-approved)" : ""}` +
    (decision.reason && `: “${decision.reason}”`);

function Provenance({ report }: { report: Report }) {
  const file = report.submission;
  if (!file) return null;
  return (
    <Panel title="File and decisions">
      <Facts
        facts={{
          File: `${file.fileName}, ${fileSize(Number(file.fileBytes))}`,
          Sheet: file.layout?.sheet,
          "SHA-256": <code>{report.inputSha256}</code>,
          Definition: file.definition && `${file.definition}, version ${file.definitionVersion}`,
          Settings: file.settings.length > 0 && <code>{file.settings.join("  ")}</code>,
          Imported: `${file.submittedBy}, ${zonedMoment(file.submitTime)}`,
          "Imported again": file.againReason,
          "Signed off": decided(report.signOff) ?? "Not yet",
          "Report’s SHA-256": report.signOff && <code>{report.signOff.reportSha256}</code>,
          "Reversal proposed": decided(report.reversalProposal),
          Reversed: decided(report.reversal),
        }}
      />
    </Panel>
  );
}

function Executions({ executions }: { executions: Execution[] }) {
  const count = (title: string, name: "readCount" | "writeCount" | "skipCount") => ({
    title,
    kind: "figure" as const,
    cell: ({ steps }: Execution) => figure(steps.reduce((sum, step) => sum + step[name], 0n)),
  });
  return (
    <Panel title="Executions">
      <Table
        rows={executions}
        columns={[
          { title: "No.", kind: "tight", cell: ({ number }) => number },
          { title: "Status", kind: "tight", cell: ({ status }) => <Badge name={Execution_Status[status]} /> },
          {
            title: "Run",
            cell: ({ requestedBy, createTime, startTime, endTime, failure }) => (
              <>
                {requestedBy}, {moment(startTime ?? createTime)}
                <div className="quiet">{failure.split(":")[0] || (endTime && `Ended ${clock(endTime)}`)}</div>
              </>
            ),
          },
          count("Read", "readCount"),
          count("Written", "writeCount"),
          count("Rejected", "skipCount"),
        ]}
      />
    </Panel>
  );
}

function TargetVerdict({ check }: { check: TargetCheck }) {
  if (check.result === TargetCheck_Result.NOT_CHECKABLE) {
    return (
      <Notice tone="plain">
        The table cannot be checked: it has neither a key nor the columns lazaret_manifest and lazaret_line.
      </Notice>
    );
  }
  const matches = check.result === TargetCheck_Result.MATCHES;
  return (
    <Notice tone={matches ? "good" : "bad"}>
      The table {matches ? "matches" : "differs"}: {countOf(check.checked, "record")} compared,{" "}
      {countOf(check.differing, "difference")}.<p className="verbatim">{check.differences.join("\n")}</p>
    </Notice>
  );
}

export function Reconcile({ report }: { report: Report }) {
  const { manifestId } = report;
  const checking = useAction(() => client.getReport({ manifestId, checkTarget: true }));
  const check = checking.data?.etag === report.etag ? checking.data.targetCheck : undefined;
  const subject = { case: "manifestId", value: manifestId } as const;
  return (
    <>
      <div className="row actions">
        <button disabled={checking.isPending} onClick={() => checking.mutate()}>
          Check against the table
        </button>
        <span className="spacer" />
        {(["XLSX", "CSV", "HTML"] as const).map((format) => (
          <Download
            key={format}
            label={`Report as ${format === "XLSX" ? "Excel" : format}`}
            fileName={`manifest-${manifestId}.${format.toLowerCase()}`}
            parts={() => client.exportReport({ subject, format: Format[format] })}
          />
        ))}
        <Download
          label="Evidence pack"
          fileName={`manifest-${manifestId}-evidence.zip`}
          parts={() => client.exportEvidence({ manifestId })}
        />
        <button onClick={() => print()}>Print</button>
      </div>
      <Failure error={checking.error} />
      {check && <TargetVerdict check={check} />}
      <Warnings report={report} />
      <BridgePanel report={report} />
      <ControlsPanel controls={report.controls} />
      {report.causes.length > 0 && (
        <Panel
          title="Why records are in quarantine"
          actions={<Link to={`/manifests/${manifestId}/review`}>Review them</Link>}
        >
          <CauseTable causes={report.causes} />
        </Panel>
      )}
      <div className="columns">
        <Provenance report={report} />
        <Executions executions={report.executions} />
      </div>
    </>
  );
}
