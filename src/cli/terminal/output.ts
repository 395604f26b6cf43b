// Data goes to standard output; progress, warnings and errors to standard error.
import { harmless, withCommas, wrapped } from "../../messages/wording.ts";

const encoder = new TextEncoder();

export interface Stream {
  writeSync(bytes: Uint8Array): number;
  isTerminal(): boolean;
}

/** Those of the command that is running. */
export const streams: { stdout: Stream; stderr: Stream } = { stdout: Deno.stdout, stderr: Deno.stderr };

function writeAll(stream: Stream, text: string): void {
  const bytes = encoder.encode(text);
  for (let written = 0; written < bytes.length;) written += stream.writeSync(bytes.subarray(written));
}

/** Any text may hold a file's name, so none but `controls`, which are lifesweep's own, may command the terminal. */
export function print(text: string, controls = ""): void {
  writeAll(streams.stdout, controls + harmless(text));
}

/** The same to standard error, without a line end. */
export function show(text: string, controls = ""): void {
  try {
    writeAll(streams.stderr, controls + harmless(text));
  } catch {
    // A lost terminal or a full log must not stop a sweep, and there is nowhere left to say so.
  }
}

export function note(line: string): void {
  show(`${line}\n`);
}

export function warn(message: string): void {
  note(`warning: ${message}`);
}

export function formatBytes(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(2))} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

export function formatDuration(seconds: number): string {
  const units = [["days", 86_400], ["h", 3600], ["min", 60]] as const;
  const [name, size] = units.find(([, size]) => seconds >= 2 * size) ?? ["s", 1];
  // "0.0 s" would read as no time at all.
  const amount = Math.max(0.1, seconds / size);
  return `${amount < 10 ? amount.toFixed(1) : withCommas(Math.round(amount))} ${name}`;
}

/** Prose in lines that fit an ordinary terminal. Those after the first are indented further. */
export function indented(text: string): string {
  return `  ${wrapped(text, 76).join("\n    ")}\n`;
}
