// The audit log, of one manifest or of everything, newest first.
import { POLL_MS, useList } from "../api/calls";
import type { Event } from "../gen/lazaret/v1/audit_pb";
import { FilterField } from "../parts/FilterField";
import { Choice } from "../parts/Form";
import { Loaded, More } from "../parts/Loaded";
import { Facts } from "../parts/Page";
import { PeriodFields, usePeriod } from "../parts/Period";
import { Table } from "../parts/Table";
import { Link, setParameters, useParameters } from "../shell/address";
import { plain } from "../words/names";
import { clock, day } from "../words/times";
import { ACTIONS, sentenceOf } from "./sentences";

function Sentence({ event }: { event: Event }) {
  const details = Object.entries(event.detail).sort(([a], [b]) => a.localeCompare(b));
  return (
    <details>
      <summary>
        <strong>{event.actor}</strong> {sentenceOf(event)}
      </summary>
      <Facts
        facts={{
          action: event.action,
          leaf: String(event.leaf),
          "token issued by": event.tokenIssuer,
          ...Object.fromEntries(details),
        }}
      />
    </details>
  );
}

export function Timeline({ manifestId }: { manifestId?: string }) {
  const parameter = useParameters();
  const filter = {
    manifestId,
    actor: parameter("actor"),
    action: parameter("action"),
    ...usePeriod(),
  };
  const list = useList("listEvents", { filter, newestFirst: true }, ({ events }) => events, {
    refetchInterval: 3 * POLL_MS,
  });
  return (
    <>
      <div className="row toolbar">
        <FilterField name="actor" label="Who" />
        <Choice
          label="What"
          value={filter.action}
          onChange={(action) => setParameters({ action })}
          options={[["", "Anything"], ...ACTIONS.map((action): [string, string] => [action, plain(action)])]}
        />
        <PeriodFields />
      </div>
      <div className="panel">
        <Loaded read={list} empty="No event matches.">
          {(events) => (
            <Table
              rows={events}
              keyOf={({ id }) => id}
              columns={[
                {
                  title: "When",
                  kind: "tight",
                  cell: ({ time }) => <span className="quiet">{`${day(time)}, ${clock(time)}`}</span>,
                },
                { title: "What happened", cell: (event) => <Sentence event={event} /> },
                !manifestId && {
                  title: "Manifest",
                  kind: "figure",
                  cell: ({ manifestId: id }) => id && <Link to={`/manifests/${id}/timeline`}>No. {id}</Link>,
                },
              ]}
            />
          )}
        </Loaded>
        <More list={list} />
      </div>
    </>
  );
}
