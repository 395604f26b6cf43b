// An extension simulates its missing runs in a subfolder, so that the old experiment stays whole until the end.
import { join } from "node:path";
import { differences } from "../../experiment/experiment.ts";
import { InputError } from "../../messages/problems.ts";
import { syncFolder } from "../disk/files.ts";
import { EXTENSION, shardFolder } from "../disk/names.ts";
import { type Claim, enter, type Request, settle } from "../folder/claim.ts";
import { tidy } from "../folder/clear.ts";
import { inspect } from "../folder/inspect.ts";
import { newManifest } from "../folder/manifest.ts";
import type { Extension } from "./extension.ts";

/** The results folder has been entered. */
export async function claimExtension(request: Request, { held, kept }: Extension): Promise<Claim> {
  const { root, plan, shard, locks } = request;
  const home = join(root, EXTENSION);
  if (!shard) await tidy(root, held);
  await refuseOtherExtension(request);

  const folder = shard ? join(home, shardFolder(shard)) : home;
  const contents = await enter(folder, "alone", locks);
  await syncFolder(root);
  // If a table has gone or come back since it began, the journal is of other runs than are missing now.
  const isOutdated = contents.manifest !== undefined && contents.manifest.kept !== kept;
  return await settle(folder, contents, newManifest(plan, shard, kept), isOutdated);
}

export async function refuseOtherExtension(
  { root, plan, shard }: Pick<Request, "root" | "plan" | "shard">,
): Promise<void> {
  const home = join(root, EXTENSION);
  const { anyManifest: begun } = await inspect(home);
  if (!begun) return;
  const keys = differences(begun.config, plan.experiment);
  if (keys.length === 0 && begun.shard?.count === shard?.count) return;
  const shards = begun.shard ? `is in ${begun.shard.count} shards` : "has no shards";
  const how = keys.length > 0 ? `differs in ${keys.join(", ")}` : shards;
  throw new InputError(
    `another extension of ${root} has begun, which ${how}: finish that one, or delete ${home} to abandon it`,
  );
}
