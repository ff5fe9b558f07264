// The grid's filter, which lives in the address.
import type { Counts } from "../gen/lazaret/v1/manifest_pb";
import { type Cause, Rejection_State as State } from "../gen/lazaret/v1/rejection_pb";
import { useParameters } from "../shell/address";

export const UNRESOLVED = [State.OPEN, State.PROPOSED, State.APPROVED];

interface StateChoice {
  value: string;
  label: string;
  states: State[];
  count: (counts: Counts) => bigint;
}

const unresolved: StateChoice = {
  value: "",
  label: "Unresolved",
  states: UNRESOLVED,
  count: (c) => c.rejected - c.writtenOff,
};

export const STATE_CHOICES: StateChoice[] = [
  unresolved,
  { value: "open", label: "Open", states: [State.OPEN], count: (c) => c.open },
  { value: "proposed", label: "Proposed", states: [State.PROPOSED], count: (c) => c.proposed },
  { value: "approved", label: "Approved", states: [State.APPROVED], count: (c) => c.approved },
  { value: "reprocessed", label: "Reprocessed", states: [State.REPROCESSED], count: (c) => c.corrected },
  { value: "written-off", label: "Written off", states: [State.WRITTEN_OFF], count: (c) => c.writtenOff },
  {
    value: "all",
    label: "All",
    states: [...UNRESOLVED, State.REPROCESSED, State.WRITTEN_OFF],
    count: (c) => c.rejected + c.corrected,
  },
];

export interface Filter {
  states?: State[];
  cause?: string;
  key?: string;
  assignee?: string;
  lines?: bigint[];
}

export function useFilter(counts: Counts, causes: Cause[]) {
  const parameter = useParameters();
  const choice = STATE_CHOICES.find(({ value }) => value === parameter("state")) ?? unresolved;
  const [cause, key, assignee] = [parameter("cause"), parameter("key"), parameter("assignee")];
  const lines = /^\d{1,18}$/.test(parameter("line")) ? [BigInt(parameter("line"))] : [];
  const filter: Filter = { states: choice.states, cause, key, assignee, lines };

  function countMatches() {
    if (key || assignee || lines.length > 0) return undefined;
    if (!cause) return choice.count(counts);
    const tally = causes.find(({ id }) => id === cause);
    return choice === unresolved ? tally?.records : choice.value === "open" ? tally?.open : undefined;
  }

  return {
    filter,
    /** How many match, where the service has counted them. */
    total: countMatches(),
    /** With no state named, the service picks those that suit the action, and leaves others' pending work alone. */
    selection: {
      all: lines.length === 0,
      filter: { ...filter, states: choice.states.length > 1 ? [] : choice.states },
    },
  };
}
