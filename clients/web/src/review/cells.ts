// What each field of a rejection shows.
import { Change_Kind, type FieldValue, type Rejection, Rejection_State } from "../gen/lazaret/v1/rejection_pb";
import { isHeld } from "./rejection";

const valueIn = (values: FieldValue[], field: string) => values.find((entry) => entry.field === field)?.value ?? "";

export interface Cell {
  /** As the file has it. */
  received: string;
  /** As it would load, which is also how it is typed: an ISO date, a plain decimal. */
  corrected: string;
  isChanged: boolean;
  /** Why it cannot load, while the record is open. */
  problem: string | undefined;
}

export function cellOf(rejection: Rejection, field: string): Cell {
  const changes = rejection.latest?.changes ?? [];
  const isReadAnew = changes.some(({ kind }) => kind === Change_Kind.REPLACE || kind === Change_Kind.REREAD);
  const received = valueIn(rejection.fields, field);
  const corrected = valueIn(rejection.correctedFields, field);
  const isOpen = rejection.state === Rejection_State.OPEN;
  const fault = rejection.problems.find((problem) => problem.field === field && !isHeld(problem));
  return {
    received,
    corrected,
    isChanged: changes.some((change) => change.field === field) || (isReadAnew && corrected !== received),
    problem: isOpen ? fault?.message : undefined,
  };
}
