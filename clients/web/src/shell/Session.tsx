// Shows the console to someone who is signed in. When a sign-in expires the views stay as they are behind the
// form, so the same person goes on where they were. Anyone else starts afresh.
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { cache, refresh, sessionEvents } from "../api/calls";
import { client } from "../api/client";
import { Loaded } from "../parts/Loaded";
import { IdentityContext } from "./identity";
import { SignIn } from "./SignIn";

export function Session({ children }: { children: ReactNode }) {
  const identity = useQuery({ queryKey: ["identity"], queryFn: () => client.whoAmI({}), refetchInterval: 60_000 });
  const [isSignedOut, setSignedOut] = useState(false);
  const name = identity.data?.user?.name;

  const resume = useCallback(async () => {
    // The failure of a call that was sent with the old cookie must not end the new sign-in.
    await cache.cancelQueries();
    const now = await client.whoAmI({});
    if (name !== undefined && now.user?.name !== name) return location.reload();
    cache.setQueryData(["identity"], now);
    setSignedOut(false);
    void refresh();
  }, [name]);

  useEffect(() => {
    const listening = new AbortController();
    sessionEvents.addEventListener("signed-out", () => setSignedOut(true), { signal: listening.signal });
    sessionEvents.addEventListener("signed-in", () => void resume(), { signal: listening.signal });
    return () => listening.abort();
  }, [resume]);

  return (
    <>
      {identity.data ? (
        <IdentityContext key={name} value={identity.data}>
          {children}
        </IdentityContext>
      ) : (
        <main>{!isSignedOut && <Loaded read={identity}>{() => null}</Loaded>}</main>
      )}
      {isSignedOut && <SignIn hasExpired={name !== undefined} onSignedIn={resume} />}
    </>
  );
}
