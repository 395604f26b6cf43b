// A command that was given several folders. Results are pooled by extending one folder, so this says how.
import { type AxisName, type Experiment, flagOf, KEY_NAMES, type KeyName, keyNamed } from "../config/keys.ts";
import { asArgument } from "../config/user_files.ts";
import { InputError, offering } from "../messages/problems.ts";
import { inProse, listed } from "../messages/wording.ts";
import { describeKeys } from "../plan/describe.ts";
import { differences } from "../plan/overlap.ts";
import { labelsOnAxis } from "../plan/plan.ts";
import { countSeeds, eachSeed, seedsAsFlag } from "../plan/seeds.ts";
import { requireResults } from "../store/folder.ts";

/** Past this, a list of seeds is too long to work out or to type. */
const MAX_POOLED_SEEDS = 10_000_000;
const LONGEST_VALUE = 2000;

export function refuseSeveralFolders(command: string, folders: string[]): never {
  const held = folders.map((folder) => requireResults(folder).config);
  const keys = KEY_NAMES.filter((name) => held.some((config) => differences(held[0], config).includes(name)));
  const refusal = `${command} takes one folder`;
  if (keys.length === 0) throw new InputError(`${refusal}, and these hold the same experiment: name any one of them`);

  const flags = keys.length === 1 ? flagsForAll(keys[0], held) : undefined;
  if (flags) {
    const advice = `These differ only in ${keys[0]}, so ${folders[0]} can be extended to hold all their runs:`;
    throw offering(new InputError(`${refusal}. ${advice}`), ["run", asArgument(folders[0]), ...flags, "--extend"]);
  }
  const each = folders.map((folder, index) => `${folder} has ${describeKeys(held[index], keys)}`);
  throw new InputError(listed(`${refusal}, and these cannot be pooled, for they differ in ${inProse(keys)}`, each));
}

/** The flags that give a key the values of all these experiments, if it sweeps. */
function flagsForAll(name: KeyName, held: Experiment[]): string[] | undefined {
  if (!keyNamed(name).sweeps) return undefined;
  if (name === "pattern") return undefined;
  const value = name === "seeds" ? pooledSeeds(held) : pooledValues(name as AxisName, held);
  return value && value.length <= LONGEST_VALUE ? [flagOf(name), value] : undefined;
}

function pooledValues(name: AxisName, held: Experiment[]): string {
  const values = [...new Set(held.flatMap((config) => labelsOnAxis(name, config)))];
  // 0,1 would be refused as a decimal comma.
  return values.map((value) => name === "density" && !value.includes(".") ? `${value}.0` : value).join(",");
}

/** With `precision` the first folder's seeds must stay the first. */
function pooledSeeds(held: Experiment[]): string | undefined {
  if (held.reduce((sum, { seeds }) => sum + countSeeds(seeds!), 0) > MAX_POOLED_SEEDS) return undefined;
  const seeds = [...new Set(held.flatMap(({ seeds }) => [...eachSeed(seeds!)]))];
  return seedsAsFlag(held[0].precision ? seeds : seeds.sort((a, b) => a - b));
}
