import { join } from "node:path";
import { z } from "zod";
import project from "../../deno.json" with { type: "json" };
import { storedExperiment } from "../config/stored.ts";
import { DamageError, InputError } from "../messages/problems.ts";
import { quoted } from "../messages/wording.ts";
import type { Experiment } from "../plan/experiment.ts";
import { Plan } from "../plan/plan.ts";
import type { Shard } from "../plan/shard.ts";
import { Layout } from "../tables/layout.ts";
import { ifPresent, replaceFile } from "./files.ts";
import { FINAL_TALLIES, MANIFEST } from "./names.ts";

export const VERSION: string = project.version;
export const FORMAT = 2;

export interface Manifest {
  format: number;
  version: string;
  config: Experiment;
  /** The runs of the plan. With `precision`, sealing lowers it to those that were made. */
  runs: number;
  /** Only in a shard's folder, which is never complete. */
  shard?: Shard;
  /** Only in the journal of an extension: how many of the runs it leaves out, because the folder has them. */
  kept?: number;
  complete: boolean;
  /** Empty until every table is on disk. Filled but not complete, or *sealed*, means that only renaming is left. */
  sha256: Record<string, string>;
  /** From format 2. It stands apart because programs take every name in `sha256` for a table. */
  sumsSha256?: string;
  /** Only while an extension's files are renamed: the old experiment's, which they may overwrite. */
  replaces?: string[];
}

const storedManifest = z.strictObject({
  format: z.int(),
  version: z.string(),
  config: storedExperiment,
  runs: z.int().positive(),
  shard: z.strictObject({ index: z.int().positive(), count: z.int().positive() }).optional(),
  kept: z.int().nonnegative().optional(),
  complete: z.boolean(),
  sha256: z.record(z.string(), z.string()),
  sumsSha256: z.string().optional(),
  replaces: z.array(z.string()).optional(),
});

export function newManifest({ experiment, runs }: Plan, shard?: Shard, kept?: number): Manifest {
  return { format: FORMAT, version: VERSION, config: experiment, runs, shard, kept, complete: false, sha256: {} };
}

export async function writeManifest(folder: string, manifest: Manifest): Promise<void> {
  await replaceFile(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Gives nothing if there is no manifest, and throws a `DamageError` if what is there is not one of ours. */
export async function readManifest(folder: string): Promise<Manifest | undefined> {
  const path = join(folder, MANIFEST);
  const bytes = await ifPresent(Deno.readFile(path));
  if (!bytes) return undefined;
  const manifest = parseManifest(new TextDecoder().decode(bytes), path);
  if (!manifest) throw new DamageError(`${path} is damaged, or is not lifesweep's`);
  return manifest;
}

/** Gives nothing for text that does not even look like a manifest, such as a config. */
export function parseManifest(text: string, path: string): Manifest | undefined {
  const stored = jsonOrNothing(text);
  if (typeof stored?.format !== "number" || !stored.config) return undefined;
  if (stored.format !== 1 && stored.format !== FORMAT) {
    throw new InputError(`${path} has format ${stored.format}, and this lifesweep reads up to ${FORMAT}: upgrade it`);
  }
  const { data: manifest, error } = storedManifest.safeParse(stored);
  const unknown = error?.issues.flatMap((issue) => issue.code === "unrecognized_keys" ? issue.keys : []) ?? [];
  const keys = unknown.map(quoted).join(", ");
  if (keys) throw new InputError(`${path} has ${keys}, which this lifesweep does not know: upgrade it`);
  const unmade = manifest ? new Plan(manifest.config).runs - manifest.runs : -1;
  if (!manifest || unmade < 0 || unmade > 0 && !manifest.config.precision) throw new DamageError(`${path} is damaged`);
  return manifest;
}

function jsonOrNothing(text: string): Partial<Manifest> | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The tables and tallies that the folder holds once it is complete. */
export function filesOf({ config, format }: Manifest): string[] {
  return [...new Layout(config).names, ...format > 1 ? [FINAL_TALLIES] : []];
}

export function checksumIn({ sha256, sumsSha256 }: Manifest, name: string): string | undefined {
  return name === FINAL_TALLIES ? sumsSha256 : sha256[name];
}
