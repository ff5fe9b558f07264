// From an unknown file to a definition: the service drafts it, and an admin adjusts and saves it.
import { useState } from "react";
import { useAction } from "../api/calls";
import { client } from "../api/client";
import { newsOfSaving } from "../api/definitions";
import { questionIn } from "../api/failure";
import { Dialog } from "../parts/Dialog";
import { TextArea, TextField, Tick } from "../parts/Form";
import { useAnnounce } from "../shell/Announcer";
import { MappingForm } from "./MappingForm";
import { Refusal } from "./Refusal";
import { SettingsFields, settingsIn, withSetting } from "./Settings";

interface Props {
  uploadId: string;
  /** To begin with. */
  settings: string;
  onSaved: (name: string) => void;
  onClose: () => void;
}

export function Drafting({ uploadId, settings: given, onSaved, onClose }: Props) {
  const announce = useAnnounce();
  const [name, setName] = useState("");
  const [settings, setSettings] = useState(given);
  const [toml, setToml] = useState<string>();
  const [createTable, setCreateTable] = useState(true);
  const drafting = useAction(
    (settings: string) => client.draft({ uploadId, name, settings: settingsIn(settings), keepUpload: true }),
    ({ toml }) => setToml(toml),
  );
  const saving = useAction(
    () => client.define({ toml, createTable }),
    (saved) => {
      announce(newsOfSaving(saved));
      onSaved(saved.name);
      onClose();
    },
  );

  function answer(setting: string) {
    const next = withSetting(settings, setting);
    setSettings(next);
    drafting.mutate(next);
  }

  if (toml === undefined) {
    const action = { mutate: () => drafting.mutate(settings), isPending: drafting.isPending, error: null };
    return (
      <Dialog title="Draft a definition" confirm={{ label: "Draft", action }} onClose={onClose}>
        <TextField
          label="Name"
          hint="For this kind of file, such as supplier-payments"
          required
          value={name}
          onChange={setName}
        />
        <Refusal error={drafting.error} onAnswer={answer} />
        {drafting.error && !questionIn(drafting.error) && <SettingsFields text={settings} onChange={setSettings} />}
      </Dialog>
    );
  }
  return (
    <Dialog
      isWide
      title={`Adjust the draft of ${name}`}
      confirm={{ label: "Save definition", action: saving }}
      onClose={onClose}
    >
      <MappingForm toml={toml} onChange={setToml} />
      <details open={drafting.data?.toml.includes("# CHECK")}>
        <summary>The whole definition, with formats and rules</summary>
        <TextArea label="Definition as TOML" rows={16} value={toml} onChange={setToml} />
      </details>
      <Tick checked={createTable} onChange={setCreateTable}>
        Create the table, unless it exists
      </Tick>
    </Dialog>
  );
}
