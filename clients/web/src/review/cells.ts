// What each field of a rejection shows.
import { Change_Kind, type FieldValue, type Rejection, Rejection_State } from "../gen/lazaret/v1/rejection_pb";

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
  return {
    received,
    corrected,
    isChanged: changes.some((change) => change.field === field) || (isReadAnew && corrected !== received),
    problem: isOpen ? rejection.problems.find((problem) => problem.field === field)?.message : undefined,
  };
}

export const rawText = (rejection: Rejection, encoding = "utf-8") => {
  try {
    return new TextDecoder(encoding).decode(rejection.raw);
  } catch {
    // Browsers know fewer encodings than the service.
    return new TextDecoder().decode(rejection.raw);
  }
};
