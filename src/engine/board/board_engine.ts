import { MAX_CYCLE_CELLS } from "../../life/objects/count.ts";
import type { Ending } from "../../life/outcomes.ts";
import type { Condition, EngineResult, ObjectCounts, Run, RunResult } from "../../life/run.ts";
import type { Engine } from "../evolution.ts";
import { Halt } from "../kernel/generations.ts";
import { PopulationLog, unchangedFrom } from "../population_log.ts";
import { NO_WINDOW } from "../world.ts";
import { buildKernel, type KernelOptions } from "./board_kernel.ts";
import { BoardWorld } from "./board_world.ts";
import { ObjectCounter } from "./counter.ts";
import { cycleStart, provenPeriod, seek, seekPastCap } from "./cycles.ts";

/** Runs boards in a WebAssembly kernel, and works out how they end. docs/architecture.md explains the design. */
export class BoardEngine implements Engine {
  protected readonly log: PopulationLog;
  readonly #world: BoardWorld;
  #trail?: BoardWorld;
  #counter?: ObjectCounter;

  /** `newWorld` makes boards in a kernel for this condition. */
  constructor(readonly condition: Condition, readonly newWorld: () => BoardWorld, countsActivity?: boolean) {
    this.log = new PopulationLog(countsActivity);
    this.#world = newWorld();
  }

  simulate(run: Run): EngineResult {
    this.#world.start(run);
    const result: EngineResult = this.#finish(this.#world, run);
    result.ceiling = this.#world.highest;
    return result;
  }

  /** The same for a world that has just been given a board as its generation 0. It is left at the run's last. */
  settle(world: BoardWorld, run: Run): RunResult {
    const result = this.#finish(world, run);
    // Proving a cycle, or counting its objects, goes past the run's end.
    if (world.generation > result.generations) {
      world.restore(world.saved.findLast(({ generation }) => generation <= result.generations)!);
    }
    this.skipTo(world, result.generations);
    return result;
  }

  #finish(world: BoardWorld, run: Run): RunResult {
    const { stop, maxGenerations } = run.condition;
    const window = stop === "unchanged" ? run.condition.window : NO_WINDOW;
    if (!run.countsObjects) return this.log.resultOf(this.findEnding(world, run, window), run.condition);

    // Objects need the cycle, so run on to it, and read the run's own ending from the populations.
    const settled = this.findEnding(world, run, NO_WINDOW);
    const objects = settled && settled.generations <= maxGenerations ? this.#objectsOf(world, settled) : undefined;
    const unchanged = window === NO_WINDOW ? undefined : this.log.firstUnchanged(window, settled?.period);
    const result = this.log.resultOf(unchanged ?? settled, run.condition);
    result.objects = objects;
    return result;
  }

  start(run: Run): BoardWorld {
    const world = this.newWorld();
    world.start(run);
    return world;
  }

  /** Steps a world on to a generation, and skips whole cycles on the way. */
  skipTo(world: BoardWorld, generation: number): void {
    const halt = seek(world, generation, NO_WINDOW);
    const period = halt === Halt.extinct ? 1 : provenPeriod(world, halt);
    if (period) world.step((generation - world.generation) % period);
    world.generation = generation;
  }

  /** The ending may lie past the cap. After a cycle, the world is somewhere in it. */
  protected findEnding(world: BoardWorld, run: Run, window: number): Ending | undefined {
    const { log } = this;
    log.begin(world.population);

    let halt = world.population === 0 ? Halt.extinct : seek(world, run.condition.maxGenerations, window, log);
    if (halt === Halt.none) halt = seekPastCap(world, window, log);
    const now = world.generation;
    if (halt === Halt.extinct) return { outcome: "extinct", lifespan: now, generations: now };
    if (halt === Halt.unchanged) return unchangedFrom(now - window, window);

    const period = provenPeriod(world, halt);
    if (!period) return undefined;
    const unchanged = window === NO_WINDOW ? undefined : log.foreseeUnchanged(period, window);
    if (unchanged) return unchanged;

    const start = this.#startOfCycle(world, halt, period);
    return { outcome: "cycle", lifespan: start, generations: start + period, period };
  }

  #startOfCycle(world: BoardWorld, halt: Halt, period: number): number {
    // The kernel halts at the very first board that equals the one two before, so that start needs no search.
    if (halt === Halt.asleep) return Math.max(0, world.generation - 2);
    this.#trail ??= this.newWorld();
    return cycleStart(world, this.#trail, period, this.log);
  }

  #objectsOf(world: BoardWorld, ending: Ending): ObjectCounts | undefined {
    const { period } = ending;
    if (!period) return {};
    if (this.log.cellsInCycle(ending) > MAX_CYCLE_CELLS) return undefined;
    this.#counter ??= new ObjectCounter(this.condition);
    return this.#counter.count(period, () => {
      world.step(1);
      return world.listCells();
    });
  }
}

export function boardEngine(condition: Condition, options: KernelOptions): BoardEngine {
  const kernel = buildKernel(condition, options);
  return new BoardEngine(condition, () => new BoardWorld(kernel), options.countsActivity);
}
