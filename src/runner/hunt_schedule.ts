// A hunt adds seeds in rounds. A round is the next few seeds of every condition, so the hunt can stop after any of them
// and have a plain experiment. The next round opens as soon as the last one is handed out, so no worker waits for it.
//
//                    seeds ─▶                          the highest seed started ▼
//   condition 1   │ in the folder │ round 1 │ round 2  │ round 3 ###############│   spare   │
//   condition 2   │ in the folder │ round 1 │ round 2  │ round 3                │   spare   │
//
// A time limit tends to fall on a slow run, which is the one a hunter wants. So when the time is up, every seed up to
// the highest that was started is finished, and the last round is cut there.
import { ascendingSeeds, type Seeds, sliceOfSeeds } from "../config/seeds.ts";
import { sum } from "../life/arithmetic.ts";
import type { Plan } from "../plan/plan.ts";
import { addTally, type Tally } from "../tables/tally.ts";
import type { Answer, Batch, Positions, Schedule } from "./batch.ts";
import { BatchSize } from "./batch_size.ts";

/** A round should take about this long, or what is left of the time. */
const ROUND_MILLISECONDS = 1500;
const SHORTEST_ROUND_MILLISECONDS = 100;
/** The first seeds say little of the pace, so a round has at most so many times the seeds that have been timed. */
const MOST_GROWTH = 3;
/** Each condition's share of a round has a tally of its own, which must be sent and added. This much work is worth that. */
const SHARE_MILLISECONDS = 8;
/** A round is not made longer than this for the sake of its shares, since Ctrl-C or a kill loses it. */
const LONGEST_ROUND_MILLISECONDS = 10_000;
/** Workers wait this long for each of the first two rounds to end, since its pace can spare them a small round. */
const PATIENCE_MILLISECONDS = 100;
/** No round opens while this much work waits for a slow run, since a kill would lose it. */
const MAX_WAITING_MILLISECONDS = 4000;

export interface Round {
  /** Its seeds, by their indices in the plan. */
  firstSeed: number;
  seeds: number;
  /** By condition. */
  tallies: Map<number, Tally>;
}

interface OpenRound extends Round {
  /** What has not been handed out, with the next last. Each lies within one condition. */
  waiting: Positions[];
  /** Once the time is up, those that lie past the highest seed started. */
  spare: Positions[];
  runsDone: number;
  /** Of all the workers together. */
  milliseconds: number;
}

/** `plan` has every seed that the hunt may reach, and a run's position is its number less one. */
export class HuntSchedule implements Schedule {
  /** Those that have not been taken, oldest first. */
  readonly #rounds: OpenRound[] = [];
  /** The batches that workers have, by their first position. Each is the same seeds in one or more conditions. */
  readonly #handedOut = new Map<number, Positions[]>();
  readonly #size = new BatchSize();
  #startedAt = performance.now();
  #nextSeed: number;
  /** One past the highest seed that a worker is known to have started. */
  #seedsStarted: number;
  /** The seeds of the rounds that have been taken, and when the latest was. */
  #timed = { seeds: 0, at: 0 };
  /** The workers' time for one run, in the latest of those rounds. Earlier ones also paid for compiling. */
  #runMilliseconds = 0;
  #roundsOpened = 0;
  #handedOutAt = 0;

  /** `deadline` is by `performance.now`, and may be brought forward. */
  constructor(readonly plan: Plan, firstSeed: number, readonly workers: number, public deadline: number) {
    this.#nextSeed = this.#seedsStarted = firstSeed;
  }

  /** Takes a seed that has just been simulated for a first round, so that no round is needed to learn the pace. */
  startFromPace(milliseconds: number): void {
    this.#timed = { seeds: 1, at: this.#startedAt };
    this.#startedAt -= milliseconds;
    this.#runMilliseconds = milliseconds * this.workers / this.plan.conditions;
  }

  get areRunsQuick(): boolean {
    return this.#size.areRunsQuick;
  }

  /** Whether every round has been taken, and there is no time or no seed for another. */
  get isOver(): boolean {
    return this.#rounds.length === 0 && !this.#hasTimeAndSeeds();
  }

  /** The seeds that workers have. */
  get awaited(): Seeds {
    const seedsOf = ({ first, count }: Positions): Seeds =>
      sliceOfSeeds(this.plan.seedList.ranges, this.#seedAt(first), count);
    return ascendingSeeds([...this.#handedOut.values()].flatMap(([share]) => seedsOf(share)));
  }

  nextBatch(): Batch | undefined {
    const timeLeft = this.deadline - performance.now();
    const shares = timeLeft > 0 ? this.#nextInTime() : this.#nextToFinish();
    if (!shares) return undefined;
    const [{ first, count: seeds }] = shares;
    this.#handedOut.set(first, shares);
    this.#handedOutAt = performance.now();
    const startBefore = timeLeft > 0 ? Date.now() + timeLeft : undefined;
    return { kind: "the same seeds", first, count: seeds * shares.length, seeds, startBefore };
  }

  #nextInTime(): Positions[] | undefined {
    const round = this.#rounds.find(({ waiting }) => waiting.length > 0) ?? this.#openRound();
    return round && this.#takeShares(round.waiting, round.seeds);
  }

  #nextToFinish(): Positions[] | undefined {
    for (const { waiting, spare } of this.#rounds) {
      while (waiting.length > 0) {
        const needed = this.#seedsStarted - this.#seedAt(waiting.at(-1)!.first);
        if (needed > 0) return this.#takeShares(waiting, needed);
        spare.push(waiting.pop()!);
      }
    }
  }

  /** The next runs of one condition, and the same seeds of those after it while a batch has room. */
  #takeShares(waiting: Positions[], mostSeeds: number): Positions[] {
    const shares = [takeFrom(waiting, Math.min(mostSeeds, this.#size.runs))];
    const [{ first, count }] = shares;
    const followsOn = (next?: Positions): boolean =>
      next?.first === first + shares.length * this.plan.seeds && next.count === count;
    while ((shares.length + 1) * count <= this.#size.runs && followsOn(waiting.at(-1))) shares.push(waiting.pop()!);
    return shares;
  }

  accept(answer: Answer): void {
    const { finished: { first, count, tallies }, milliseconds } = answer;
    const shares = this.#handedOut.get(first)!;
    this.#handedOut.delete(first);
    const round = this.#rounds.findLast(({ firstSeed }) => firstSeed <= this.#seedAt(first))!;
    round.waiting.push(...leftAfter(count, shares).reverse());
    if (count === 0) return;

    this.#size.learnFrom(answer);
    this.#noteStarted(this.#seedAt(first) + Math.min(count, shares[0].count));
    for (const tally of tallies) {
      const earlier = round.tallies.get(tally.condition);
      if (earlier) addTally(earlier, tally);
      else round.tallies.set(tally.condition, tally);
    }
    round.runsDone += count;
    round.milliseconds += milliseconds;
  }

  #noteStarted(seeds: number): void {
    if (seeds <= this.#seedsStarted) return;
    this.#seedsStarted = seeds;
    for (const { waiting, spare } of this.#rounds) while (spare.length > 0) waiting.push(spare.pop()!);
  }

  /** The oldest round, if all the runs that it needs are done. */
  takeRound(): Round | undefined {
    const [round] = this.#rounds;
    if (!round) return undefined;
    const started = Math.max(0, this.#seedsStarted - round.firstSeed);
    const seeds = this.#isLastSeedKnown() ? Math.min(round.seeds, started) : round.seeds;
    if (round.runsDone < seeds * this.plan.conditions) return undefined;
    this.#rounds.shift();
    this.#timed = { seeds: this.#timed.seeds + seeds, at: performance.now() };
    if (round.runsDone > 0) this.#runMilliseconds = round.milliseconds / round.runsDone;
    return { ...round, seeds };
  }

  /** Until it answers, a worker may have started any seed of its batch. */
  #isLastSeedKnown(): boolean {
    return performance.now() >= this.deadline &&
      this.#handedOut.values().every(([{ first, count }]) => this.#seedAt(first) + count <= this.#seedsStarted);
  }

  #seedAt(position: number): number {
    return position % this.plan.seeds;
  }

  #hasTimeAndSeeds(): boolean {
    return this.#nextSeed < this.plan.seeds && performance.now() < this.deadline;
  }

  #openRound(): OpenRound | undefined {
    const { plan } = this;
    const unsaved = sum(this.#rounds.map(({ milliseconds }) => milliseconds)) / this.workers;
    if (!this.#hasTimeAndSeeds() || unsaved > MAX_WAITING_MILLISECONDS || this.#isPaceNearlyKnown()) return undefined;
    const firstSeed = this.#nextSeed;
    const seeds = Math.min(this.#seedsForRound(), plan.seeds - firstSeed);
    const runsOf = (condition: number): Positions => ({ first: plan.runIdOf(condition, firstSeed) - 1, count: seeds });
    const waiting = Array.from(Array(plan.conditions).keys(), runsOf).reverse();
    this.#rounds.push({ firstSeed, seeds, tallies: new Map(), waiting, spare: [], runsDone: 0, milliseconds: 0 });
    this.#nextSeed += seeds;
    this.#roundsOpened++;
    return this.#rounds.at(-1);
  }

  #isPaceNearlyKnown(): boolean {
    const isInEarlyRound = this.#roundsOpened <= 2 && this.#rounds.length === 1;
    return isInEarlyRound && this.areRunsQuick && performance.now() < this.#handedOutAt + PATIENCE_MILLISECONDS;
  }

  #seedsForRound(): number {
    const { seeds, at } = this.#timed;
    if (seeds === 0) return 1;
    const seedsIn = (time: number): number => time * seeds / (at - this.#startedAt);
    const usual = Math.min(seedsIn(ROUND_MILLISECONDS), MOST_GROWTH * seeds);
    const share = Math.min(SHARE_MILLISECONDS, LONGEST_ROUND_MILLISECONDS * this.workers / this.plan.conditions);
    const worthwhile = share / this.#runMilliseconds;
    const timeLeft = Math.max(SHORTEST_ROUND_MILLISECONDS, this.deadline - performance.now());
    return Math.max(1, Math.floor(Math.min(Math.max(usual, worthwhile), seedsIn(timeLeft))));
  }
}

function takeFrom(waiting: Positions[], most: number): Positions {
  const { first, count } = waiting.pop()!;
  if (count > most) waiting.push({ first: first + most, count: count - most });
  return { first, count: Math.min(count, most) };
}

/** What is left of some shares of equal length, once so many of their runs are done. */
function leftAfter(done: number, shares: Positions[]): Positions[] {
  return shares.flatMap(({ first, count }, index) => {
    const doneHere = Math.max(0, done - index * count);
    return doneHere < count ? { first: first + doneHere, count: count - doneHere } : [];
  });
}
