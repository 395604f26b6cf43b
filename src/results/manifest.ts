import { join } from "node:path";
import { z } from "zod";
import project from "../../deno.json" with { type: "json" };
import { type Experiment, limitPassed } from "../experiment/experiment.ts";
import { CENSUS_MODES, type KeyName, parseValue } from "../experiment/keys.ts";
import { Plan } from "../experiment/plan.ts";
import type { Shard } from "../experiment/shard.ts";
import { MAX_GENERATIONS } from "../experiment/values.ts";
import { MAX_SEED } from "../life/board.ts";
import { DamageError, InputError } from "../messages/errors.ts";
import { STOPS } from "../life/run.ts";
import { BOUNDARIES } from "../life/step.ts";
import { ifPresent, replaceFile } from "./disk.ts";
import { MANIFEST } from "./files.ts";

export const VERSION: string = project.version;
const FORMAT = 1;

export interface Manifest {
  format: number;
  version: string;
  config: Experiment;
  runs: number;
  /** Only in a shard's folder, which is never complete. */
  shard?: Shard;
  complete: boolean;
  /** Empty until every table is on disk. Filled but not complete means that only renaming is left. */
  sha256: Record<string, string>;
}

const listOf = <T extends z.ZodType>(item: T): z.ZodArray<T> => z.array(item).min(1);
const generations = z.int().min(1).max(MAX_GENERATIONS);
const seed = z.int().min(0).max(MAX_SEED);
const size = { width: z.int().positive(), height: z.int().positive() };
const valueOf = (key: KeyName): z.ZodString => z.string().refine((text) => parseValue(key, text));

const storedManifest: z.ZodType<Manifest> = z.object({
  format: z.literal(FORMAT),
  version: z.string(),
  config: z.object({
    description: z.string(),
    rule: listOf(valueOf("rule")),
    boundary: listOf(z.enum(BOUNDARIES)),
    size: listOf(valueOf("size")),
    density: listOf(z.number().min(0).max(1)).optional(),
    pattern: listOf(z.object({
      name: z.string(),
      path: z.string(),
      ...size,
      cells: z.string(),
      anchor: z.object({ ...size, row: z.int(), col: z.int() }).optional(),
    })).optional(),
    stop: listOf(z.enum(STOPS)),
    window: listOf(generations),
    seeds: listOf(seed).or(z.object({ from: seed, to: seed, step: seed.min(1) })).optional(),
    maxGenerations: generations,
    census: z.enum(CENSUS_MODES),
    censusEvery: generations,
  }),
  runs: z.int().positive(),
  shard: z.object({ index: z.int().positive(), count: z.int().positive() }).optional(),
  complete: z.boolean(),
  sha256: z.record(z.string(), z.string()),
});

export function newManifest({ experiment, runs }: Plan, shard?: Shard): Manifest {
  return { format: FORMAT, version: VERSION, config: experiment, runs, shard, complete: false, sha256: {} };
}

export async function writeManifest(folder: string, manifest: Manifest): Promise<void> {
  await replaceFile(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Gives nothing if there is no manifest, and throws a `DamageError` if what is there is not one of ours. */
export async function readManifest(folder: string): Promise<Manifest | undefined> {
  const path = join(folder, MANIFEST);
  const bytes = await ifPresent(Deno.readFile(path));
  if (!bytes) return undefined;
  let format: unknown;
  try {
    const stored: Partial<Manifest> = JSON.parse(new TextDecoder().decode(bytes));
    format = stored.format;
    const manifest = storedManifest.parse(stored);
    const { config } = manifest;
    const plan = new Plan(config);
    const tooLarge = limitPassed(BigInt(plan.conditions), BigInt(plan.seeds), config.census);
    if (plan.runs === manifest.runs && !tooLarge) return manifest;
  } catch {
    // Whichever step failed, the answer is the same.
  }
  if (typeof format === "number" && format > FORMAT) {
    throw new InputError(`${path} has format ${format}, and this lifesweep reads format ${FORMAT}: upgrade it`);
  }
  throw new DamageError(`${path} is damaged, or is not lifesweep's`);
}

export function isSealed({ sha256 }: Manifest): boolean {
  return Object.keys(sha256).length > 0;
}
