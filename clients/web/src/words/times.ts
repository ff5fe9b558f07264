// Times, in the browser's zone. Months are named, so that no date can be read two ways.
import { type Timestamp, timestampDate, timestampFromDate } from "@bufbuild/protobuf/wkt";

const formatter = (options: Intl.DateTimeFormatOptions) => {
  const format = new Intl.DateTimeFormat("en-GB", options);
  return (time?: Timestamp) => (time ? format.format(timestampDate(time)) : "");
};

const date = { day: "numeric", month: "short", year: "numeric" } as const;

export const day = formatter(date);
export const clock = formatter({ timeStyle: "medium" });
export const moment = formatter({ ...date, hour: "2-digit", minute: "2-digit" });
export const zonedMoment = formatter({ ...date, hour: "2-digit", minute: "2-digit", timeZoneName: "short" });

/** The midnight that starts the value of a date input, or a later one. */
export function midnight(isoDate: string, daysLater = 0): Timestamp | undefined {
  const time = new Date(`${isoDate}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return Number.isNaN(time.getTime()) ? undefined : timestampFromDate(time);
}
