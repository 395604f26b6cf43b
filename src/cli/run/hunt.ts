// `run --for`: one seed of each condition as a plain sweep, and then more for as long as the time allows.
//
// All its plans are the same but for their seeds, and each starts with the one above it:
//
//   opening    the seeds that the folder holds, or else the first one
//   reached    those that have been run, which the folder ends with
//   furthest   every seed that the hunt may reach, made from the config's and the folder's
import { MAX_RUNS } from "../../config/limits.ts";
import { describeSeeds } from "../../config/seed_words.ts";
import { countSeeds, highestOf, sliceOfSeeds } from "../../config/seeds.ts";
import { MAX_SEED } from "../../life/board.ts";
import { asArgument } from "../../messages/commands.ts";
import { counted } from "../../messages/wording.ts";
import { type Plan, withFirstSeeds } from "../../plan/plan.ts";
import { hunt } from "../../runner/hunt.ts";
import { FirstSeed } from "../../store/assembling/first_seed.ts";
import { HuntTallies } from "../../store/assembling/hunt_tallies.ts";
import { recover } from "../../store/assembling/publish.ts";
import type { Assembled } from "../../store/assembling/staging.ts";
import { requireComplete } from "../../store/folder.ts";
import { isUpToDate } from "../../store/manifest.ts";
import { beginWithoutTables } from "../../store/opening/begin.ts";
import { runsCheckpointedIn } from "../../store/opening/pending_part.ts";
import type { RunRequest } from "../../store/opening/request.ts";
import { openResults, type Results } from "../../store/reading/results.ts";
import { describeFailure } from "../failure.ts";
import { commandLine } from "../invocation.ts";
import { formatDuration, note, warn } from "../terminal/output.ts";
import { Commentary } from "./commentary.ts";
import { Overtime } from "./overtime.ts";
import type { Session } from "./session.ts";
import { preload, simulateWithProgress, sweep } from "./sweep.ts";
import { furthestPlan, seedsHeld, type TimeLimit, tooManyKinds } from "./time_limit.ts";

/** The folder, once it has the opening plan's runs. */
interface Opened {
  stored: Results | FirstSeed;
  /** Its tables, if opening it wrote them. */
  assembled?: Assembled;
  millisecondsForASeed?: number;
}

/** Gives nothing if it changed no table. */
export async function runHunt(request: RunRequest, limit: TimeLimit, session: Session): Promise<Assembled | undefined> {
  const started = performance.now();
  const deadline = started + limit.milliseconds;
  await recover(request.root);
  const held = seedsHeld(request);
  const furthest = furthestPlan(request, limit, held);
  using overtime = session.isQuiet
    ? undefined
    : new Overtime(deadline, () => held.length > 0 ? [] : sliceOfSeeds(furthest.seedList.ranges, 0, 1));

  const opening = { ...request, plan: withFirstSeeds(furthest, Math.max(1, countSeeds(held))) };
  const opened = await (held.length > 0 ? reopen(opening, session) : simulateFirstSeed(opening, session));
  const tallies = new HuntTallies(opened.stored, furthest);
  const { before } = tallies;
  preload(session.hasReport);
  {
    using commentary = session.isQuiet ? undefined : new Commentary(furthest, before);
    await hunt(tallies, session.pool, { deadline, millisecondsForASeed: opened.millisecondsForASeed }, {
      signal: session.signal,
      onRound: (round) => commentary?.onRound(round),
      onProgress(awaited): void {
        overtime?.watch(awaited, (line) => commentary!.say(line));
        commentary?.onProgress(tallies.seeds, (performance.now() - started) / limit.milliseconds);
      },
    });
  }

  const reached = withFirstSeeds(furthest, tallies.seeds);
  const added = (reached.seeds - countSeeds(held)) * reached.conditions;
  if (!session.isQuiet) sayWhatWasAdded(reached, added, performance.now() - started);
  const areSeedsUsed = reached.seeds === furthest.seeds;
  if (tallies.isFull) warn(describeFailure(tooManyKinds(request, reached.seedList.ranges)));
  else if (areSeedsUsed && !session.isQuiet) sayThatSeedsAreUsed(request, limit, reached);
  else if (!areSeedsUsed && added === 0) warn("the time was up before any run had started: --for needs a longer time");
  const assembled = tallies.assembled ?? opened.assembled;
  return assembled && { ...assembled, before: held.length > 0 ? before : undefined };
}

/** Makes the folder a complete experiment of today's. That also clears up after a stop, and takes the description. */
async function reopen(request: RunRequest, session: Session): Promise<Opened> {
  const isOutOfDate = !isUpToDate(requireComplete(request.root));
  const extend = request.extend || isOutOfDate;
  const assembled = await sweep({ ...request, extend }, { ...session, isQuiet: session.isQuiet || !isOutOfDate });
  return { stored: assembled?.results ?? await openResults(request.root, requireComplete(request.root)), assembled };
}

/** It has checkpoints like any sweep, since with many conditions one seed may take long. */
async function simulateFirstSeed(request: RunRequest, session: Session): Promise<Opened> {
  const pending = await beginWithoutTables(request);
  session.onBegun();
  pending.warnings.forEach(warn);
  const isResumed = runsCheckpointedIn(request.root) > 0;
  const started = performance.now();
  const part = await simulateWithProgress(pending, { ...session, isQuiet: true });
  const millisecondsForASeed = isResumed ? undefined : performance.now() - started;
  return { stored: new FirstSeed(request.plan, part), millisecondsForASeed };
}

function sayWhatWasAdded(reached: Plan, added: number, milliseconds: number): void {
  const has = `${counted(reached.runs, "run")}, of seeds ${describeSeeds(reached.seedList.ranges)}`;
  note(`Added ${counted(added, "run")} in ${formatDuration(milliseconds / 1000)}. The folder has ${has}.`);
}

function sayThatSeedsAreUsed({ root }: RunRequest, { typed }: TimeLimit, { seedList, runs, conditions }: Plan): void {
  const isAtLimit = highestOf(seedList.ranges) === MAX_SEED || runs + conditions > MAX_RUNS;
  if (isAtLimit) {
    return note("The seeds are used up, and this folder may have no more. Give other --seeds, with --out.");
  }
  const command = commandLine("run", asArgument(root), "--for", typed);
  note(`The seeds are used up. To go on, give --seeds a later end, or leave it out:\n  ${command}`);
}
