// What a command that only reads does about another lifesweep, or a stopped one, in the same folder.
import { join } from "node:path";
import { ChangedError, WorkError } from "../../messages/problems.ts";
import { recover, stagedFolderIn } from "../assembling/publish.ts";
import { isPlainFile } from "../files.ts";
import { inspect, lockFolder } from "../folder.ts";
import { isReplacingTables } from "../manifest.ts";
import { MANIFEST } from "../names.ts";
import { convertUnfinished } from "../older/convert.ts";

export async function whileReading<T>(folders: string[], read: () => Promise<T>): Promise<T> {
  for (const folder of folders) await finishAnyMove(folder);
  return await whileUnchanged(folders, read);
}

/**
 * A writer changes the manifest before any table. So if `read` fails and a manifest has changed, that is the cause,
 * whatever the failure looked like.
 */
export async function whileUnchanged<T>(folders: string[], read: () => Promise<T>): Promise<T> {
  const before = folders.map(textOfManifest);
  try {
    return await read();
  } catch (error) {
    const changed = folders.find((folder, at) => textOfManifest(folder) !== before[at] || isMoving(folder));
    throw changed === undefined ? error : new ChangedError(changed);
  }
}

function textOfManifest(folder: string): string | undefined {
  const path = join(folder, MANIFEST);
  return isPlainFile(path) ? Deno.readTextFileSync(path) : undefined;
}

function isMoving(root: string): boolean {
  return stagedFolderIn(root) !== undefined;
}

/** It takes the folder's lock if there is a move to finish, and not otherwise. */
export async function finishAnyMove(root: string): Promise<void> {
  const { manifest } = inspect(root);
  if (!isMoving(root) && !(manifest && isReplacingTables(manifest))) return;
  using _lock = await lockFolder(root).catch((error) => {
    throw error instanceof WorkError ? new ChangedError(root) : error;
  });
  // Whatever is unfinished beside a move has been assembled already, so there is nothing to warn of.
  await convertUnfinished(root, { warn: () => {} });
  await recover(root);
}
