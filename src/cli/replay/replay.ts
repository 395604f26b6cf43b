import { explainCodes } from "../../analysis/objects.ts";
import { flagOf } from "../../config/keys.ts";
import { NO_ACTIVITY_ON_THE_PLANE } from "../../config/read.ts";
import { NO_OBJECTS_WITH_NOISE } from "../../config/stop_rules.ts";
import { wholeNumber } from "../../config/values.ts";
import { endingUnderRepeat, simulateRun } from "../../engine/engine.ts";
import { formatSize } from "../../life/board.ts";
import { isBounded } from "../../life/boundaries.ts";
import { describeEnding, explainEnding } from "../../life/outcomes.ts";
import type { Run } from "../../life/run.ts";
import { birthsAndDeaths } from "../../life/series.ts";
import { shellLine } from "../../messages/commands.ts";
import { InputError, locating } from "../../messages/problems.ts";
import { describePatterns } from "../../plan/describe.ts";
import { runIdWith } from "../../plan/find_run.ts";
import { Plan } from "../../plan/plan.ts";
import { replayArguments } from "../../plan/replay_words.ts";
import { type RunSettings, singleRun } from "../../plan/single_run.ts";
import { requireResults } from "../../store/folder.ts";
import { csvText } from "../../tables/csv.ts";
import { nameOfObject } from "../../tables/objects.ts";
import { UNKNOWN } from "../../tables/tally.ts";
import type { Generation, GenerationRange } from "../generations.ts";
import { note, print, warn } from "../terminal/output.ts";
import { printCells, printList, printRle } from "./boards.ts";
import { watchRun } from "./watch.ts";

const ROWS_AT_ONCE = 10_000;

export interface ReplayOptions extends RunSettings {
  rle?: boolean;
  cells?: boolean;
  at?: Generation | GenerationRange[];
  watch?: boolean;
  gif?: string;
  fps?: string;
  force?: boolean;
  quiet?: boolean;
}

export async function replay(folder?: string, runId?: string, options: ReplayOptions = {}): Promise<void> {
  const { rle, cells, at = 0, watch, objects, activity, gif, fps, force, quiet, ...settings } = options;
  refuseContradictions(options);
  const run = folder === undefined
    ? runFromFlags({ ...settings, objects, activity }, quiet)
    : runFromFolder(folder, runId, settings, quiet);
  if (activity && !isBounded(run.condition)) throw new InputError(NO_ACTIVITY_ON_THE_PLANE);
  if (objects && run.condition.noise > 0) throw new InputError(NO_OBJECTS_WITH_NOISE);
  if (watch) await watchRun(run);
  else if (gif) await (await import("./animate.ts")).animate(run, gif, { fps, force });
  else if (objects) printObjects(run);
  else if (typeof at === "object") printList(run, at);
  else if (rle) printRle(run, at);
  else if (cells) printCells(run, at);
  else printCensus({ ...run, countsActivity: activity });
}

function refuseContradictions(options: ReplayOptions): void {
  const [first, second] = (["rle", "cells", "watch", "objects", "activity", "gif"] as const).filter((name) =>
    options[name]
  );
  if (second) throw new InputError(`--${first} cannot be used with --${second}: give only one`);
  if (typeof options.at === "object" && first !== "cells") {
    throw new InputError(
      `a list or a range of generations is printed only as cells: ${
        first ? `in place of --${first}, ` : ""
      }add --cells`,
    );
  }
  if (options.at !== undefined && first !== "rle" && first !== "cells") {
    throw new InputError("--at picks a board to print: add --rle or --cells");
  }
  const ofGif = (["fps", "force"] as const).find((name) => options[name] !== undefined);
  if (ofGif && first !== "gif") throw new InputError(`--${ofGif} is for an animation: add --gif FILE`);
}

function runFromFlags(settings: RunSettings, isQuiet = false): Run {
  const { run, warnings } = singleRun(settings, true);
  if (settings.seed === undefined && settings.pattern === undefined) {
    throw new InputError("say which run to replay: a results folder and a run_id, or --seed N, or --pattern FILE");
  }
  warnings.forEach(warn);
  const { pattern, boundary } = run.condition;
  if (pattern && !isQuiet) note(describePatterns([pattern], [formatSize(run.condition)], [boundary]));
  return run;
}

function runFromFolder(folder: string, runId: string | undefined, settings: RunSettings, isQuiet = false): Run {
  const [extra] = Object.keys(settings);
  if (extra && runId !== undefined) {
    throw new InputError(`a run_id decides the whole run: leave out ${flagOf(extra)}, or the run_id`);
  }
  const plan = new Plan(requireResults(folder).config);
  if (!extra && runId === undefined) {
    throw new InputError(
      `say which run of ${folder} to replay: a run_id from 1 to ${plan.runs}, or its values as flags`,
    );
  }
  const number = runId === undefined
    ? locating(folder, () => runIdWith(plan, settings))
    : wholeNumber(1, plan.runs).parse(runId, `a run_id of ${folder}`);
  const { condition, seed } = plan.run(number);
  const values = replayArguments(plan, number, folder).slice(condition.pattern ? 1 : 0);
  if (!isQuiet && !extra) note(`Run ${number} of ${folder} is: ${shellLine(values)}`);
  return { condition, seed };
}

function printCensus(run: Run): void {
  const result = simulateRun(run);
  const changes = result.activities && birthsAndDeaths(result);
  const rowOf = (generation: number): string => {
    const start = `${generation},${result.populations[generation]}`;
    if (!changes) return `${start}\n`;
    return generation === 0 ? `${start},,\n` : `${start},${changes.births[generation]},${changes.deaths[generation]}\n`;
  };
  print(`generation,population${changes ? ",births,deaths" : ""}\n`);
  for (let first = 0; first <= result.generations; first += ROWS_AT_ONCE) {
    const length = Math.min(ROWS_AT_ONCE, result.generations + 1 - first);
    print(Array.from({ length }, (_, index) => rowOf(first + index)).join(""));
  }
  note(explainEnding(result, run.condition));
}

function printObjects(run: Run): void {
  const result = simulateRun({ ...run, countsObjects: true });
  const counts = Object.entries(result.objects ?? { [UNKNOWN]: "" });
  print("apgcode,name,count\n");
  print(counts.map(([apgcode, count]) => `${apgcode},${csvText(nameOfObject(apgcode))},${count}\n`).join(""));
  note(describeEnding(result, run.condition));
  const settled = endingUnderRepeat(run).lifespan ?? 0;
  if (settled > result.generations) {
    note(`The objects were counted later, once it had settled at generation ${settled}.`);
  }
  explainCodes(counts.map(([apgcode]) => apgcode)).forEach((meaning) => note(meaning));
}
