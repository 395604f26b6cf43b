import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import project from "../../deno.json" with { type: "json" };
import { Problems } from "../config/input.ts";
import { type Experiment, KEYS } from "../config/keys.ts";
import { readConfig } from "../config/read.ts";
import { inputOfStored, type StoredConfig, storedConfig } from "../config/stored_config.ts";
import { isFolder } from "../config/user_files.ts";
import { DamageError, InputError } from "../messages/problems.ts";
import { quoted } from "../messages/wording.ts";
import { Plan } from "../plan/plan.ts";
import type { Shard } from "../plan/shards.ts";
import { CENSUS_FOLDER, columnNames, storedName, TABLES, tablesOf } from "../tables/layout.ts";
import { jsonOrNothing, replaceFile } from "./files.ts";
import { FORMAT, MANIFEST, SUMS } from "./names.ts";
import { manifestAsToday } from "./older/view.ts";

export const VERSION: string = project.version;

const whole = v.pipe(v.number(), v.safeInteger());
const positive = v.pipe(whole, v.minValue(1));
const size = { width: positive, height: positive };
const patternShape = v.strictObject({
  name: v.string(),
  ...size,
  cells: v.pipe(v.string(), v.regex(/^[\dbo$]*$/)),
  anchor: v.optional(v.strictObject({ ...size, row: whole, col: whole })),
});

const manifestShape = v.strictObject({
  format: whole,
  version: v.string(),
  config: v.looseObject({ pattern: v.optional(v.array(patternShape)) }),
  /** The runs of the plan, or with `precision` those that were made once it is complete. */
  runs: positive,
  /** Only in a shard's folder, which is never complete. */
  shard: v.optional(v.strictObject({ index: positive, count: positive })),
  /** Only in an extension or a part: how many runs it leaves out, because a complete folder has them. */
  kept: v.optional(v.pipe(whole, v.minValue(0))),
  /** Only there too, when folders are pooled: a checksum of which runs those are. */
  pooled: v.optional(v.string()),
  /** Only in an extension: whether it was asked to fill in standard errors. */
  fillsErrors: v.optional(v.literal(true)),
  complete: v.boolean(),
  /** How many conditions hold runs whose squares were not added up, so that their `se_population` is empty. */
  conditionsWithoutErrors: v.optional(positive),
  /** Each table's columns, and the checksum of each file that has its final name. */
  columns: v.record(v.string(), v.array(v.string())),
  sha256: v.record(v.string(), v.string()),
});

export type Manifest = Omit<v.InferOutput<typeof manifestShape>, "config"> & { config: Experiment };

export function newManifest({ experiment: config, runs }: Plan, shard?: Shard, kept?: number): Manifest {
  const columns = columnsByTable(config);
  return { format: FORMAT, version: VERSION, config, runs, shard, kept, complete: false, columns, sha256: {} };
}

export function columnsByTable(experiment: Experiment): Manifest["columns"] {
  return Object.fromEntries(
    tablesOf(experiment).map((table) => [storedName(table, experiment), columnNames(table, experiment)]),
  );
}

/** Whether it is of files that this release would write alike. */
export function isUpToDate(manifest: Manifest): boolean {
  return manifest.format === FORMAT && isDeepStrictEqual(manifest.columns, columnsByTable(manifest.config));
}

/** An unfinished manifest lists tables only while they are being moved in, or removed. */
export function isReplacingTables({ complete, sha256 }: Manifest): boolean {
  return !complete && Object.keys(sha256).length > 0;
}

export async function writeManifest(path: string, manifest: Manifest): Promise<void> {
  await writeAsStored(path, { ...manifest, config: storedConfig(manifest.config) });
}

async function writeAsStored(path: string, stored: object): Promise<void> {
  await replaceFile(path, `${JSON.stringify(stored, null, 2)}\n`);
}

/** Changes a folder's manifest as it is stored, and leaves its other keys alone. */
export async function amendManifest(folder: string, change: (stored: Manifest) => object): Promise<void> {
  const path = join(folder, MANIFEST);
  const stored = jsonOrNothing<Manifest>(readText(path))!;
  await writeAsStored(path, { ...stored, ...change(stored) });
}

/** Gives nothing if there is no manifest, and throws a `DamageError` if what is there is not one of ours. */
export function readManifest(folder: string, name = MANIFEST): Manifest | undefined {
  const path = join(folder, name);
  let text: string;
  try {
    text = isFolder(path) ? "" : readText(path);
  } catch (error) {
    // Asking first would not help, since a shard that starts afresh may remove its manifest at any time.
    if (existsSync(path) && !(error instanceof Deno.errors.NotFound)) throw error;
    return undefined;
  }
  const manifest = parseManifest(text, path);
  if (!manifest) throw new DamageError(`${path} is damaged, or is not lifesweep's`);
  return manifest;
}

/** Gives nothing for text that does not even look like a manifest, such as a config. */
export function parseManifest(text: string, path: string): Manifest | undefined {
  const stored = jsonOrNothing<Manifest>(text);
  if (typeof stored?.format !== "number" || !stored.config) return undefined;
  const { success, output, issues = [] } = v.safeParse(manifestShape, manifestAsToday(stored, path));
  const data = success ? output : undefined;
  // A strict object expects any other key to be "never".
  const unknown = [
    ...issues.filter(({ expected }) => expected === "never").map(({ input }) => String(input)),
    ...Object.keys(data?.config ?? {}).filter((name) => !Object.hasOwn(KEYS, name)),
  ].map(quoted).join(", ");
  if (unknown) throw new InputError(`${path} has ${unknown}, which this lifesweep does not know: upgrade it`);
  const config = data && checkedExperiment(data.config as StoredConfig);
  if (!config || !fitsPlan(data.runs, new Plan(config))) throw new DamageError(`${path} is damaged`);
  return { ...data, config };
}

function fitsPlan(runs: number, plan: Plan): boolean {
  return plan.stopping ? runs <= plan.runs : runs === plan.runs;
}

/** A stored experiment has every value in its one spelling, so reading it as a config must give it back. */
function checkedExperiment(stored: StoredConfig): Experiment | undefined {
  const experiment = new Problems().attempt(undefined, () => readConfig([inputOfStored(stored)]))?.experiment;
  if (!experiment) return undefined;
  // Seeds have several spellings, and are checked by the count of runs.
  return isDeepStrictEqual(storedConfig({ ...experiment, seeds: undefined }), { ...stored, seeds: undefined })
    ? experiment
    : undefined;
}

function readText(path: string): string {
  return new TextDecoder().decode(Deno.readFileSync(path));
}

/** The files of a complete folder that lifesweep writes today. */
export function filesOf(experiment: Experiment): string[] {
  return [...tablesOf(experiment).map((table) => storedName(table, experiment)), SUMS];
}

/** The files that have their final names, and so are lifesweep's own. */
export function storedFiles({ config, sha256 }: Manifest): string[] {
  // While tables move in, it lists those of the experiment before. No other name is trusted: it might be any path.
  const known = new Set([...filesOf(config), ...TABLES.map(({ file }) => file), CENSUS_FOLDER]);
  return [...known].filter((name) => name in sha256);
}
