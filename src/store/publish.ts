// Gives a sealed folder's files their final names, or takes those back. While the manifest is sealed and not complete,
// each file has one name or the other, so either step can be stopped anywhere and `publish` can finish it.
import { join } from "node:path";
import { DamageError } from "../messages/problems.ts";
import { moveCensus } from "./census_folder.ts";
import { faultsIn, missingPaths } from "./checksums.ts";
import { exists, ifPresent, removeIfPresent, rename, syncFolder } from "./files.ts";
import { filesOf, type Manifest, writeManifest } from "./manifest.ts";
import { CENSUS_FOLDER, CENSUS_INDEX, unfinishedName } from "./names.ts";
import { inTheWay, removeOurReport } from "./ownership.ts";

/** Gives the complete manifest. */
export async function publish(folder: string, sealed: Manifest): Promise<Manifest> {
  if (sealed.replaces) await removeOurReport(folder);
  for (const name of filesOf(sealed)) await giveFinalName(folder, sealed, name);
  await syncFolder(folder);
  const manifest = { ...sealed, complete: true, replaces: undefined };
  await writeManifest(folder, manifest);
  return manifest;
}

async function giveFinalName(folder: string, manifest: Manifest, name: string): Promise<void> {
  const unfinished = join(folder, unfinishedName(name));
  const final = join(folder, name);
  if (!await exists(unfinished)) {
    // An earlier attempt renamed it, unless someone deleted it.
    const [fault] = await faultsIn(folder, manifest, [name]);
    if (fault) throw new DamageError(`${unfinished} is missing, and ${fault}`);
  } else if (name === CENSUS_FOLDER) {
    await ifPresent(rename(join(folder, unfinishedName(CENSUS_INDEX)), join(folder, CENSUS_INDEX)));
    await moveCensus(unfinished, final, manifest.runs);
    const [missing] = await missingPaths(folder, manifest, name);
    if (missing) throw new DamageError(`${missing} is missing`);
  } else if (await isForeign(folder, manifest, name)) throw inTheWay(final);
  else await rename(unfinished, final);
}

/** Leaves an unfinished folder, whose files all end in `.part`. Those of a complete one must be cleared first. */
export async function unpublish(folder: string, manifest: Manifest): Promise<void> {
  if (manifest.complete) await writeManifest(folder, { ...manifest, complete: false });
  for (const name of filesOf(manifest)) {
    const unfinished = join(folder, unfinishedName(name));
    const final = join(folder, name);
    if (name === CENSUS_FOLDER) {
      await moveCensus(final, unfinished, manifest.runs);
      await ifPresent(rename(join(folder, CENSUS_INDEX), join(folder, unfinishedName(CENSUS_INDEX))));
    } else if (!await exists(unfinished)) await ifPresent(rename(final, unfinished));
    else if (!await isForeign(folder, manifest, name)) await removeIfPresent(final);
  }
  await syncFolder(folder);
  await writeManifest(folder, { ...manifest, complete: false, sha256: {}, sumsSha256: undefined, replaces: undefined });
}

/** While our own file has its unfinished name, one with the final name is an extension's old file or someone else's. */
async function isForeign(folder: string, { replaces = [] }: Manifest, name: string): Promise<boolean> {
  return !replaces.includes(name) && await exists(join(folder, name));
}
