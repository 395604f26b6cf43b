// What a command that only reads does about another lifesweep, or a stopped one, in the same folder.
import { recover, stagedFolderIn } from "../assembling/publish.ts";
import { inspect, lockFolder } from "../folder.ts";
import { isReplacingTables } from "../manifest.ts";
import { convertUnfinished } from "../older/convert.ts";

/** It takes the folder's lock if there is a move to finish, and not otherwise. */
export async function finishAnyMove(root: string): Promise<void> {
  const { manifest } = inspect(root);
  if (!stagedFolderIn(root) && !(manifest && isReplacingTables(manifest))) return;
  using _lock = await lockFolder(root);
  // Whatever is unfinished beside a move has been assembled already, so there is nothing to warn of.
  await convertUnfinished(root, { warn: () => {} });
  await recover(root);
}
