import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { countsOf, unresolvedIn } from "../manifest/standing";
import { Amounts } from "../parts/Amount";
import { OutcomeBadges } from "../parts/Badge";
import { Table } from "../parts/Table";
import { Link } from "../shell/address";
import { figure, isZero } from "../words/figures";
import { moment } from "../words/times";

function Sums({ report, of }: { report: Report; of: "accepted" | "open" }) {
  const amounts = report.totals.map((total) => ({ amount: total[of], currency: total.currency }));
  return <Amounts amounts={amounts.filter(({ amount }) => !isZero(amount))} />;
}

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
        { title: "Loaded", kind: "figure", cell: (report) => figure(countsOf(report).accepted) },
        { title: "Amount loaded", kind: "figure", cell: (report) => <Sums report={report} of="accepted" /> },
        { title: "In quarantine", kind: "figure", cell: (report) => figure(unresolvedIn(report)) },
        { title: "Amount held", kind: "figure", cell: (report) => <Sums report={report} of="open" /> },
      ]}
    />
  );
}
