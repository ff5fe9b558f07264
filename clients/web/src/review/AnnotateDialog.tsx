import { useState } from "react";
import { useAction, useList } from "../api/calls";
import { client } from "../api/client";
import { Dialog } from "../parts/Dialog";
import { Choice, TextField } from "../parts/Form";
import { Loaded } from "../parts/Loaded";
import { useAnnounce } from "../shell/Announcer";
import { countOf } from "../words/figures";
import type { SelectionProps } from "./ProposeDialog";

/** Comments on the selected records, or assigns them. */
export function AnnotateDialog({
  report,
  selection,
  isComment,
  onClose,
  onDone,
}: SelectionProps & { isComment: boolean }) {
  const announce = useAnnounce();
  const [value, setValue] = useState("");
  const users = useList("listUsers", {}, ({ users }) => users.filter(({ disabled }) => !disabled), {
    enabled: !isComment,
    readsAll: true,
  });
  const action = useAction(
    () =>
      client.annotate({
        manifestId: report.manifestId,
        selection,
        annotation: { case: isComment ? "comment" : "assignee", value },
      }),
    ({ records }) => {
      announce(`${isComment ? "Commented on" : "Assigned"} ${countOf(records, "record")}.`);
      onDone?.();
      onClose();
    },
  );
  const label = isComment ? "Comment" : "Assign";
  const scope = selection.all ? "all that match" : countOf(selection.filter.lines?.length ?? 0, "line");
  return (
    <Dialog title={`${label}: ${scope}`} confirm={{ label, action }} onClose={onClose}>
      {isComment ? (
        <TextField label="Comment" required value={value} onChange={setValue} />
      ) : (
        <Loaded read={users}>
          {(users) => (
            <Choice
              label="To"
              value={value}
              onChange={setValue}
              options={[["", "Nobody"], ...users.map(({ name }) => name)]}
            />
          )}
        </Loaded>
      )}
    </Dialog>
  );
}
