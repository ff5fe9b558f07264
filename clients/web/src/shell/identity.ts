// Who is signed in, and which calls the service lets them make. Views offer only those.
import { createContext, use } from "react";
import type { Call } from "../api/client";
import { type Identity, Lazaret } from "../gen/lazaret/v1/lazaret_pb";

export const IdentityContext = createContext<Identity | undefined>(undefined);

export function useIdentity() {
  const identity = use(IdentityContext);
  if (!identity?.user) throw new Error("A view is shown outside a session");
  return {
    name: identity.user.name,
    roles: identity.user.roles,
    singleOperator: identity.singleOperator,
    may: (call: Call) => identity.calls.includes(Lazaret.method[call].name),
  };
}
