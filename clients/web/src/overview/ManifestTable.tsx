import type { ReactNode } from "react";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { countsOf, unresolvedIn } from "../manifest/standing";
import { Amounts } from "../parts/Amount";
import { OutcomeBadges } from "../parts/Badge";
import { type Column, Table } from "../parts/Table";
import { Link } from "../shell/address";
import { figure, isZero } from "../words/figures";
import { moment } from "../words/times";

function Sums({ report, of }: { report: Report; of: "accepted" | "open" }) {
  const amounts = report.totals.map((total) => ({ amount: total[of], currency: total.currency }));
  return <Amounts amounts={amounts.filter(({ amount }) => !isZero(amount))} />;
}

/** A reversed import has nothing in the table, and nothing waits to go there. */
const standing = (title: string, cell: (report: Report) => ReactNode): Column<Report> => ({
  title,
  kind: "figure",
  cell: (report) => (report.reversal ? <span className="quiet">–</span> : cell(report)),
});

export function ManifestTable({ manifests }: { manifests: Report[] }) {
  return (
    <Table
      rows={manifests}
      keyOf={({ manifestId }) => manifestId}
      columns={[
        { title: "No.", kind: "figure", cell: ({ manifestId }) => manifestId },
        {
          title: "File",
          cell: ({ manifestId, submission }) => <Link to={`/manifests/${manifestId}`}>{submission?.fileName}</Link>,
        },
        { title: "Definition", cell: ({ submission }) => submission?.definition || submission?.table },
        { title: "Imported", kind: "tight", cell: ({ submission }) => moment(submission?.submitTime) },
        { title: "Outcome", cell: (report) => <OutcomeBadges report={report} /> },
        standing("Loaded", (report) => figure(countsOf(report).accepted)),
        standing("Amount loaded", (report) => <Sums report={report} of="accepted" />),
        standing("In quarantine", (report) => figure(unresolvedIn(report))),
        standing("Amount held", (report) => <Sums report={report} of="open" />),
      ]}
    />
  );
}
