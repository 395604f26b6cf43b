// Says whether a run whose config was a manifest has made that manifest's tables again.
import { WorkError } from "../../messages/problems.ts";
import { inProse } from "../../messages/wording.ts";
import { requireComplete } from "../../store/folder.ts";
import { type Manifest, storedFiles } from "../../store/manifest.ts";
import { whyDifferent } from "../../store/older/differences.ts";
import { Results } from "../../store/reading/results.ts";
import { note } from "../terminal/output.ts";

/** `expected` is the manifest that served as the config. */
export function compareChecksums(expected: Manifest, folder: string, isQuiet: boolean): void {
  const made = new Results(folder, requireComplete(folder));
  const unequal = storedFiles(expected).filter((name) => made.manifest.sha256[name] !== expected.sha256[name]);
  const reasons = whyDifferent(made.view, expected, unequal);
  const differing = unequal.filter((name) => !reasons.has(name));
  if (differing.length > 0) {
    throw new WorkError(`the new tables do not match the manifest's checksums, in ${inProse(differing)}`);
  }
  for (const [why, files] of Map.groupBy(unequal, (name) => reasons.get(name))) {
    note(`As expected, the checksums differ for ${inProse(files)}, because ${why}.`);
  }
  if (unequal.length === 0 && !isQuiet) note("The new tables match the manifest's checksums, byte for byte.");
  if (unequal.length > 0 && unequal.length < storedFiles(expected).length) note("The other checksums match.");
}
