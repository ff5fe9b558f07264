import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { refresh, sessionEvents, useList } from "../api/calls";
import { client, signIn } from "../api/client";
import type { User } from "../gen/lazaret/v1/user_pb";
import { Badge } from "../parts/Badge";
import { Dialog } from "../parts/Dialog";
import { Loaded, More } from "../parts/Loaded";
import { Heading } from "../parts/Page";
import { Table } from "../parts/Table";
import { useIdentity } from "../shell/identity";
import { moment } from "../words/times";
import { UserDialog } from "./UserDialog";

function RotateDialog({
  user: { name },
  onSaved,
  onClose,
}: {
  user: User;
  onSaved: (user: User) => void;
  onClose: () => void;
}) {
  const isOwn = useIdentity().name === name;
  const action = useMutation({
    mutationFn: () => client.rotateToken({ name }),
    async onSuccess(user) {
      onSaved(user);
      if (!isOwn) return refresh();
      // The sign-in ends with the token that it was made with.
      await signIn(user.token);
      sessionEvents.dispatchEvent(new Event("signed-in"));
    },
  });
  return (
    <Dialog title={`Replace the token of ${name}`} confirm={{ label: "Replace", action }} onClose={onClose}>
      <p>The present token stops working at once.</p>
    </Dialog>
  );
}

type Open = { dialog: "change"; user?: User } | { dialog: "rotate" | "token"; user: User };

export function Users() {
  const { name: me, may } = useIdentity();
  const list = useList("listUsers", {}, ({ users }) => users);
  const [open, setOpen] = useState<Open>();
  const onClose = () => setOpen(undefined);
  const showToken = (user: User) => setOpen({ dialog: "token", user });
  const button = (label: string, open: Open) => (
    <button className="link" aria-label={`${label}: ${open.user?.name ?? ""}`} onClick={() => setOpen(open)}>
      {label}
    </button>
  );
  const actions = (user: User) => (
    <div className="row end">
      {may("updateUser") && button("Change", { dialog: "change", user })}
      {(may("updateUser") || user.name === me) && button("Replace token", { dialog: "rotate", user })}
    </div>
  );
  return (
    <>
      <Heading
        title="Users"
        below="Every role reads. The rest depends on the role."
        actions={
          may("addUser") && (
            <button className="primary" onClick={() => setOpen({ dialog: "change" })}>
              Add a user
            </button>
          )
        }
      />
      <div className="panel">
        <Loaded read={list}>
          {(users) => (
            <Table
              rows={users}
              keyOf={({ name }) => name}
              columns={[
                { title: "Name", cell: ({ name }) => <strong>{name}</strong> },
                { title: "Roles", cell: ({ roles }) => roles.join(", ") },
                { title: "Definitions", cell: ({ definitions }) => definitions.join(", ") || "All" },
                { title: "Token issued by", cell: ({ tokenIssuer }) => tokenIssuer },
                { title: "Token expires", cell: ({ tokenExpireTime }) => moment(tokenExpireTime) || "Never" },
                { title: "State", cell: ({ disabled }) => <Badge name={disabled ? "DISABLED" : "ACTIVE"} /> },
                { title: "Actions", isTitleHidden: true, kind: "tight", cell: actions },
              ]}
            />
          )}
        </Loaded>
        <More list={list} />
      </div>
      {open?.dialog === "change" && (
        <UserDialog user={open.user} onSaved={open.user ? onClose : showToken} onClose={onClose} />
      )}
      {open?.dialog === "rotate" && <RotateDialog user={open.user} onSaved={showToken} onClose={onClose} />}
      {open?.dialog === "token" && (
        <Dialog title={`The token of ${open.user.name}`} onClose={onClose}>
          {open.user.token ? (
            <>
              <p>Copy it now. It cannot be shown again.</p>
              <pre className="token">{open.user.token}</pre>
            </>
          ) : (
            <p>
              A token was issued, but it was lost on the way here and cannot be shown again. Replace it to get another.
            </p>
          )}
        </Dialog>
      )}
    </>
  );
}
