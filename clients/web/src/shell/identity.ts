// Who is signed in, and which calls the service lets them make. Views offer only those.
import { createContext, use } from "react";
import type { Call } from "../api/client";
import { type Identity, Lazaret } from "../gen/lazaret/v1/lazaret_pb";

export const IdentityContext = createContext<Identity | undefined>(undefined);

export function useIdentity() {
  const identity = use(IdentityContext);
  if (!identity?.user) throw new Error("A view is shown outside a session");
  const { name, roles } = identity.user;
  return {
    name,
    roles,
    /** Whether this person may approve work by these people. */
    isSecondTo: (...names: (string | undefined)[]) => identity.singleOperator || !names.includes(name),
    may: (call: Call) => identity.calls.includes(Lazaret.method[call].name),
  };
}
