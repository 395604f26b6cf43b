// Runs the plane in a WebAssembly kernel, and works out how runs end. docs/architecture.md explains the design.
import * as census from "../../life/plane/census.ts";
import { leastCommonMultiple } from "../../life/arithmetic.ts";
import { MAX_CYCLE_CELLS } from "../../life/objects/count.ts";
import type { Ending } from "../../life/outcomes.ts";
import { colOf, LAST_GENERATION, rowOf } from "../../life/plane/cells.ts";
import { objectsOfPieces } from "../../life/plane/piece.ts";
import type { Condition, ObjectCounts, Run, RunResult, Stop } from "../../life/run.ts";
import type { Engine, Evolution } from "../evolution.ts";
import { Halt } from "../kernel/generations.ts";
import { PopulationLog, unchangedFrom } from "../population_log.ts";
import { NO_WINDOW } from "../world.ts";
import { PieceFinder, type Placed } from "./piece_finder.ts";
import { PlaneKernel } from "./plane_kernel.ts";
import { type PlaneSnapshot, PlaneWorld } from "./plane_world.ts";
import { periodOf, type Proof, Prover, startOfPieces } from "./proof.ts";
import type { Visit } from "./tile_world.ts";

/** The census is looked at after so many generations, and after this fraction more of a run's age. */
const MIN_GAP = 96;
const GAP_SHIFT = 5;
const SNAPSHOTS = 3;
/** A board this late is found from the run's pieces, if it has any. */
const SKIP_FROM = 2 ** 16;

export class PlaneEngine implements Engine {
  readonly #kernel: PlaneKernel;
  readonly #finder: PieceFinder;
  readonly #world: PlaneWorld;
  readonly #prover: Prover;
  readonly #log = new PopulationLog();
  /** The latest boards from before the census began to repeat, oldest first. Later entries are of earlier runs. */
  readonly #snapshots: PlaneSnapshot[] = [];
  #saved = 0;
  /** How much of the log has been searched for an ending. */
  #searched = 0;
  #steadySince = 0;
  #stop: Stop = "repeat";
  #proof?: Proof;

  /** A line of a tile is `vectors` 128-bit vectors. */
  constructor({ rule }: Condition, vectors: number) {
    this.#kernel = new PlaneKernel(rule, vectors);
    this.#finder = new PieceFinder(this.#kernel);
    this.#world = new PlaneWorld(this.#kernel, this.#finder);
    this.#prover = new Prover(this.#finder);
  }

  simulate(run: Run): RunResult {
    const { stop, maxGenerations } = run.condition;
    const window = stop === "unchanged" ? run.condition.window : NO_WINDOW;
    const log = this.#log;
    // Objects need the cycle, so then run on to it, and read the run's own ending from the populations.
    const settled = this.#findEnding(run, run.countsObjects ? NO_WINDOW : window);
    const objects = run.countsObjects && settled && settled.generations <= maxGenerations && this.#objectsOf(settled);

    const isCycle = settled?.outcome === "cycle";
    const unchanged = window === NO_WINDOW
      ? undefined
      : log.firstUnchanged(window, isCycle ? settled.period : undefined);
    const isUnchanged = unchanged && (!settled || isCycle || unchanged.generations <= settled.generations);
    const result = log.resultOf(isUnchanged ? unchanged : settled, run.condition);
    if (run.countsObjects) result.objects = objects || undefined;
    return result;
  }

  start(run: Run, generation: number): Evolution {
    const world = new PlaneWorld(this.#kernel, this.#finder);
    world.startRun(run);
    const maxGenerations = Math.min(generation, LAST_GENERATION / 2);
    const ending = generation < SKIP_FROM
      ? undefined
      : this.#findEnding({ ...run, condition: { ...run.condition, stop: "repeat", maxGenerations } }, NO_WINDOW);
    if (ending?.lifespan === undefined || ending.lifespan > generation) return world;
    world.load(generation, (visit) => ending.period && visitPieces(this.#piecesOfCycle(), generation, visit));
    return world;
  }

  skipTo(world: Evolution, generation: number): void {
    world.step(generation - world.generation);
  }

  /** The ending may lie past the cap. After a cycle, an `unchanged` that is still to come is left to the caller. */
  #findEnding(run: Run, window: number): Ending | undefined {
    const world = this.#world;
    const log = this.#log;
    const cap = run.condition.maxGenerations;
    this.#begin(run);
    for (;;) {
      const now = world.generation;
      const ended = this.#searchLog(window);
      if (ended) return ended;
      if (world.asleepAt) return this.#cycleOfSleeper(world.asleepAt, window);

      const period = census.recentPeriod(log.values, now);
      this.#proof = period ? this.#prover.prove(world, period, log) : undefined;
      if (this.#proof) {
        return this.#cycleUnlessGrowing(this.#startOfCycle(run, this.#proof), this.#proof.period, window);
      }
      if (!period) {
        this.#prover.startAfresh();
        this.#save();
      }

      if (now >= cap && !census.allowsCycleWithin(log.values, cap, now)) return undefined;
      world.tidy();
      this.#stepUnlessSettled(world.generation + MIN_GAP + (now >> GAP_SHIFT));
    }
  }

  #begin(run: Run): void {
    this.#world.startRun(run);
    this.#log.begin(this.#world.population);
    this.#saved = 0;
    this.#searched = 0;
    this.#steadySince = 0;
    this.#stop = run.condition.stop;
    this.#proof = undefined;
    this.#prover.startAfresh();
  }

  #stepUnlessSettled(until: number): void {
    const world = this.#world;
    if (world.population > world.bound || world.asleepAt) return;
    if (world.advance(until, NO_WINDOW, this.#log) === Halt.asleep) world.asleepAt = world.generation;
  }

  /** The first ending that the census decides, among the generations that are new since the last search. */
  #searchLog(window: number): Ending | undefined {
    const { values, length } = this.#log;
    const { bound } = this.#world;
    // Without a window, a young run can have ended only by dying or by passing the bound, and both show at its end.
    const last = values[length - 1];
    if (window === NO_WINDOW && length <= census.FIRST_LOOK_AT_GROWTH && last > 0 && last <= bound) {
      this.#searched = length;
    }
    for (let generation = this.#searched; generation < length; generation++) {
      const population = values[generation];
      if (population === 0) return { outcome: "extinct", lifespan: generation, generations: generation };
      if (population !== values[this.#steadySince]) this.#steadySince = generation;
      if (generation - this.#steadySince === window) return unchangedFrom(this.#steadySince, window);
      const growing = (population > bound || generation % census.FIRST_LOOK_AT_GROWTH === 0) &&
        census.growingAt(values, generation, this.#stop);
      if (growing) return growing;
    }
    this.#searched = length;
  }

  #save(): void {
    const snapshots = this.#snapshots;
    if (this.#saved < SNAPSHOTS) snapshots[this.#saved] = this.#world.save(snapshots[this.#saved++]);
    else snapshots.push(this.#world.save(snapshots.shift()));
  }

  /** The kernel halts at the very first board that equals the one two before, so that start needs no search. */
  #cycleOfSleeper(asleepAt: number, window: number): Ending {
    const world = this.#world;
    const log = this.#log;
    const lifespan = Math.max(0, asleepAt - 2);
    const period = leastCommonMultiple(world.isStill() ? 1 : 2, periodOf(world.shipsAside()));
    for (let next = log.length; next <= lifespan + period; next++) {
      log.push(log.values[next - 2] - world.populationAside(next - 2) + world.populationAside(next));
    }
    return this.#cycleUnlessGrowing(lifespan, period, window);
  }

  /** Goes back to the last board that was saved before the census allows the cycle to start. */
  #startOfCycle(run: Run, proof: Proof): number {
    const snapshot = this.#snapshots.slice(0, this.#saved).findLast(({ generation }) => generation <= proof.earliest);
    if (snapshot) this.#world.restore(snapshot);
    else this.#world.startRun(run);
    this.#world.stepTo(proof.earliest);
    return startOfPieces(this.#world, proof);
  }

  /** A run is a cycle only if its census never ends it, so the census is carried on for as long as it might grow. */
  #cycleUnlessGrowing(lifespan: number, period: number, window: number): Ending {
    const log = this.#log;
    const cycle: Ending = { outcome: "cycle", lifespan, generations: lifespan + period, period };
    for (const last = census.lastChanceOfGrowth(cycle); log.length <= last;) log.push(log.values[log.length - period]);
    return this.#searchLog(window) ?? cycle;
  }

  /** A world that fell asleep needed no proof, and is still where it was. */
  #piecesOfCycle(): Placed[] {
    return this.#proof?.pieces ?? this.#prover.piecesOfSleeper(this.#world);
  }

  #objectsOf(ending: Ending): ObjectCounts | undefined {
    if (ending.outcome === "extinct") return {};
    if (ending.outcome !== "cycle" || this.#log.cellsInCycle(ending) > MAX_CYCLE_CELLS) return undefined;
    return objectsOfPieces(this.#piecesOfCycle().map(({ piece }) => piece));
  }
}

/** Rows and columns are added up apart, for a spaceship may have gone further than a cell's number can say. */
function visitPieces(pieces: Placed[], generation: number, visit: Visit): void {
  for (const { piece, origin, generation: provedAt } of pieces) {
    const periods = Math.floor((generation - provedAt) / piece.period);
    for (const cell of piece.cellsAt(generation - provedAt - periods * piece.period, origin)) {
      visit(rowOf(cell) + periods * rowOf(piece.shift), colOf(cell) + periods * colOf(piece.shift));
    }
  }
}
