// The quarantine of one manifest: its causes first, then its records.
import { useState } from "react";
import { fingerprint, POLL_MS, useRead } from "../api/calls";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { countsOf, isInReview } from "../manifest/standing";
import { FilterField } from "../parts/FilterField";
import { Choice, toggled } from "../parts/Form";
import { Empty, Loaded } from "../parts/Loaded";
import { Notice } from "../parts/Notice";
import { Link, setParameters, useParameters } from "../shell/address";
import { useIdentity } from "../shell/identity";
import { countOf, figure } from "../words/figures";
import { AnnotateDialog } from "./AnnotateDialog";
import { useEditing } from "./editing";
import { STATE_CHOICES, useFilter } from "./filter";
import { CausesWithFixes } from "./Fixes";
import { Grid } from "./Grid";
import { ProposeDialog } from "./ProposeDialog";
import { addressOfLine } from "./rejection";
import { Spreadsheet } from "./Spreadsheet";

const ACTIONS = [
  { name: "Correct", call: "propose" },
  { name: "Write off", call: "propose" },
  { name: "Comment", call: "annotate" },
  { name: "Assign", call: "annotate" },
] as const;

export function Review({ report }: { report: Report }) {
  const { manifestId } = report;
  const { may, name } = useIdentity();
  const parameter = useParameters();
  const counts = countsOf(report);
  const causes = useRead("listCauses", { manifestId }, { refetchInterval: POLL_MS });
  const { filter, total, selection: matching } = useFilter(counts, causes.data?.causes ?? []);
  const editing = useEditing(manifestId);
  const [action, setAction] = useState<(typeof ACTIONS)[number]["name"]>();

  // Ticks belong to the filter under which they were made, so no action reaches a row that is out of sight.
  const view = fingerprint(filter);
  const [ticks, setTicks] = useState({ view, lines: [] as bigint[] });
  const ticked = ticks.view === view ? ticks.lines : [];
  const selection = ticked.length > 0 ? { all: false, filter: { lines: ticked } } : matching;
  const mayEdit = may("propose") && isInReview(report);
  const actions = ACTIONS.filter(({ call }) => may(call) && isInReview(report) && total !== 0n);
  const scope =
    ticked.length > 0
      ? countOf(ticked.length, "selected line")
      : total === undefined
        ? "all that match"
        : `all ${figure(total)} that match`;
  const dialog = {
    report,
    selection,
    onClose: () => setAction(undefined),
    onDone: () => setTicks({ view, lines: [] }),
  };

  if (counts.rejected + counts.corrected === 0n) return <Empty>No record of this file has been rejected.</Empty>;
  return (
    <>
      <Loaded read={causes}>
        {({ causes }) =>
          causes.length > 0 ? (
            <CausesWithFixes report={report} causes={causes} mayEdit={mayEdit} />
          ) : (
            <Notice tone="good">
              Every rejection is resolved. <Link to="?state=all">Show what was done</Link>
            </Notice>
          )
        }
      </Loaded>
      <div className="row toolbar">
        <Choice
          label="Show"
          value={parameter("state")}
          onChange={(state) => setParameters({ state })}
          options={STATE_CHOICES.map(({ value, label }) => [value, label])}
        />
        <FilterField name="line" label="Line" size={5} inputMode="numeric" />
        <FilterField name="key" label="Key" size={8} />
        <button
          aria-pressed={Boolean(filter.assignee)}
          onClick={() => setParameters({ assignee: filter.assignee ? "" : name })}
        >
          {filter.assignee && filter.assignee !== name ? `With ${filter.assignee}` : "Mine"}
        </button>
        {filter.cause && <button onClick={() => setParameters({ cause: "" })}>All causes</button>}
        <span className="spacer" />
        {actions.length > 0 && <span className="quiet">For {scope}:</span>}
        {actions.map(({ name }) => (
          <button key={name} onClick={() => setAction(name)}>
            {name}
          </button>
        ))}
        <Spreadsheet report={report} filter={ticked.length > 0 ? selection.filter : filter} />
      </div>
      <Grid
        key={view}
        {...{ report, filter, total, editing, mayEdit, ticked }}
        onTick={(line) => setTicks({ view, lines: toggled(ticked, line) })}
      />
      <div className="row quiet">
        {mayEdit &&
          "Type to edit, with dates as 2026-01-31 and amounts as -1200.50. Enter proposes, Esc undoes, Space selects."}
        <span className="spacer" />
        {editing.drafts.lines.length > 0 && "Not yet proposed:"}
        {editing.drafts.lines.map((line) => (
          <Link key={line} to={addressOfLine(manifestId, line)}>
            line {line}
          </Link>
        ))}
      </div>
      {(action === "Correct" || action === "Write off") && (
        <ProposeDialog {...dialog} isWriteOff={action === "Write off"} />
      )}
      {(action === "Comment" || action === "Assign") && <AnnotateDialog {...dialog} isComment={action === "Comment"} />}
    </>
  );
}
