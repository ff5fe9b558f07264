// The API's names, in a bookkeeper's words.
import { type Change, Change_Kind } from "../gen/lazaret/v1/rejection_pb";

/** "EXCEPTIONS_OPEN" as "Exceptions open". */
export function plain(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).toLowerCase().replaceAll("_", " ");
}

const PROBLEMS: Record<string, string> = {
  REQUIRED: "Missing value",
  FOREIGN_KEY: "Unknown reference",
  GROUP_HELD: "Held with its journal",
  TRIGGER_REFUSED: "Refused by a trigger",
};

export const problemName = (code: string) => PROBLEMS[code] ?? plain(code);

/** A change, before the service has said who proposed it. */
export type Edit = Pick<Change, "kind" | "field" | "value">;

export function changeName({ kind, field, value }: Edit): string {
  switch (kind) {
    case Change_Kind.SET:
      return value === "" ? `Empty ${field}` : `Set ${field} to “${value}”`;
    case Change_Kind.FORMAT:
      if (value === "excel") return `Read ${field} as Excel day numbers`;
      return `Read ${field} ${value.length === 1 ? `with the decimal mark “${value}”` : `as ${datePattern(value)}`}`;
    case Change_Kind.REREAD:
      return `Read with version ${value} of the definition`;
    case Change_Kind.NOT_A_REPEAT:
      return "Not a repeat";
    case Change_Kind.REPLACE:
      return "Replace the whole record";
    case Change_Kind.WRITE_OFF:
      return "Write off";
    case Change_Kind.KIND_UNSPECIFIED:
      return "";
  }
}

const DATE_PARTS: Record<string, string> = { "%d": "DD", "%m": "MM", "%Y": "YYYY", "%y": "YY" };
const datePattern = (format: string) => format.replace(/%./g, (part) => DATE_PARTS[part] ?? part);

export const changesName = (changes: Edit[]) => changes.map(changeName).join("; ") || "Take it as it stands";
