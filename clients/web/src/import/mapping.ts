// Reads and edits the lines of a drafted definition, so that its mapping can be shown as a form. The text stays the
// only copy, comments and all, and only the service judges it. Lines written in any other way are left alone.

export interface MappedField {
  name: string;
  source: string;
  example: string;
  type: string;
  isRequired: boolean;
}

/** The top of the text, and then each table from its header on. */
const sectionsOf = (toml: string) => toml.split(/^(?=\[)/m);
const fieldIn = (section: string) => /^\[fields\.([\w-]*)\]/.exec(section)?.[1];
const lineFor = (key: string) => new RegExp(`^${key} = (.*?)(?:  #.*)?(?:\n|$)`, "m");
const valueIn = (section: string, key: string) => lineFor(key).exec(section)?.[1] ?? "";
const unquoted = (value: string) => value.replace(/^\[?"(.*)"\]?$/, "$1").replace(/\\(["\\])/g, "$1");

function withValue(section: string, key: string, value: string | undefined) {
  const line = value === undefined ? "" : `${key} = ${value}\n`;
  return lineFor(key).test(section)
    ? section.replace(lineFor(key), () => line)
    : section.replace(/\n*$/, () => `\n${line}\n`);
}

export function fieldsIn(toml: string): MappedField[] {
  return sectionsOf(toml).flatMap((section) => {
    const name = fieldIn(section);
    if (name === undefined) return [];
    const [from, credit, debit] = ["from", "credit", "debit"].map((key) => unquoted(valueIn(section, key)));
    return {
      name,
      source: credit && debit ? `${credit} less ${debit}` : from || name,
      example: /# such as (.*)/.exec(section)?.[1] ?? "",
      type: unquoted(valueIn(section, "type")),
      isRequired: valueIn(section, "required") === "true",
    };
  });
}

export const settingIn = (toml: string, key: string) => unquoted(valueIn(sectionsOf(toml)[0] ?? "", key));

/** Sets a key at the top. Undefined takes it out. */
export function withTop(toml: string, key: string, value: string | string[] | undefined) {
  const [top = "", ...rest] = sectionsOf(toml);
  return withValue(top, key, value === undefined ? undefined : JSON.stringify(value)) + rest.join("");
}

function editField(toml: string, index: number, edit: (section: string) => string) {
  let seen = 0;
  return sectionsOf(toml)
    .map((section) => (fieldIn(section) !== undefined && seen++ === index ? edit(section) : section))
    .join("");
}

export const withRule = (toml: string, index: number, key: string, value: string | boolean) =>
  editField(toml, index, (section) => withValue(section, key, JSON.stringify(value)));

export const without = (toml: string, index: number) => editField(toml, index, () => "");

/** The key, the amount and the currency follow the field to its new name. */
export function renamed(toml: string, index: number, wish: string) {
  const name = wish.replace(/[^\w-]/g, "_");
  const names = fieldsIn(toml).map((field) => field.name);
  const old = names[index];
  // While it is being typed, a name may pass through that of another field, whose settings must not follow.
  const isShared = names.indexOf(old ?? "") !== names.lastIndexOf(old ?? "");
  let text = editField(toml, index, (section) => section.replace(/^\[.*?\]/, `[fields.${name}]`));
  for (const key of ["key", "amount", "currency"]) {
    const isSet = valueIn(sectionsOf(text)[0] ?? "", key) !== "";
    if (isSet && !isShared && settingIn(text, key) === old) text = withTop(text, key, key === "key" ? [name] : name);
  }
  return text;
}
