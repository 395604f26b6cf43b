// Adds rounds of seeds to a hunt's tallies until the time is up, and saves them as it goes.
import type { Seeds } from "../config/seeds.ts";
import { Workload } from "../plan/workload.ts";
import type { HuntTallies } from "../store/assembling/hunt_tallies.ts";
import { HuntSchedule, type Round } from "./hunt_schedule.ts";
import type { Pool } from "./pool.ts";

/** A kill loses what came since the last save, and the rounds that are open. */
const SAVE_EVERY_MILLISECONDS = 4000;
/** With large tables the saves are further apart, by so many times what one takes. */
const WORK_FOR_A_SAVE = 10;

export interface HuntObserver {
  signal: AbortSignal;
  /** Hears of each round, once it has been added. */
  onRound(round: Round): void;
  /** Called often, with a way to ask which seeds the workers have. */
  onProgress(awaited: () => Seeds): void;
}

export interface Timing {
  /** By `performance.now`. */
  deadline: number;
  /** What one seed of every condition takes, if that is known from the start. */
  millisecondsForASeed?: number;
}

/** On a signal or a failed run, it saves the finished rounds and throws. */
export async function hunt(tallies: HuntTallies, pool: Pool, timing: Timing, observer: HuntObserver): Promise<void> {
  const { plan } = tallies;
  const { signal, onRound, onProgress } = observer;
  const workers = pool.startWorkersFor((plan.seeds - tallies.seeds) * plan.conditions);
  const schedule = new HuntSchedule(plan, tallies.seeds, workers, timing.deadline);
  if (timing.millisecondsForASeed) schedule.startFromPace(timing.millisecondsForASeed);
  pool.begin(new Workload(plan), schedule);

  let savedAt = performance.now();
  for (;;) {
    for (let round = schedule.takeRound(); round; round = schedule.takeRound()) {
      tallies.add(round.seeds, round.tallies.values());
      onRound(round);
    }
    const now = performance.now();
    if (tallies.isFull) schedule.deadline = Math.min(now, schedule.deadline);
    if (schedule.isOver || signal.aborted || pool.failure) break;
    pool.dispatch();
    onProgress(() => schedule.awaited);
    const gap = Math.max(SAVE_EVERY_MILLISECONDS, WORK_FOR_A_SAVE * tallies.millisecondsToSave);
    // Around the end the last save is soon enough, unless a slow run puts that off.
    const isSaveDue = now > savedAt + gap && Math.abs(now - schedule.deadline) > gap / 4;
    if (isSaveDue) {
      await tallies.save();
      savedAt = performance.now();
    } else await pool.untilReply();
  }
  await tallies.save();
  if (pool.failure) throw pool.failure;
  signal.throwIfAborted();
}
