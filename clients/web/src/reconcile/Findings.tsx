// What a report says, whether of an import or of its preview.
import { type Control, Control_Kind, Control_Result, type Report } from "../gen/lazaret/v1/manifest_pb";
import { countsOf } from "../manifest/standing";
import { Amount } from "../parts/Amount";
import { Badge } from "../parts/Badge";
import { Notice } from "../parts/Notice";
import { Panel } from "../parts/Page";
import { Table } from "../parts/Table";
import { Link } from "../shell/address";
import { countOf, figure } from "../words/figures";
import { BridgeChart, BridgeTable } from "./Bridge";

export function Warnings({ report }: { report: Report }) {
  return (
    <>
      {report.failure && (
        <Notice tone="bad">
          <p className="verbatim">{report.failure}</p>
        </Notice>
      )}
      {report.reversal && <Notice tone="wait">This import was reversed. Its rows are no longer in the table.</Notice>}
      {report.uncounted && <Notice tone="plain">The unprocessed records are left out. {report.uncounted}</Notice>}
      {report.overlaps.map(({ manifestId, repeated, lacking }) => (
        <Notice key={manifestId} tone="wait">
          This file repeats {countOf(repeated, "row")} of{" "}
          <Link to={`/manifests/${manifestId}`}>manifest {manifestId}</Link>, and lacks {figure(lacking)} of its rows.
          {lacking > 0n &&
            " A changed row looks like a new one. If this file replaces that one, reverse both and import it again."}
        </Notice>
      ))}
    </>
  );
}

export function BridgePanel({ report }: { report: Report }) {
  const { corrected, notData } = countsOf(report);
  const unknown = report.totals.reduce((sum, total) => sum + total.unknownAmounts, 0n);
  const notes = [
    corrected > 0n && `Loaded after quarantine: ${countOf(corrected, "record")}.`,
    unknown > 0n && `In no sum, for want of a readable amount: ${countOf(unknown, "record")}.`,
    notData > 0n && `Not data (titles, blank lines, totals): ${countOf(notData, "line")}.`,
  ].filter(Boolean);
  return (
    <Panel title="From received to loaded">
      <div className="bridge">
        <BridgeTable report={report} />
        <BridgeChart report={report} />
      </div>
      {notes.length > 0 && <footer className="quiet">{notes.join(" ")}</footer>}
    </Panel>
  );
}

const controlName = ({ kind, line }: Control) =>
  kind === Control_Kind.TOTALS_ROW ? `Totals row, line ${line}` : `Declared ${Control_Kind[kind].toLowerCase()}`;

export function ControlsPanel({ controls }: { controls: Control[] }) {
  if (controls.length === 0) return null;
  const column = (title: string, name: "expected" | "actual" | "difference") => ({
    title,
    kind: "figure" as const,
    cell: (control: Control) => <Amount amount={control[name]} currency={control.currency} />,
  });
  return (
    <Panel title="Controls">
      <Table
        rows={controls}
        columns={[
          { title: "Control", cell: controlName },
          column("Expected", "expected"),
          column("Actual", "actual"),
          column("Difference", "difference"),
          { title: "Result", kind: "tight", cell: ({ result }) => <Badge name={Control_Result[result]} /> },
        ]}
      />
    </Panel>
  );
}
