import { BOUNDARIES } from "../../life/boundaries.ts";
import { MOST_CYCLE_CELLS } from "../../life/objects/count.ts";
import type { Ending } from "../../life/outcomes.ts";
import type { Condition, ObjectCounts, Run, RunResult } from "../../life/run.ts";
import type { Engine } from "../evolution.ts";
import { buildKernel, Halt, type Kernel } from "../kernel/kernel.ts";
import { PopulationLog } from "../population_log.ts";
import { ObjectCounter } from "./counter.ts";
import { cycleStart, provenPeriod, seek, seekPastCap } from "./cycles.ts";
import { BoardWorld, NO_WINDOW } from "./world.ts";

/** Runs boards in a WebAssembly kernel, and works out how they end. docs/engine.md explains the design. */
export class BoardEngine implements Engine {
  readonly #condition: Condition;
  readonly #kernel: Kernel;
  readonly #world: BoardWorld;
  readonly #log = new PopulationLog();
  #trail?: BoardWorld;
  #counter?: ObjectCounter;
  #cycleCells = new Int32Array(0);

  /** A line of a tile is `vectors` 128-bit vectors. */
  constructor(condition: Condition, vectors: number) {
    this.#condition = condition;
    this.#kernel = buildKernel(condition, vectors);
    this.#world = new BoardWorld(this.#kernel);
  }

  suits({ rule, boundary, width, height }: Condition): boolean {
    const own = this.#condition;
    return rule === own.rule && boundary === own.boundary && width === own.width && height === own.height;
  }

  simulate(run: Run): RunResult {
    const { stop, maxGenerations } = run.condition;
    const window = stop === "unchanged" ? run.condition.window : NO_WINDOW;
    if (!run.countsObjects) return this.#resultOf(this.#findEnding(run, window), maxGenerations);

    // Objects need the cycle, so run on to it, and read the run's own ending from the populations.
    const settled = this.#findEnding(run, NO_WINDOW);
    const objects = settled && settled.generations <= maxGenerations ? this.#objectsOf(settled) : undefined;
    const unchanged = window === NO_WINDOW ? undefined : firstUnchanged(this.#log, window, settled?.period);
    const result = this.#resultOf(unchanged ?? settled, maxGenerations);
    result.objects = objects;
    return result;
  }

  /** Whole cycles are skipped. */
  evolutionAt(run: Run, generation: number): BoardWorld {
    const world = new BoardWorld(this.#kernel);
    world.start(run);
    const halt = seek(world, generation, NO_WINDOW);
    const period = halt === Halt.extinct ? 1 : provenPeriod(world, halt);
    if (period) world.step((generation - world.generation) % period);
    world.generation = generation;
    return world;
  }

  #resultOf(found: Ending | undefined, cap: number): RunResult {
    const ending: Ending = found && found.generations <= cap ? found : { outcome: "limit", generations: cap };
    const { outcome, lifespan, generations, period } = ending;
    return { outcome, lifespan, generations, period, populations: this.#log.values.subarray(0, generations + 1) };
  }

  /** It may lie past the cap. After a cycle, the world is somewhere in it. */
  #findEnding(run: Run, window: number): Ending | undefined {
    const world = this.#world;
    const log = this.#log;
    world.start(run);
    log.length = 0;
    log.push(world.population);

    let halt = world.population === 0 ? Halt.extinct : seek(world, run.condition.maxGenerations, window, log);
    if (halt === Halt.none) halt = seekPastCap(world, window, log);
    const now = world.generation;
    if (halt === Halt.extinct) return { outcome: "extinct", lifespan: now, generations: now };
    if (halt === Halt.unchanged) return unchangedFrom(now - window, window);

    const period = provenPeriod(world, halt);
    if (!period) return undefined;
    const unchanged = window === NO_WINDOW ? undefined : foreseeUnchanged(log, period, window);
    if (unchanged) return unchanged;

    const start = this.#startOfCycle(halt, period);
    return { outcome: "cycle", lifespan: start, generations: start + period, period };
  }

  #startOfCycle(halt: Halt, period: number): number {
    // The kernel halts at the very first board that equals the one two before, so that start needs no search.
    if (halt === Halt.asleep) return Math.max(0, this.#world.generation - 2);
    this.#trail ??= new BoardWorld(this.#kernel);
    return cycleStart(this.#world, this.#trail, period, this.#log);
  }

  #objectsOf({ period, generations }: Ending): ObjectCounts | undefined {
    if (!period) return {};
    let total = 0;
    for (let generation = generations - period; generation < generations; generation++) {
      total += this.#log.values[generation];
    }
    if (total > MOST_CYCLE_CELLS) return undefined;

    if (this.#cycleCells.length < total) this.#cycleCells = new Int32Array(total);
    const starts = [0];
    for (let phase = 0; phase < period; phase++) {
      if (phase > 0) this.#world.step(1);
      this.#world.listCells(this.#cycleCells, starts[phase]);
      starts.push(starts[phase] + this.#world.population);
    }
    const { rule, boundary, width, height } = this.#condition;
    this.#counter ??= new ObjectCounter(this.#condition);
    return this.#counter.count({
      rule,
      wraps: BOUNDARIES[boundary].wraps,
      width,
      height,
      cells: this.#cycleCells.subarray(0, total),
      starts,
    });
  }
}

function unchangedFrom(lifespan: number, window: number): Ending {
  return { outcome: "unchanged", lifespan, generations: lifespan + window };
}

/** The first full window among populations that were logged with none. `period` is that of the cycle they end in. */
function firstUnchanged(log: PopulationLog, window: number, period?: number): Ending | undefined {
  const { values, length } = log;
  let start = 0;
  for (let generation = 1; generation < length; generation++) {
    if (values[generation] !== values[start]) start = generation;
    else if (generation - start === window) return unchangedFrom(start, window);
  }
  return period ? foreseeUnchanged(log, period, window) : undefined;
}

/**
 * Continues the populations of a proven cycle, to see whether a streak will fill the window. Only the streak in
 * progress can: any later one repeats a streak that has already fallen short.
 */
function foreseeUnchanged(log: PopulationLog, period: number, window: number): Ending | undefined {
  const population = log.values[log.length - 1];
  let start = log.length - 1;
  while (start > 0 && log.values[start - 1] === population) start--;
  while (log.length <= start + window) {
    if (log.values[log.length - period] !== population) return undefined;
    log.push(population);
  }
  return unchangedFrom(start, window);
}
