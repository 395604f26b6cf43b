// How much of a journal is safely on disk.
import { join } from "node:path";
import { z } from "zod";
import { DamageError } from "../../messages/errors.ts";
import { ifPresent, newHash, replaceFile } from "../disk/files.ts";
import { CHECKPOINT } from "../disk/names.ts";

const storedCheckpoint = z.object({
  runs: z.int().nonnegative(),
  files: z.record(z.string(), z.object({ bytes: z.int().nonnegative(), sha256: z.string() })),
  /** The tally of the condition in progress. Earlier ones are lines of their own file. */
  tally: z.string().optional(),
});
export type Checkpoint = z.infer<typeof storedCheckpoint>;

function checksumOf({ runs, files, tally }: Checkpoint): string {
  return newHash().update(JSON.stringify([runs, files, tally])).digest("hex");
}

export async function writeCheckpoint(folder: string, checkpoint: Checkpoint): Promise<void> {
  await replaceFile(join(folder, CHECKPOINT), JSON.stringify({ ...checkpoint, sha256: checksumOf(checkpoint) }));
}

export async function readCheckpoint(folder: string): Promise<Checkpoint | undefined> {
  const path = join(folder, CHECKPOINT);
  const text = await ifPresent(Deno.readTextFile(path));
  if (text === undefined) return undefined;
  try {
    const { sha256, ...checkpoint } = storedCheckpoint.extend({ sha256: z.string() }).parse(JSON.parse(text));
    if (sha256 === checksumOf(checkpoint)) return checkpoint;
  } catch {
    // Unreadable and altered are the same to the user.
  }
  throw new DamageError(`${path} is damaged`);
}
