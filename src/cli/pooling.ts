// `merge A B --out D`: one folder from several that differ in one swept key.
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type Experiment,
  flagOf,
  hasNoise,
  hasRandomness,
  type KeyName,
  keyNamed,
  RANDOM_KEYS,
} from "../config/keys.ts";
import { readConfig } from "../config/read.ts";
import { inputOfExperiment } from "../config/stored_config.ts";
import { asArgument, type CommandWords, withFlags } from "../messages/commands.ts";
import { ChangedError, InputError, offering } from "../messages/problems.ts";
import { inProse, listed } from "../messages/wording.ts";
import { describeKeys } from "../plan/describe.ts";
import { Plan } from "../plan/plan.ts";
import { describeShared, isFullGrid, keysThatDiffer, pooled, valuesAsFlag, valuesOf } from "../plan/pooling.ts";
import { inspect, lockFolder, requireComplete } from "../store/folder.ts";
import { storedFiles } from "../store/manifest.ts";
import { EXTENSION, MANIFEST } from "../store/names.ts";
import { runsCheckpointedIn } from "../store/opening/pending_part.ts";
import { refuseOtherExperiment } from "../store/opening/refusals.ts";
import { openResults } from "../store/reading/results.ts";
import { whileReading } from "../store/reading/while_reading.ts";
import { removeSubfolder, removeUnfinished } from "../store/removal.ts";
import { describeDiscarded } from "../store/writing/part.ts";
import { typedCommand } from "./invocation.ts";
import { runToTheEnd } from "./run/run.ts";
import { readWorkers } from "./run/workers.ts";
import { note, warn } from "./terminal/output.ts";

export interface MergeFlags {
  out?: string;
  extend?: boolean;
  workers?: string;
}

const SOME_FOLDER = "results/pooled";

export async function poolFolders(folders: string[], flags: MergeFlags): Promise<void> {
  const { out } = flags;
  const begun = (): string[] =>
    out ? [out, join(out, EXTENSION)].filter((home) => inspect(home).state === "working") : [];
  const begunBefore = begun();
  try {
    await whileReading(folders, () => pool(folders, flags));
  } catch (error) {
    // The same command will ask for other seeds next time, and would be refused by what this one has begun.
    if (error instanceof ChangedError) {
      for (const home of begun()) if (!begunBefore.includes(home)) await abandon(out!, home);
    }
    throw error;
  }
}

async function abandon(root: string, home: string): Promise<void> {
  using _lock = await lockFolder(root);
  const runs = runsCheckpointedIn(home);
  if (runs > 0) warn(describeDiscarded(home, runs));
  if (home !== root) return await removeSubfolder(home);
  await removeUnfinished(root);
  await Deno.remove(join(root, MANIFEST));
}

async function pool(folders: string[], { out, extend = false, workers }: MergeFlags): Promise<void> {
  // Each is read once, for a hunt may save between two readings.
  const manifests = folders.map((folder) => requireComplete(folder));
  const all = manifests.map(({ config }) => config);
  const key = keyToPoolBy(folders, all, out ?? SOME_FOLDER);
  if (!out) {
    throw offering(
      new InputError("name a new folder for the pooled runs:"),
      withFlags(typedCommand(), ["--out", SOME_FOLDER]),
    );
  }
  if (existsSync(out) && folders.some((folder) => Deno.realPathSync(folder) === Deno.realPathSync(out))) {
    throw new InputError(`${out} is one of the folders to pool, and those are never changed: name a new one`);
  }

  const contents = inspect(out);
  const { description } = contents.manifest?.config ?? all[0];
  const { experiment } = readConfig([inputOfExperiment({ ...pooled(all, key), description })]);
  const checked = await Array.fromAsync(folders, async (folder, at) => {
    const results = await openResults(folder, manifests[at]);
    return { results, files: storedFiles(results.manifest) };
  });
  const request = {
    root: out,
    plan: new Plan(experiment),
    force: false,
    extend,
    pooled: checked,
    command: typedCommand(),
  };
  if (!extend) refuseOtherExperiment(out, contents, request, "name another folder with --out");
  noteOverlaps(folders, all, key);
  await runToTheEnd({ request, workers: readWorkers(workers) }, { report: true });
}

function keyToPoolBy(folders: string[], all: Experiment[], out: string): KeyName {
  if (all.some(({ precision }) => precision)) {
    throw new InputError("folders with precision cannot be pooled: extend one of them");
  }
  const keys = keysThatDiffer(all);
  if (keys.length === 0) throw new InputError("these folders hold the same experiment, so there is nothing to pool");
  const areSwept = keys.every((key) => keyNamed(key).sweeps);
  if (areSwept && keys.length === 1) return keys[0];
  if (areSwept && isFullGrid(all, keys)) {
    const refusal = `these folders differ in ${inProse(keys)}, and pooling takes one key at a time.`;
    const members = folders.map((folder, at) => ({ folder, experiment: all[at] }));
    throw offering(new InputError(`${refusal} Pool them in stages:`), ...stages(members, keys, out));
  }
  const each = folders.map((folder, at) => `${folder} has ${describeKeys(all[at], keys)}`);
  const refusal = listed(
    `folders to pool must differ in just one swept key, and these differ in ${inProse(keys)}`,
    each,
  );
  const random = RANDOM_KEYS.filter((key) => keys.includes(key));
  if (random.length === 0) throw new InputError(refusal);
  // Noise allows the fewest other keys, so a folder that has it allows any values of these two.
  const model = folders[all.some(hasNoise) ? all.findIndex(hasNoise) : all.findIndex(hasRandomness)];
  const flags = random.flatMap((key) => [flagOf(key), valuesAsFlag(pooled(all, key), key)]);
  throw offering(
    new InputError(`${refusal}\nTo simulate all their values of ${inProse(random)} under the other keys of ${model}:`),
    ["run", asArgument(model), ...flags, "--out", asArgument(out)],
  );
}

/** The commands that pool a full grid: first the folders that share the first key's values, and then those pools. */
function stages(
  members: { folder: string; experiment: Experiment }[],
  [key, ...others]: KeyName[],
  out: string,
): CommandWords[] {
  const groups = [...Map.groupBy(members, ({ experiment }) => valuesOf(experiment, key)).values()];
  const isLastKey = others.length === 0;
  const inputs = isLastKey ? members.map(({ folder }) => folder) : groups.map((_, at) => `${out}_${at + 1}`);
  const earlier = isLastKey ? [] : groups.flatMap((group, at) => stages(group, others, inputs[at]));
  return [...earlier, ["merge", ...inputs.map(asArgument), "--out", asArgument(out)]];
}

function noteOverlaps(folders: string[], all: Experiment[], key: KeyName): void {
  for (const [at, folder] of folders.entries()) {
    for (const [earlier, other] of folders.slice(0, at).entries()) {
      const shared = describeShared(all[earlier], all[at], key);
      if (shared) note(`${other} and ${folder} overlap in ${key} ${shared}. Those runs count once.`);
    }
  }
}
