// What has been typed and not yet proposed. It is kept above every view, so that scrolling, filtering, a colleague's
// edit, another view and an expired sign-in all leave it alone.
import { createContext, type ReactNode, use, useEffect, useState } from "react";

export interface Draft {
  /** Of the rejection when the typing began. The service refuses the proposal if that has changed. */
  etag: string;
  values: ReadonlyMap<string, string>;
}

type Drafts = ReadonlyMap<string, Draft>;

const DraftsContext = createContext<[Drafts, (change: (drafts: Drafts) => Drafts) => void]>([
  new Map(),
  () => undefined,
]);

export function DraftKeeper({ children }: { children: ReactNode }) {
  const state = useState<Drafts>(new Map());
  const hasDrafts = state[0].size > 0;
  useEffect(() => {
    const warn = (event: Event) => hasDrafts && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [hasDrafts]);
  return <DraftsContext value={state}>{children}</DraftsContext>;
}

export function useDrafts(manifestId: string) {
  const [drafts, setDrafts] = use(DraftsContext);
  const prefix = `${manifestId}:`;

  // A draft with no values is dropped.
  function change(line: bigint, next: (draft?: Draft) => Draft | undefined) {
    setDrafts((before) => {
      const key = `${prefix}${line}`;
      const draft = next(before.get(key));
      const after = new Map(before);
      if (draft?.values.size) after.set(key, draft);
      else after.delete(key);
      return after;
    });
  }

  return {
    lines: [...drafts.keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
    of: (line: bigint) => drafts.get(`${prefix}${line}`),
    put: (line: bigint, draft?: Draft) => change(line, () => draft),
    /** Forgets what was proposed, and keeps whatever was typed while the proposal was on its way. */
    settle: (line: bigint, proposed: Draft, etag = proposed.etag) =>
      change(line, (now) => ({
        etag,
        values: new Map([...(now?.values ?? [])].filter(([field, value]) => proposed.values.get(field) !== value)),
      })),
  };
}
