// What a failed call means.
import { Code, ConnectError, decodeBinaryHeader } from "@connectrpc/connect";
import { errorFromJsonBytes } from "@connectrpc/connect/protocol-connect";
import { type Question, QuestionSchema } from "../gen/lazaret/v1/layout_pb";

export const unreachable = () =>
  new ConnectError("The server cannot be reached. Check the connection, and try again.", Code.Unavailable);

function failureOf(error: unknown): ConnectError {
  const failure = ConnectError.from(error);
  // fetch() tells of a broken connection by a TypeError.
  return failure.cause instanceof TypeError ? unreachable() : failure;
}

/** The error in the body of an answer from /session or /upload. */
export function refusalIn(body: string): ConnectError {
  try {
    return errorFromJsonBytes(new TextEncoder().encode(body), undefined, unreachable());
  } catch {
    return unreachable();
  }
}

export const messageOf = (error: unknown) => failureOf(error).rawMessage;
export const isTemporary = (error: unknown) => failureOf(error).code === Code.Unavailable;
export const isSignedOut = (error: unknown) => failureOf(error).code === Code.Unauthenticated;
export const isStale = (error: unknown) => failureOf(error).code === Code.Aborted;

/** What the file left open, if that is why it was refused. */
export function questionIn(error: unknown): Question | undefined {
  const header = failureOf(error).metadata.get("lazaret-question-bin");
  return header ? decodeBinaryHeader(header, QuestionSchema) : undefined;
}
