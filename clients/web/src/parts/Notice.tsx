import type { ReactNode } from "react";
import { messageOf } from "../api/failure";

/** Each tone has a sign of its own as well as a colour. */
export type Tone = "good" | "wait" | "bad" | "busy" | "plain";

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <div className={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
      <div>{children}</div>
    </div>
  );
}

/** Why a call failed, in the service's own words. */
export function Failure({ error, children }: { error: Error | null | undefined; children?: ReactNode }) {
  if (!error) return null;
  return (
    <Notice tone="bad">
      <p className="verbatim">{messageOf(error)}</p>
      {children}
    </Notice>
  );
}
