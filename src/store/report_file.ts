// Tells lifesweep's own report.html from a file of the user's.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { exists, removeIfPresent } from "./files.ts";
import { REPORT } from "./names.ts";

/** Every report of every version starts so, and has this credit. */
export const REPORT_START = '<!doctype html>\n<html lang="en">';

export const REPORT_CREDIT = "Report by lifesweep";

export function hasForeignReport(folder: string): boolean {
  const path = join(folder, REPORT);
  if (!exists(path)) return false;
  const text = lstatSync(path).isFile() ? Deno.readTextFileSync(path).replaceAll("\r\n", "\n") : "";
  return !text.startsWith(REPORT_START) || !text.includes(REPORT_CREDIT);
}

export async function removeOurReport(folder: string): Promise<void> {
  if (!hasForeignReport(folder)) await removeIfPresent(join(folder, REPORT));
}
