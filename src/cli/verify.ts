import { join } from "node:path";
import { WorkError } from "../messages/problems.ts";
import { counted, withCommas } from "../messages/wording.ts";
import { MANIFEST } from "../results/disk/names.ts";
import { inspect, ownManifest, requireResults, whyUnfinished } from "../results/folder/inspect.ts";
import { verifyResults } from "../results/read/verify.ts";
import { RUNS } from "../results/tables/runs.ts";
import { print } from "./terminal/output.ts";

export async function verify(folder: string): Promise<void> {
  // Tables without a readable manifest are a failed check here, not a wrong argument.
  const contents = await inspect(folder);
  const { names } = contents;
  if (!ownManifest(contents) && names.includes(RUNS.file)) {
    throw new WorkError(`${join(folder, MANIFEST)} is ${names.includes(MANIFEST) ? "damaged" : "missing"}`);
  }
  const results = requireResults(folder, contents);
  const unfinished = whyUnfinished(folder, results);
  if (unfinished) throw new WorkError(unfinished);

  const { files, runs, whole, partial } = await verifyResults(folder, results.manifest);
  print(`Checksums match: ${files.join(", ")}.\n`);
  print(`The reference engine agrees on ${withCommas(whole)} of ${counted(runs, "run")} from start to end.\n`);
  if (partial.length > 0) {
    const fewest = counted(Math.min(...partial), "generation");
    print(`It agrees on the first ${fewest} or more of ${counted(partial.length, "run")} too large for that.\n`);
  }
}
