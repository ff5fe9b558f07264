// Editing in place: what is typed is checked as it is typed, and proposed with all of its line's other edits.
import { useRef, useState } from "react";
import { useAction } from "../api/calls";
import { client } from "../api/client";
import { Change_Kind, type Rejection } from "../gen/lazaret/v1/rejection_pb";
import { useAnnounce } from "../shell/Announcer";
import { type Draft, useDrafts } from "./drafts";
import { showInGrid } from "./rows";

export function proposalOf(manifestId: string, line: bigint, draft: Draft) {
  const changes = [...draft.values].map(([field, value]) => ({ kind: Change_Kind.SET, field, value }));
  return { manifestId, selection: { filter: { lines: [line] } }, changes };
}

export type Editing = ReturnType<typeof useEditing>;

export function useEditing(manifestId: string) {
  const announce = useAnnounce();
  const drafts = useDrafts(manifestId);
  const [reason, setReason] = useState("");
  const reasonInput = useRef<HTMLInputElement>(null);
  const grid = useRef<HTMLTableElement>(null);

  const proposing = useAction(
    ({ line, draft }: { line: bigint; draft: Draft }) =>
      client.propose({ ...proposalOf(manifestId, line, draft), reason, etag: draft.etag }),
    ({ examples: [after] }, { line, draft }) => {
      if (after) showInGrid(after);
      drafts.settle(line, draft, after?.etag);
      announce(`Line ${line} is corrected, and awaits approval.`);
    },
  );

  return {
    drafts,
    reason,
    setReason,
    reasonInput,
    grid,
    proposing,

    type(rejection: Rejection, field: string, value: string | undefined) {
      const draft = drafts.of(rejection.line);
      const values = new Map(draft?.values);
      if (value === undefined) values.delete(field);
      else values.set(field, value);
      drafts.put(rejection.line, { etag: draft?.etag ?? rejection.etag, values });
      if (proposing.error) proposing.reset();
    },

    /** With an `etag`, the person has seen that version and proposes on top of it. */
    propose(line: bigint, etag?: string) {
      const draft = drafts.of(line);
      if (draft && !reason.trim()) return reasonInput.current?.focus();
      grid.current?.focus();
      if (draft) proposing.mutate({ line, draft: { ...draft, etag: etag ?? draft.etag } });
    },
  };
}
