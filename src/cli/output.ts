// Data goes to standard output; progress, warnings and errors to standard error.
import { withCommas } from "../messages/wording.ts";

const encoder = new TextEncoder();

export function print(text: string): void {
  const bytes = encoder.encode(text);
  for (let written = 0; written < bytes.length;) written += Deno.stdout.writeSync(bytes.subarray(written));
}

/** A lost terminal or a full log must not stop a sweep, and `console` does not throw for those. */
export function note(line: string): void {
  console.error("%s", line);
}

export function warn(message: string): void {
  note(`warning: ${message}`);
}

/** The first `textColumns` are aligned left, and the rest right. */
export function formatTable(rows: string[][], textColumns: number): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => `${row.map(pad).join("  ").trimEnd()}\n`).join("");
}

export function formatDuration(seconds: number): string {
  const units = [["days", 86_400], ["h", 3600], ["min", 60]] as const;
  const [name, size] = units.find(([, size]) => seconds >= 2 * size) ?? ["s", 1];
  const amount = seconds / size;
  return `${amount < 10 ? amount.toFixed(1) : withCommas(Math.round(amount))} ${name}`;
}
