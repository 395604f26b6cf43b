// Release 0.4 and earlier wrote reports without a checksum, so nothing shows whether one has been edited.
import { join } from "node:path";
import { warnOnce } from "../../messages/warnings.ts";
import { exists, rename } from "../files.ts";
import { REPORT } from "../names.ts";

/** Gives such a report another name, so that it is neither replaced nor removed. */
export async function keepOlderReport(folder: string): Promise<void> {
  const path = join(folder, REPORT);
  let kept = join(folder, "report-earlier.html");
  for (let number = 2; exists(kept); number++) kept = join(folder, `report-earlier-${number}.html`);
  await rename(path, kept);
  warnOnce(`${path} has no checksum to show whether it was edited, so it is kept as ${kept}`);
}
