// Reads `--for`, and works out which seeds a hunt may reach in its folder.
import { join } from "node:path";
import { MAX_OBJECT_ROWS, MAX_RUNS, MAX_RUNS_KEPT } from "../../config/limits.ts";
import { describeSeeds, seedsAsFlag } from "../../config/seed_words.ts";
import {
  countSeeds,
  highestOf,
  isAscending,
  type SeedRange,
  seedRange,
  type Seeds,
  sliceOfSeeds,
  withMoreSeeds,
} from "../../config/seeds.ts";
import { sum } from "../../life/arithmetic.ts";
import { MAX_SEED } from "../../life/board.ts";
import { asArgument, type CommandWords, folderBeside, withFlags } from "../../messages/commands.ts";
import { InputError, offering } from "../../messages/problems.ts";
import { inProse, quoted, withCommas } from "../../messages/wording.ts";
import { differences } from "../../plan/overlap.ts";
import { Plan } from "../../plan/plan.ts";
import { SeedList } from "../../plan/seed_list.ts";
import { isPlainFile } from "../../store/files.ts";
import { inspect } from "../../store/folder.ts";
import { refuseOtherExtension, WAYS_OUT } from "../../store/opening/refusals.ts";
import type { RunRequest } from "../../store/opening/request.ts";
import { piecesOf, wholeFile } from "../../store/reading/run_rows.ts";
import { linesIn } from "../../tables/csv.ts";
import { OBJECT_SUMMARY } from "../../tables/objects.ts";

const SECONDS_IN: Record<string, number> = { s: 1, m: 60, h: 3600 };

export interface TimeLimit {
  typed: string;
  milliseconds: number;
  /** Whether `--seeds` was typed beside it. The hunt then goes no further than those. */
  hasLastSeed: boolean;
}

/** What `--for` puts in place of a config's keys. */
export const KEYS_OF_A_HUNT = { keep: "notable", census: "none" };

export function readTimeLimit(
  typed: string,
  { plan: { experiment }, shard }: RunRequest,
  hasLastSeed: boolean,
): TimeLimit {
  const [, amount, unit] = /^\s*(\d*\.?\d+)\s*([smh])\s*$/i.exec(typed) ?? [];
  if (!(Number(amount) > 0)) throw new InputError(`--for takes a time such as 30s, 2m or 8h, got ${quoted(typed)}`);
  const conflict = experiment.pattern ? "patterns" : experiment.precision ? "precision" : shard && "--shard";
  if (conflict) {
    throw new InputError(
      `--for adds seeds to every condition until the time is up, so it cannot be used with ${conflict}`,
    );
  }
  if (experiment.keep === "all") {
    throw new InputError(
      "--for keeps only the notable runs, so it cannot be used with --keep all: extend the folder with that afterwards",
    );
  }
  const seeds = experiment.seeds!;
  const isTypedList = hasLastSeed && seeds.length > 1 && seeds.some(({ from, to }) => from === to);
  if (isTypedList || !isAscending(seeds) || seeds.at(-1)!.step > 1) {
    throw new InputError(
      "--for counts seeds up one by one, so they must be a range such as 1..1000, or several in order",
    );
  }
  return { typed, milliseconds: 1000 * Number(amount) * SECONDS_IN[unit.toLowerCase()], hasLastSeed };
}

/** The seeds that the folder has for this hunt to go on from. It refuses a folder that holds anything else. */
export function seedsHeld(request: RunRequest): Seeds {
  const { root, plan, force } = request;
  const { state, manifest } = inspect(root);
  if (force || !manifest) return [];
  const { config } = manifest;
  const others = differences(config, plan.experiment).filter((key) => key !== "seeds" && !(key in KEYS_OF_A_HUNT));
  if (others.length > 0) {
    throw new InputError(`${root} differs in ${inProse(others)}, and --for can only add seeds: ${WAYS_OUT}`);
  }
  if (config.keep === "all") throw refusalOfEveryRow(request, config.seeds!);
  if (state !== "complete") return [];
  refuseOtherExtension({ ...request, plan: new Plan(config) });
  if (countObjectRows(root) >= MAX_OBJECT_ROWS) throw tooManyKinds(request, config.seeds!);
  return config.seeds!;
}

function countObjectRows(root: string): number {
  const path = join(root, OBJECT_SUMMARY.file);
  const lines = isPlainFile(path) ? piecesOf(wholeFile(path)).map((piece) => linesIn(piece).length) : [];
  return sum(lines) - 1;
}

export function tooManyKinds(request: RunRequest, seeds: Seeds): Error {
  const message = `${join(request.root, OBJECT_SUMMARY.file)} has reached ${withCommas(MAX_OBJECT_ROWS)} rows, which ` +
    "is the limit for a hunt, since it has them all in memory. To go on from the next seed, in a new folder:";
  return offering(new InputError(message), huntAfter(request, seeds, `from-${highestOf(seeds) + 1}`));
}

/** The user's command, for a new folder and every seed after these. */
function huntAfter({ root, plan, command }: RunRequest, seeds: Seeds, word: string): CommandWords {
  const next = highestOf(seeds) + 1;
  const onward = seedRange(next, Math.min(Math.floor(MAX_RUNS / plan.conditions), MAX_SEED - next + 1));
  return withFlags(command, ["--seeds", seedsAsFlag([onward])], ["--out", folderBeside(root, word)]);
}

function refusalOfEveryRow(request: RunRequest, seeds: Seeds): Error {
  const { root, plan } = request;
  const twice = withMoreSeeds(seeds, Math.min(2 * countSeeds(seeds), Math.floor(MAX_RUNS_KEPT / plan.conditions)));
  const message = `${root} has a row for every run, and --for keeps only the notable ones.\n` +
    "Extend it by a number of seeds, or start a new hunt from the next seed:";
  return offering(
    new InputError(message),
    ["run", asArgument(root), "--seeds", seedsAsFlag(twice), "--extend"],
    huntAfter(request, seeds, "hunt"),
  );
}

/** The plan of the seeds that are held, and then of every one that may follow them. */
export function furthestPlan({ root, plan }: RunRequest, { hasLastSeed }: TimeLimit, held: Seeds): Plan {
  const { experiment, seedList, conditions } = plan;
  const asked = seedList.ranges;
  const wanted = hasLastSeed ? asked : asked.with(-1, { ...asked.at(-1)!, to: MAX_SEED });
  const next = held.length > 0 ? highestOf(held) + 1 : 0;
  const first = seedList.at(0);
  if (first < next && new SeedList(held).indexOf(first) === undefined) {
    const has = `${root} has seeds ${describeSeeds(held)} without seed ${first}`;
    const refusal = `--for only adds seeds after the last, and ${has}.`;
    throw new InputError(`${refusal}\nUse --out for another folder, or --seeds that start at ${next} or later.`);
  }
  const onward = wanted.filter(({ to }) => to >= next).map((range) => ({ ...range, from: firstFrom(next, range) }));
  return new Plan({ ...experiment, seeds: sliceOfSeeds([...held, ...onward], 0, Math.floor(MAX_RUNS / conditions)) });
}

/** The first seed of a range that is at least `seed`. */
function firstFrom(seed: number, { from, step }: SeedRange): number {
  return from + Math.max(0, Math.ceil((seed - from) / step)) * step;
}
