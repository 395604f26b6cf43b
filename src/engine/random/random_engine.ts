// Random runs. Such a board can come back by chance, so nothing here looks for a cycle or skips one.
import type { Ending } from "../../life/outcomes.ts";
import type { Condition, Run } from "../../life/run.ts";
import { BoardEngine } from "../board/board_engine.ts";
import { buildKernel, type KernelExports, type KernelOptions } from "../board/board_kernel.ts";
import { BoardWorld } from "../board/board_world.ts";
import { Halt, USUAL_HALTS } from "../kernel/generations.ts";
import { type PopulationLog, unchangedFrom } from "../population_log.ts";
import { NO_WINDOW } from "../world.ts";
import { type DrawExports, drawsModule } from "./draws.ts";
import { chancesOf, randomStep } from "./random_step.ts";

export function randomEngine(condition: Condition, options: KernelOptions): BoardEngine {
  const kernel = buildKernel(condition, options, {
    step: (...design) => randomStep(condition, ...design),
    // With noise nothing is final, not even an empty board.
    halts: condition.noise > 0 ? [] : USUAL_HALTS,
  });
  return new RandomEngine(condition, () => new RandomWorld(kernel), options.countsActivity);
}

class RandomEngine extends BoardEngine {
  override evolutionAt(run: Run, generation: number): BoardWorld {
    const world = this.newWorld();
    world.start(run);
    world.step(generation);
    return world;
  }

  protected override findEnding(run: Run, window: number): Ending | undefined {
    const { world, log } = this;
    world.start(run);
    log.begin(world.population);

    const isEmpty = world.population === 0 && run.condition.noise === 0;
    const halt = isEmpty ? Halt.extinct : world.advance(run.condition.maxGenerations, window, log);
    const now = world.generation;
    if (halt === Halt.none) return undefined;
    if (halt === Halt.extinct) return { outcome: "extinct", lifespan: now, generations: now };
    if (halt === Halt.unchanged) return unchangedFrom(now - window, window);
    const frozen: Ending = { outcome: "cycle", lifespan: now - 1, generations: now, period: 1 };
    return window === NO_WINDOW ? frozen : log.foreseeUnchanged(1, window);
  }
}

class RandomWorld extends BoardWorld {
  /** By stream: what the kernel's table calls now. */
  readonly #draws = new Map<number, { chance: number; start: DrawExports["start"] }>();

  override start(run: Run): void {
    super.start(run);
    for (const [stream, chance] of chancesOf(run.condition)) {
      if (this.#draws.get(stream)?.chance !== chance) this.#link(stream, chance);
      this.#draws.get(stream)!.start(run.seed);
    }
  }

  #link(stream: number, chance: number): void {
    const { memory, draws } = this.kernel as KernelExports & { draws: WebAssembly.Table };
    const instance = new WebAssembly.Instance(drawsModule(this.tiling, stream, chance), { kernel: { memory } });
    const { start, draw } = instance.exports as unknown as DrawExports;
    draws.set(stream, draw);
    this.#draws.set(stream, { chance, start });
  }

  /** A frozen or extinct board costs no more stepping. */
  override step(generations: number, log?: PopulationLog): void {
    const until = this.generation + generations;
    this.advance(until, NO_WINDOW, log);
    if (log) { for (let left = until - this.generation; left > 0; left--) log.push(this.population); }
    this.generation = until;
  }

  /** Its tiles keep no counts. */
  protected override isKnownEmpty(): boolean {
    return false;
  }
}
