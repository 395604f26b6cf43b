// `run --for`: one seed of each condition as a plain sweep, and then more for as long as the time allows.
import { MAX_RUNS_KEPT } from "../../config/limits.ts";
import { describeSeeds } from "../../config/seed_words.ts";
import { countSeeds } from "../../config/seeds.ts";
import { asArgument } from "../../messages/commands.ts";
import { counted, withCommas } from "../../messages/wording.ts";
import { type Plan, withFirstSeeds } from "../../plan/plan.ts";
import { hunt } from "../../runner/hunt.ts";
import { HuntTallies } from "../../store/assembling/hunt_tallies.ts";
import { recover } from "../../store/assembling/publish.ts";
import type { Assembled } from "../../store/assembling/staging.ts";
import { requireComplete } from "../../store/folder.ts";
import { isUpToDate } from "../../store/manifest.ts";
import type { RunRequest } from "../../store/opening/request.ts";
import { recordsOf } from "../../store/reading/records.ts";
import { openResults } from "../../store/reading/results.ts";
import { commandLine } from "../invocation.ts";
import { formatDuration, note, warn } from "../terminal/output.ts";
import { Commentary } from "./commentary.ts";
import type { Session } from "./session.ts";
import { preload, sweep } from "./sweep.ts";
import { furthestPlan, seedsHeld, type TimeLimit } from "./time_limit.ts";

/** The rounds that are open when the time is up get so much longer, and this share of the time. */
const GRACE_MILLISECONDS = 1000;
const GRACE_SHARE = 0.05;

/** Gives nothing if it changed no table. */
export async function runHunt(request: RunRequest, limit: TimeLimit, session: Session): Promise<Assembled | undefined> {
  const started = performance.now();
  const deadline = started + limit.milliseconds;
  const lastMoment = deadline + GRACE_MILLISECONDS + GRACE_SHARE * limit.milliseconds;
  const { root } = request;
  await recover(root);
  const held = seedsHeld(request);
  const plan = furthestPlan(request, limit, held);

  const isOutOfDate = held.length > 0 && !isUpToDate(requireComplete(root));
  // This also clears away what a stop has left, and takes the config's description.
  const start = {
    ...request,
    plan: withFirstSeeds(plan, Math.max(1, countSeeds(held))),
    extend: held.length > 0 && (request.extend || isOutOfDate),
  };
  const first = await sweep(start, { ...session, isQuiet: session.isQuiet || !isOutOfDate });
  const results = first?.results ?? await openResults(root, requireComplete(root));
  const before = recordsOf(results);
  const tallies = new HuntTallies(results, plan);
  preload(session.hasReport);
  {
    using commentary = session.isQuiet ? undefined : new Commentary(plan, before);
    await hunt(tallies, session.pool, { deadline, lastMoment }, {
      signal: session.signal,
      onRound: (round) => commentary?.onRound(round),
      onProgress: () => commentary?.onProgress(tallies.seeds, (performance.now() - started) / limit.milliseconds),
    });
  }

  const added = (tallies.seeds - countSeeds(held)) * plan.conditions;
  if (added === 0 && tallies.seeds < plan.seeds) {
    const seed = plan.seedList.at(tallies.seeds);
    warn(`no run was added, because seed ${seed} did not finish in time: --for needs a longer time`);
  }
  if (!session.isQuiet) sayWhatWasAdded(root, withFirstSeeds(plan, tallies.seeds), added, performance.now() - started);
  const assembled = tallies.assembled ?? first;
  return assembled && { ...assembled, before: held.length > 0 ? before : undefined };
}

function sayWhatWasAdded(root: string, plan: Plan, added: number, milliseconds: number): void {
  const has = `${counted(plan.runs, "run")}, of seeds ${describeSeeds(plan.seedList.ranges)}`;
  note(`Added ${counted(added, "run")} in ${formatDuration(milliseconds / 1000)}. The folder has ${has}.`);
  if (plan.runs > MAX_RUNS_KEPT) {
    const most = withCommas(MAX_RUNS_KEPT);
    return note(`Only notable runs have rows. For every row of up to ${most} runs, use --keep all, --seeds and --out.`);
  }
  const command = commandLine("run", asArgument(root), "--keep", "all", "--extend");
  note(`Only notable runs have rows. To end the hunt and simulate them all again for every row:\n  ${command}`);
}
