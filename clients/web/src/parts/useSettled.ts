import { useEffect, useState } from "react";
import { fingerprint } from "../api/calls";

/** The value once it has not changed for a while, and undefined until then. Values are compared by content. */
export function useSettled<Value>(value: Value, delayMs: number): Value | undefined {
  const current = fingerprint(value);
  const [settled, setSettled] = useState(current);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(current), delayMs);
    return () => clearTimeout(timer);
  }, [current, delayMs]);
  return settled === current ? value : undefined;
}
