// Tells a report that lifesweep wrote, and nobody has edited since, from a file of the user's.
import { join } from "node:path";
import { exists, isPlainFile, newHash, removeIfPresent, replaceFile } from "./files.ts";
import { REPORT } from "./names.ts";
import { keepOlderReport } from "./older/reports.ts";

/** Every report of every version starts so, and has this credit. */
export const REPORT_START = '<!doctype html>\n<html lang="en">';
export const REPORT_CREDIT = "Report by lifesweep";

/** A report's checksum is of all its other lines. */
const CHECKSUM_LINE = /^<!-- sha256 (\w+) -->\n/m;

export async function writeReportFile(folder: string, html: string): Promise<void> {
  await keepIfUnchecked(folder);
  const checksumLine = `<!-- sha256 ${checksumOf(html)} -->\n`;
  await replaceFile(join(folder, REPORT), html.replace("<head>\n", `<head>\n${checksumLine}`));
}

/** Why the folder's report.html may not be replaced or removed. Nothing if it may, or if there is none. */
export function whyReportStays(folder: string): "is not lifesweep's" | "has been edited" | undefined {
  const path = join(folder, REPORT);
  if (!exists(path)) return undefined;
  const text = isPlainFile(path) ? textOf(path) : "";
  if (!text.startsWith(REPORT_START) || !text.includes(REPORT_CREDIT)) return "is not lifesweep's";
  const checksum = CHECKSUM_LINE.exec(text)?.[1];
  return checksum && checksum !== checksumOf(text.replace(CHECKSUM_LINE, "")) ? "has been edited" : undefined;
}

export async function removeOurReport(folder: string): Promise<void> {
  if (whyReportStays(folder)) return;
  await keepIfUnchecked(folder);
  await removeIfPresent(join(folder, REPORT));
}

async function keepIfUnchecked(folder: string): Promise<void> {
  const path = join(folder, REPORT);
  if (isPlainFile(path) && !CHECKSUM_LINE.test(textOf(path))) await keepOlderReport(folder);
}

function textOf(path: string): string {
  return Deno.readTextFileSync(path).replaceAll("\r\n", "\n");
}

/** Git on Windows may change the line ends, and that is no edit. */
function checksumOf(html: string): string {
  return newHash().update(html.replaceAll("\r\n", "\n")).digest("hex");
}
