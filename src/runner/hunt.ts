// Adds rounds of seeds to a hunt's tallies until the time is up, and saves them as it goes.
import { Workload } from "../plan/workload.ts";
import type { HuntTallies } from "../store/assembling/hunt_tallies.ts";
import { HuntSchedule, type Round } from "./hunt_schedule.ts";
import type { Pool } from "./pool.ts";

/** A kill loses what came since the last save, and the rounds that are open. */
const SAVE_EVERY_MILLISECONDS = 4000;

/** By `performance.now`. */
export interface HuntTimes {
  /** No round opens after this. */
  deadline: number;
  /** Rounds that are still open then are given up. */
  lastMoment: number;
}

export interface HuntObserver {
  signal: AbortSignal;
  /** Hears of each round, once it has been added. */
  onRound(round: Round): void;
  /** Called often. */
  onProgress(): void;
}

/** On a signal or a failed run, it saves the finished rounds and throws. */
export async function hunt(tallies: HuntTallies, pool: Pool, times: HuntTimes, observer: HuntObserver): Promise<void> {
  const { plan } = tallies;
  const { signal, onRound, onProgress } = observer;
  const workers = pool.hireFor((plan.seeds - tallies.seeds) * plan.conditions);
  const schedule = new HuntSchedule(plan, tallies.seeds, workers, times.deadline);
  pool.begin(new Workload(plan), schedule);

  let savedAt = performance.now();
  for (;;) {
    for (let round = schedule.takeRound(); round; round = schedule.takeRound()) {
      tallies.add(round.seeds, round.tallies.values());
      onRound(round);
    }
    const now = performance.now();
    if (schedule.isOver || now > times.lastMoment || signal.aborted || pool.failure) break;
    pool.dispatch();
    onProgress();
    // Near the end, the last save is soon enough.
    const isSaveDue = now > savedAt + SAVE_EVERY_MILLISECONDS && now < times.deadline - SAVE_EVERY_MILLISECONDS / 4;
    if (isSaveDue) {
      await tallies.save();
      savedAt = performance.now();
    } else await pool.untilReply();
  }
  await tallies.save();
  if (pool.failure) throw pool.failure;
  signal.throwIfAborted();
}
