// `run --for`: a plain experiment, extended by one stretch of seeds after another until the time is up. After any stop
// the folder is complete for all the seeds but the last stretch.
import { join } from "node:path";
import { mostRunsFor } from "../../config/experiment_size.ts";
import { countSeeds, describeSeeds, evenSeeds, seedAt, type Seeds } from "../../config/seeds.ts";
import { MAX_SEED } from "../../life/board.ts";
import { InputError } from "../../messages/problems.ts";
import { counted, quoted } from "../../messages/wording.ts";
import { isSameExperiment } from "../../plan/overlap.ts";
import { Plan } from "../../plan/plan.ts";
import { simulatePart } from "../../runner/simulate.ts";
import { assemble, type Assembled } from "../../store/assemble.ts";
import { beginPart } from "../../store/begin.ts";
import { inspect } from "../../store/folder.ts";
import { EXTENSION } from "../../store/names.ts";
import type { RunRequest } from "../../store/request.ts";
import { formatDuration, note } from "../terminal/output.ts";
import { Progress } from "../terminal/progress.ts";
import type { Session } from "./session.ts";

/** A stretch doubles the seeds, or takes a second, or so many times as long as writing the tables anew. */
const SHORT_STRETCH_MILLISECONDS = 1000;
const TIMES_THE_WRITING = 25;
/** A stretch that would fill less of the time than this is not worth copying the tables for. */
const SMALLEST_SHARE = 0.03;

export interface TimeLimit {
  milliseconds: number;
  /** The most seeds that the experiment may have. */
  mostSeeds: number;
}

/** `hasLastSeed` if `--seeds` was typed beside `--for`. */
export function readTimeLimit(typed: string, { plan, shard }: RunRequest, hasLastSeed: boolean): TimeLimit {
  const [, amount, unit] = /^\s*(\d*\.?\d+)\s*([smh])\s*$/i.exec(typed) ?? [];
  if (!(Number(amount) > 0)) throw new InputError(`--for takes a time such as 30s, 2m or 8h, got ${quoted(typed)}`);
  const { experiment, seedList, conditions } = plan;
  const conflict = experiment.pattern ? "patterns" : experiment.precision ? "precision" : shard && "--shard";
  if (conflict) {
    throw new InputError(
      `--for adds seeds to every condition until the time is up, so it cannot be used with ${conflict}`,
    );
  }
  if (!isConsecutive(seedList)) {
    throw new InputError("--for counts seeds up one by one, so they must be a range such as 1..1000");
  }
  const allowed = Math.min(Math.floor(mostRunsFor(experiment) / conditions), MAX_SEED - seedAt(seedList, 0) + 1);
  const seconds = Number(amount) * 60 ** "smh".indexOf(unit.toLowerCase());
  return { milliseconds: 1000 * seconds, mostSeeds: hasLastSeed ? plan.seeds : allowed };
}

function isConsecutive(seeds: Seeds): boolean {
  return Array.isArray(seeds) ? seeds.length === 1 : seeds.step === 1;
}

export function withSeeds(request: RunRequest, count: number): RunRequest {
  const { experiment, seedList } = request.plan;
  return { ...request, plan: new Plan({ ...experiment, seeds: evenSeeds(seedAt(seedList, 0), 1, count) }) };
}

/** The request that brings the folder to where new seeds can follow. It refuses a folder that holds anything else. */
export function firstStretch(
  request: RunRequest,
  { mostSeeds }: TimeLimit,
): { request: RunRequest; wasStopped: boolean } {
  const { state, manifest } = inspect(request.root);
  if (request.force || !manifest?.config.seeds) return { request: withSeeds(request, 1), wasStopped: false };
  const begun = state === "complete" ? inspect(join(request.root, EXTENSION)).manifest : manifest;
  const first = withSeeds(request, Math.min(countSeeds((begun ?? manifest).config.seeds ?? [0]), mostSeeds));
  const wasStopped = begun !== undefined && isSameExperiment(begun.config, first.plan.experiment);
  return { request: { ...first, extend: request.extend || wasStopped }, wasStopped };
}

/** In milliseconds: simulating one seed in the largest stretch so far, and writing the tables after the latest. */
interface Pace {
  largestStretch: number;
  forASeed: number;
  writing: number;
}

/** How many seeds to add to these. The pace includes the start-up, so early stretches err on the short side. */
export function nextStretch(seeds: number, pace: Pace, limit: TimeLimit, millisecondsLeft: number): number {
  const room = limit.mostSeeds - seeds;
  if (pace.largestStretch === 0) return Math.min(1, room);
  const forNewSeeds = millisecondsLeft - pace.writing;
  if (forNewSeeds < SMALLEST_SHARE * limit.milliseconds) return 0;
  // Writing the tables of a few seeds is nearly all fixed cost, and says little of writing many.
  const toWriteASeed = Math.min(pace.writing / seeds, pace.forASeed / 2);
  const fitting = forNewSeeds / (pace.forASeed + toWriteASeed);
  const worthwhile = Math.max(SHORT_STRETCH_MILLISECONDS, TIMES_THE_WRITING * pace.writing) / pace.forASeed;
  // What would be left for a last stretch joins this one, if it is not worth writing the tables for.
  const wanted = fitting < 2 * worthwhile ? fitting : Math.max(seeds, worthwhile);
  return Math.floor(Math.min(fitting, wanted, room));
}

export async function runForTime(
  typedRequest: RunRequest,
  limit: TimeLimit,
  session: Session,
): Promise<Assembled | undefined> {
  const started = performance.now();
  const elapsed = (): number => performance.now() - started;
  using progress = session.isQuiet ? undefined : new Progress("runs");
  const first = firstStretch(typedRequest, limit);
  let { request } = first;
  if (first.wasStopped && !session.isQuiet) {
    note(`Finishing the last stretch first, up to seed ${seedAt(request.plan.seedList, request.plan.seeds - 1)}.`);
  }

  let latest: Assembled | undefined;
  const pace = { largestStretch: 0, forASeed: 0, writing: 0 };
  for (;;) {
    using locks = new DisposableStack();
    const pending = await beginPart(request, locks, latest?.results);
    session.onBegun();
    if (pending) {
      const [before, kept] = [elapsed(), pending.extension?.kept ?? 0];
      let resumedAt = 0;
      const parts = await simulatePart(pending, session.pool, {
        signal: session.signal,
        onStart: (runs) => resumedAt = runs,
        onProgress: (runs) => progress?.update(kept + runs, undefined, Math.min(1, elapsed() / limit.milliseconds)),
      });
      const after = elapsed();
      const assembled = await assemble(request.root, request.plan, [parts], pending.extension);
      latest = { ...assembled, before: (latest ?? assembled).before };
      const seeds = (pending.workload.count - resumedAt) / request.plan.conditions;
      if (seeds > pace.largestStretch) {
        Object.assign(pace, { largestStretch: seeds, forASeed: (after - before) / seeds });
      }
      pace.writing = elapsed() - after;
    }
    const stretch = nextStretch(request.plan.seeds, pace, limit, limit.milliseconds - elapsed());
    if (stretch < 1) break;
    request = { ...withSeeds(typedRequest, request.plan.seeds + stretch), force: false, extend: true };
  }
  progress?.[Symbol.dispose]();
  const done = `${counted(request.plan.runs, "run")} of seeds ${describeSeeds(request.plan.seedList)}`;
  if (!session.isQuiet) note(`The folder has ${done}, after ${formatDuration(elapsed() / 1000)}.`);
  return latest;
}
