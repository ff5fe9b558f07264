// Settings that override a definition, or guide a draft. They are text, with a KEY=VALUE on each line.
import { Choice, TextArea } from "../parts/Form";

const ENCODING = "file.encoding";
const ENCODINGS: [string, string][] = [
  ["", "The definition’s, or else UTF-8"],
  ["utf-8", "UTF-8"],
  ["windows-1252", "Windows, Western European"],
  ["windows-1250", "Windows, Central European"],
  ["utf-16le", "UTF-16"],
];

const keyOf = (setting: string) => setting.split("=")[0]?.trim();

export const settingsIn = (text: string) => text.split("\n").filter((line) => line.trim());

const allBut = (text: string, key: string | undefined) => settingsIn(text).filter((other) => keyOf(other) !== key);

/** The text with one more setting, in place of any for the same key. */
export const withSetting = (text: string, setting: string) => [...allBut(text, keyOf(setting)), setting].join("\n");

export function SettingsFields({ text, onChange }: { text: string; onChange: (text: string) => void }) {
  const stated = settingsIn(text).find((setting) => keyOf(setting) === ENCODING);
  const encoding = stated?.split("=")[1]?.trim() ?? "";
  const choose = (name: string) =>
    onChange(name ? withSetting(text, `${ENCODING}=${name}`) : allBut(text, ENCODING).join("\n"));
  return (
    <>
      <Choice
        label="Encoding"
        value={encoding}
        onChange={choose}
        options={ENCODINGS.some(([name]) => name === encoding) ? ENCODINGS : [...ENCODINGS, encoding]}
      />
      <TextArea
        label="Settings"
        hint="One a line, such as file.sheet=May or skip_limit=none"
        rows={2}
        value={text}
        onChange={onChange}
      />
    </>
  );
}
