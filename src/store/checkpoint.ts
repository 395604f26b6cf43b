import { join } from "node:path";
import { DamageError } from "../messages/problems.ts";
import type { Extent } from "./append_file.ts";
import { exists, jsonOrNothing, newHash } from "./files.ts";
import { CHECKPOINT } from "./names.ts";

/** How much of a part is safely on disk. */
export interface Checkpoint {
  /** The position of the next run in the workload. With `precision` it jumps over the seeds that are not needed. */
  position: number;
  runs: number;
  files: Record<string, Extent>;
  /** The tally of the latest condition. Earlier ones are lines of their own file. */
  tally?: string;
  isFinished: boolean;
}

export interface Part {
  folder: string;
  checkpoint: Checkpoint;
  /** Whether an earlier release wrote it. */
  isOlder: boolean;
}

export function checksumOf(checkpoint: object): string {
  return newHash().update(JSON.stringify(checkpoint)).digest("hex");
}

export function readCheckpoint(folder: string): Checkpoint | undefined {
  const path = join(folder, CHECKPOINT);
  if (!exists(path)) return undefined;
  const { sha256, ...checkpoint } = jsonOrNothing<Record<string, unknown>>(Deno.readTextFileSync(path)) ?? {};
  if (sha256 !== checksumOf(checkpoint)) throw new DamageError(`${path} is damaged`);
  return checkpoint as unknown as Checkpoint;
}
