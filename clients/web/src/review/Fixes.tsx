// The causes, each with the fix that the service suggests for it.
import { useState } from "react";
import { useRead } from "../api/calls";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { type Cause, Rejection_State } from "../gen/lazaret/v1/rejection_pb";
import { countsOf } from "../manifest/standing";
import { setParameters, useParameters } from "../shell/address";
import { changeName } from "../words/names";
import { CauseTable } from "./Causes";
import { ProposeDialog } from "./ProposeDialog";

const FIXES_UNASKED_UP_TO = 50_000n;

export function CausesWithFixes({ report, causes, mayEdit }: { report: Report; causes: Cause[]; mayEdit: boolean }) {
  const parameter = useParameters();
  const [fixing, setFixing] = useState<Cause>();
  // Looking for fixes reads every open record. So nothing waits for it, an edit does not repeat it, and in a very
  // large quarantine it is done on request.
  const [isLooking, setLooking] = useState(countsOf(report).open <= FIXES_UNASKED_UP_TO);
  const fixes = useRead(
    "listCauses",
    { manifestId: report.manifestId, suggest: true },
    { enabled: mayEdit && isLooking, staleTime: "static" },
  );
  const fixCell = ({ id, open }: Cause) => {
    if (!fixes.data && (!isLooking || fixes.isError)) {
      return (
        <button className="link" onClick={() => (isLooking ? void fixes.refetch() : setLooking(true))}>
          {isLooking ? "Look again" : "Look for one"}
        </button>
      );
    }
    const fix = fixes.data?.causes.find((cause) => cause.id === id);
    if (!fix?.suggestion || open === 0n) return fixes.isLoading && <span className="quiet">Looking…</span>;
    return (
      <button className="suggestion" onClick={() => setFixing(fix)}>
        {changeName(fix.suggestion)}
      </button>
    );
  };
  return (
    <section className="panel causes" aria-label="Causes">
      <CauseTable
        causes={causes}
        chosen={parameter("cause")}
        onChoose={(cause) => setParameters({ cause })}
        extra={mayEdit && { title: "Suggested fix", kind: "tight", cell: fixCell }}
      />
      {fixing && (
        <ProposeDialog
          report={report}
          selection={{ all: true, filter: { cause: fixing.id, states: [Rejection_State.OPEN] } }}
          start={fixing.suggestion}
          onClose={() => setFixing(undefined)}
        />
      )}
    </section>
  );
}
