// Every manifest, narrowed by definition and period.
import { POLL_MS, useList } from "../api/calls";
import { client } from "../api/client";
import { useDefinitions } from "../api/definitions";
import { ExportReportRequest_Format as Format } from "../gen/lazaret/v1/manifest_pb";
import { Download } from "../parts/Download";
import { Choice, Tick } from "../parts/Form";
import { Loaded, More } from "../parts/Loaded";
import { Heading } from "../parts/Page";
import { PeriodFields, usePeriod } from "../parts/Period";
import { setParameters, useParameters } from "../shell/address";
import { ManifestTable } from "./ManifestTable";

export function Manifests() {
  const parameter = useParameters();
  const filter = {
    definition: parameter("definition"),
    ...usePeriod(),
    unclosed: parameter("unclosed") !== "",
  };
  const list = useList("listManifests", { filter }, ({ manifests }) => manifests, { refetchInterval: POLL_MS });
  const definitions = useDefinitions();
  const report = () => client.exportReport({ subject: { case: "period", value: filter }, format: Format.XLSX });
  return (
    <>
      <Heading
        title="Manifests"
        below="Each is one submitted file."
        actions={<Download label="Period report as Excel" fileName="period.xlsx" parts={report} />}
      />
      <div className="row toolbar">
        <Choice
          label="Definition"
          value={filter.definition}
          onChange={(definition) => setParameters({ definition })}
          options={[["", "All"], ...(definitions.data ?? []).map(({ name }) => name)]}
        />
        <PeriodFields />
        <Tick checked={filter.unclosed} onChange={(checked) => setParameters({ unclosed: checked ? "yes" : "" })}>
          Not yet closed
        </Tick>
      </div>
      <div className="panel">
        <Loaded read={list} empty="No manifest matches.">
          {(manifests) => <ManifestTable manifests={manifests} />}
        </Loaded>
        <More list={list} />
      </div>
    </>
  );
}
