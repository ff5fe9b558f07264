import { useState } from "react";
import { useAction } from "../api/calls";
import { client } from "../api/client";
import { useDefinitions } from "../api/definitions";
import type { User } from "../gen/lazaret/v1/user_pb";
import { Dialog } from "../parts/Dialog";
import { TextField, Tick, toggled } from "../parts/Form";
import { midnight } from "../words/times";

const ROLES = {
  importer: "imports, stops and restarts",
  reviewer: "corrects, writes off and reprocesses",
  approver: "approves and signs off",
  auditor: "only reads",
  admin: "all of these, with users and definitions",
};

/** Changes a user, or without one, adds one. */
export function UserDialog({
  user,
  onSaved,
  onClose,
}: {
  user?: User;
  onSaved: (user: User) => void;
  onClose: () => void;
}) {
  const [name, setName] = useState(user?.name ?? "");
  const [roles, setRoles] = useState(user?.roles ?? []);
  const [definitions, setDefinitions] = useState(user?.definitions ?? []);
  const [disabled, setDisabled] = useState(user?.disabled ?? false);
  const [lastDay, setLastDay] = useState("");
  const known = useDefinitions().data?.map(({ name }) => name) ?? [];
  const tokenExpireTime = midnight(lastDay, 1);
  const action = useAction(
    () =>
      user
        ? client.updateUser({
            name,
            roles: { names: roles },
            definitions: { names: definitions },
            disabled,
            tokenExpireTime,
            etag: user.etag,
          })
        : client.addUser({ name, roles, definitions, tokenExpireTime }),
    onSaved,
  );
  return (
    <Dialog title={user ? `Change ${name}` : "Add a user"} confirm={{ label: "Save", action }} onClose={onClose}>
      {!user && <TextField label="Name" required value={name} onChange={setName} />}
      <fieldset>
        <legend>Roles</legend>
        {Object.entries(ROLES).map(([role, meaning]) => (
          <Tick key={role} checked={roles.includes(role)} onChange={() => setRoles(toggled(roles, role))}>
            {role} <span className="quiet">{meaning}</span>
          </Tick>
        ))}
      </fieldset>
      <fieldset>
        <legend>Limit to these definitions (none ticked: no limit)</legend>
        {[...new Set([...known, ...(user?.definitions ?? [])])].map((name) => (
          <Tick
            key={name}
            checked={definitions.includes(name)}
            onChange={() => setDefinitions(toggled(definitions, name))}
          >
            {name}
          </Tick>
        ))}
      </fieldset>
      <TextField label="Last day of the token (optional)" type="date" value={lastDay} onChange={setLastDay} />
      {user && (
        <Tick checked={disabled} onChange={setDisabled}>
          Disabled
        </Tick>
      )}
    </Dialog>
  );
}
