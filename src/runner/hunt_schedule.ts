// A hunt adds seeds in rounds. A round is the next few seeds of every condition, so the hunt can stop after any of them
// and have a plain experiment. The next round opens as soon as the last one is handed out, so no worker waits for it.
//
//                    seeds ─▶
//   condition 1   │ in the folder │ round 1 │ round 2  │ round 3     │
//   condition 2   │ in the folder │ round 1 │ round 2  │ round 3     │
import { sum } from "../life/arithmetic.ts";
import type { Plan } from "../plan/plan.ts";
import { addTally, type Tally } from "../tables/tally.ts";
import type { Answer, Batch, Schedule } from "./batch.ts";
import { BatchSize } from "./batch_size.ts";

/** A round should take about this long, or what is left of the time. */
const ROUND_MILLISECONDS = 1500;
const SHORTEST_ROUND_MILLISECONDS = 100;
/** The first seeds say little of the pace, so a round has at most so many times the seeds that have been timed. */
const MOST_GROWTH = 3;
/** No round opens while this much work waits for a slow run, since a stop would lose it. */
const MAX_WAITING_MILLISECONDS = 4000;

export interface Round {
  /** Its seeds, by their indices in the plan. */
  firstSeed: number;
  seeds: number;
  /** By condition. */
  tallies: Map<number, Tally>;
  runsLeft: number;
  /** Of all the workers together. */
  milliseconds: number;
}

/** `plan` has every seed that the hunt may reach, and a run's position is its number less one. */
export class HuntSchedule implements Schedule {
  /** Those that have not been taken, oldest first. */
  readonly #rounds: Round[] = [];
  /** Of the latest round. */
  #batches: Iterator<Batch, undefined> = [].values();
  /** What workers have left undone. */
  readonly #rests: Batch[] = [];
  readonly #size = new BatchSize();
  readonly #startedAt = performance.now();
  #nextSeed: number;
  /** The seeds of the rounds that have been taken, and when the latest was. */
  #timed = { seeds: 0, at: 0 };

  /** No round opens after `deadline`, which is by `performance.now`. */
  constructor(readonly plan: Plan, firstSeed: number, readonly workers: number, readonly deadline: number) {
    this.#nextSeed = firstSeed;
  }

  get areRunsQuick(): boolean {
    return this.#size.areRunsQuick;
  }

  /** Whether every round has been taken, and there is no time or no seed for another. */
  get isOver(): boolean {
    return this.#rounds.length === 0 && !this.#hasTimeAndSeeds();
  }

  nextBatch(): Batch | undefined {
    const batch = this.#rests.shift() ?? this.#batches.next().value;
    if (batch) return batch;
    const waiting = sum(this.#rounds.map(({ milliseconds }) => milliseconds)) / this.workers;
    if (!this.#hasTimeAndSeeds() || waiting > MAX_WAITING_MILLISECONDS) return undefined;
    this.#openRound();
    return this.#batches.next().value;
  }

  accept(answer: Answer): void {
    const { finished: { first, count, tallies: [tally] }, rest, milliseconds } = answer;
    this.#size.learnFrom(answer);
    if (rest) this.#rests.push(rest);
    const round = this.#rounds.findLast(({ firstSeed }) => firstSeed <= first % this.plan.seeds)!;
    const earlier = round.tallies.get(tally.condition);
    if (earlier) addTally(earlier, tally);
    else round.tallies.set(tally.condition, tally);
    round.runsLeft -= count;
    round.milliseconds += milliseconds;
  }

  /** The oldest round, if all its runs are done. */
  takeRound(): Round | undefined {
    if (this.#rounds[0]?.runsLeft !== 0) return undefined;
    const round = this.#rounds.shift()!;
    this.#timed = { seeds: this.#timed.seeds + round.seeds, at: performance.now() };
    return round;
  }

  #hasTimeAndSeeds(): boolean {
    return this.#nextSeed < this.plan.seeds && performance.now() < this.deadline;
  }

  #openRound(): void {
    const seeds = Math.min(this.#seedsForRound(), this.plan.seeds - this.#nextSeed);
    const runsLeft = seeds * this.plan.conditions;
    const round = { firstSeed: this.#nextSeed, seeds, runsLeft, tallies: new Map(), milliseconds: 0 };
    this.#rounds.push(round);
    this.#batches = this.#batchesOf(round);
    this.#nextSeed += seeds;
  }

  #seedsForRound(): number {
    const { seeds, at } = this.#timed;
    if (seeds === 0) return 1;
    const timeLeft = Math.max(SHORTEST_ROUND_MILLISECONDS, this.deadline - performance.now());
    const fitting = Math.min(ROUND_MILLISECONDS, timeLeft) * seeds / (at - this.#startedAt);
    return Math.max(1, Math.floor(Math.min(fitting, MOST_GROWTH * seeds)));
  }

  /** Each batch is as large as the answers so far suggest. */
  *#batchesOf({ firstSeed, seeds }: Round): Generator<Batch, undefined> {
    for (let condition = 0; condition < this.plan.conditions; condition++) {
      for (let done = 0; done < seeds;) {
        const count = Math.min(this.#size.runs, seeds - done);
        yield { kind: "every run", first: this.plan.runIdOf(condition, firstSeed + done) - 1, count };
        done += count;
      }
    }
  }
}
