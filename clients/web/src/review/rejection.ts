// What several views need to know of one rejection.
import { Change_Kind, type Problem, type Rejection } from "../gen/lazaret/v1/rejection_pb";

export const versionOf = ({ latest }: Rejection) => latest?.version ?? 0;
export const isWriteOff = ({ latest }: Rejection) => latest?.changes[0]?.kind === Change_Kind.WRITE_OFF;

/** A held record has no fault of its own, though its problem names the field that holds its journal's number. */
export const isHeld = ({ code }: Pick<Problem, "code">) => code === "GROUP_HELD";

/** The service calls a record with no key by its line. */
export const hasKey = ({ key }: Pick<Rejection, "key">) => key !== "" && !key.startsWith("line:");

export const addressOfLine = (manifestId: string, line: bigint | string) =>
  `/manifests/${manifestId}/review?state=all&line=${line}`;
