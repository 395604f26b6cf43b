import type { Condition, Ending, Run, RunResult } from "../life/run.ts";
import { cycleStart, provenPeriod, seek, seekPastCap } from "./cycles.ts";
import type { Engine } from "./engine.ts";
import { buildKernel, Halt, type Kernel } from "./kernel/kernel.ts";
import { PopulationLog } from "./population_log.ts";
import { NO_WINDOW, World } from "./world.ts";

/** Runs boards in a WebAssembly kernel, and works out how they end. docs/engine.md explains the design. */
export class TiledEngine implements Engine {
  readonly #condition: Condition;
  readonly #kernel: Kernel;
  readonly #world: World;
  readonly #census = new PopulationLog();
  #trail?: World;

  /** A line of a tile is `vectors` 128-bit vectors. */
  constructor(condition: Condition, vectors: number) {
    this.#condition = condition;
    this.#kernel = buildKernel(condition, vectors);
    this.#world = new World(this.#kernel);
  }

  suits({ rule, boundary, width, height }: Condition): boolean {
    const own = this.#condition;
    return rule === own.rule && boundary === own.boundary && width === own.width && height === own.height;
  }

  simulate(run: Run): RunResult {
    const { maxGenerations } = run.condition;
    let ending = this.#findEnding(run);
    if (!ending || ending.generations > maxGenerations) ending = { outcome: "limit", generations: maxGenerations };
    const { outcome, lifespan, generations, period } = ending;
    return { outcome, lifespan, generations, period, populations: this.#census.values.subarray(0, generations + 1) };
  }

  /** Whole cycles are skipped. */
  evolutionAt(run: Run, generation: number): World {
    const world = new World(this.#kernel);
    world.start(run);
    const halt = seek(world, generation, NO_WINDOW);
    const period = halt === Halt.extinct ? 1 : provenPeriod(world, halt);
    if (period) world.step((generation - world.generation) % period);
    world.generation = generation;
    return world;
  }

  #findEnding(run: Run): Ending | undefined {
    const world = this.#world;
    const census = this.#census;
    const { stop, maxGenerations } = run.condition;
    const window = stop === "unchanged" ? run.condition.window : NO_WINDOW;
    world.start(run);
    census.length = 0;
    census.push(world.population);

    let halt = world.population === 0 ? Halt.extinct : seek(world, maxGenerations, window, census);
    if (halt === Halt.none) halt = seekPastCap(world, window, census);
    const now = world.generation;
    if (halt === Halt.extinct) return { outcome: "extinct", lifespan: now, generations: now };
    if (halt === Halt.unchanged) return { outcome: "unchanged", lifespan: now - window, generations: now };

    const period = provenPeriod(world, halt);
    if (!period) return undefined;
    const steadyFrom = stop === "unchanged" ? foreseeUnchanged(census, period, window) : undefined;
    if (steadyFrom !== undefined) {
      return { outcome: "unchanged", lifespan: steadyFrom, generations: steadyFrom + window };
    }

    // The kernel halts at the very first board that equals the one two before, so that start needs no search.
    const start = halt === Halt.asleep
      ? Math.max(0, now - 2)
      : cycleStart(world, this.#trail ??= new World(this.#kernel), period, census);
    return { outcome: "cycle", lifespan: start, generations: start + period, period };
  }
}

/**
 * Continues the census of a proven cycle, and gives the start of the streak that will fill the window, if one will.
 * Only the streak in progress can: any later one repeats a streak that has already fallen short.
 */
function foreseeUnchanged(census: PopulationLog, period: number, window: number): number | undefined {
  const population = census.values[census.length - 1];
  let start = census.length - 1;
  while (start > 0 && census.values[start - 1] === population) start--;
  while (census.length <= start + window) {
    if (census.values[census.length - period] !== population) return undefined;
    census.push(population);
  }
  return start;
}
