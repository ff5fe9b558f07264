// Reads and edits the lines of a drafted definition, so that its mapping can be shown as a form. The text stays the
// only copy, comments and all, and only the service judges it. Lines written in any other way are left alone.

interface MappedField {
  index: number;
  name: string;
  source: string;
  example: string;
  type: string;
  isRequired: boolean;
}

/** The settings that name fields. */
const ROLES = ["key", "amount", "currency", "group_by"] as const;
export type Role = (typeof ROLES)[number];

type Value = string | string[] | boolean;

const FIELD_HEADER = /^\[fields\.([\w-]+|".*?")\]/;

/** The top of the text, and then each table from its header on. */
const sectionsOf = (toml: string) => toml.split(/^(?=\[)/m);
const topOf = (toml: string) => sectionsOf(toml)[0] ?? "";
const lineFor = (key: string) => new RegExp(`^${key} = (.*?)(?:  #.*)?(?:\n|$)`, "m");

/** A value or a list of them. A draft writes them as JSON does, but for a bare name. */
function textsIn(written: string): string[] {
  try {
    return [JSON.parse(written) as unknown].flat().map(String);
  } catch {
    return [written];
  }
}

const valuesIn = (section: string, key: string) => textsIn(lineFor(key).exec(section)?.[1] ?? "").filter(Boolean);
const valueIn = (section: string, key: string) => valuesIn(section, key).join(", ");

function withValue(section: string, key: string, value: Value | undefined) {
  const line = value === undefined ? "" : `${key} = ${JSON.stringify(value)}\n`;
  return lineFor(key).test(section)
    ? section.replace(lineFor(key), () => line)
    : section.replace(/\n*$/, () => `\n${line}\n`);
}

export function fieldsIn(toml: string): MappedField[] {
  const sections = sectionsOf(toml).filter((section) => FIELD_HEADER.test(section));
  return sections.map((section, index) => {
    const written = FIELD_HEADER.exec(section)?.[1] ?? "";
    const name = written.startsWith('"') ? textsIn(written).join() : written;
    const [from, credit, debit] = ["from", "credit", "debit"].map((key) => valueIn(section, key));
    return {
      index,
      name,
      source: credit && debit ? `${credit} less ${debit}` : from || name,
      example: /# such as (.*)/.exec(section)?.[1] ?? "",
      type: valueIn(section, "type"),
      isRequired: valueIn(section, "required") === "true",
    };
  });
}

export const settingIn = (toml: string, key: string) => valueIn(topOf(toml), key);

/** Sets a key at the top. Undefined takes it out. */
export const withTop = (toml: string, key: string, value: Value | undefined) =>
  withValue(topOf(toml), key, value) + toml.slice(topOf(toml).length);

export function fieldsFor(toml: string, role: Role) {
  // Unless the text says otherwise, the service takes a field called currency for the currency.
  const isImplied = role === "currency" && !lineFor(role).test(topOf(toml));
  return isImplied && fieldsIn(toml).some(({ name }) => name === role) ? [role] : valuesIn(topOf(toml), role);
}

/** No field is said outright, as a setting that is left out has the service choose one. Journals start out balanced. */
export function withRole(toml: string, role: Role, names: string[]) {
  const [name] = names;
  if (role === "key") return withTop(toml, role, names);
  if (role !== "group_by") return withTop(toml, role, name ?? "");
  const balanced = name === undefined ? undefined : settingIn(toml, "balanced") !== "false";
  return withTop(withTop(toml, role, name), "balanced", balanced);
}

function editField(toml: string, index: number, edit: (section: string) => string) {
  let seen = 0;
  return sectionsOf(toml)
    .map((section) => (FIELD_HEADER.test(section) && seen++ === index ? edit(section) : section))
    .join("");
}

export const withRule = (toml: string, index: number, key: string, value: Value) =>
  editField(toml, index, (section) => withValue(section, key, value));

/** Hands a field's roles to the names that take its place. */
function withSuccessors(toml: string, index: number, successors: string[]) {
  const old = fieldsIn(toml)[index]?.name ?? "";
  for (const role of ROLES) {
    const names = fieldsFor(toml, role);
    if (names.includes(old)) toml = withRole(toml, role, names.toSpliced(names.indexOf(old), 1, ...successors));
  }
  return toml;
}

export const without = (toml: string, index: number) => editField(withSuccessors(toml, index, []), index, () => "");

export function renamed(toml: string, index: number, name: string) {
  const header = `[fields.${/^[\w-]+$/.test(name) ? name : JSON.stringify(name)}]`;
  return editField(withSuccessors(toml, index, [name]), index, (section) => section.replace(FIELD_HEADER, header));
}
