// Counts and amounts as people read them. An amount is decimal text throughout: it is grouped as text, and
// measured for a chart as a bigint.

/** "-1200.50" as "-1,200.50". */
export function figure(value: string | bigint | number): string {
  return String(value).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** "1 record", "1,200 records". */
export function countOf(count: bigint | number, noun: string): string {
  return `${figure(count)} ${noun}${BigInt(count) === 1n ? "" : "s"}`;
}

export const isZero = (amount: string) => !/[1-9]/.test(amount);

/** Amounts as whole numbers of the smallest unit that any of them has. */
export function inUnits(amounts: string[]): bigint[] {
  const parts = amounts.map((amount) => amount.split("."));
  const scale = Math.max(0, ...parts.map(([, fraction = ""]) => fraction.length));
  return parts.map(([whole = "", fraction = ""]) => BigInt(whole + fraction.padEnd(scale, "0")));
}

/** A share as "12.34%", cut and not rounded. It serves as a CSS length too. */
export function percent(part: bigint, whole: bigint): string {
  const hundredths = whole === 0n ? 0n : (part * 10_000n) / whole;
  return `${hundredths / 100n}.${String(hundredths % 100n).padStart(2, "0")}%`;
}

export const largest = (values: bigint[]) => values.reduce((a, b) => (a > b ? a : b), 0n);
export const smallest = (values: bigint[]) => values.reduce((a, b) => (a < b ? a : b), 0n);

export function fileSize(bytes: number): string {
  if (bytes < 1000) return countOf(bytes, "byte");
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${figure((bytes / 1e6).toFixed(1))} MB`;
}
