// Random runs. Such a board can come back by chance, so nothing here looks for a cycle or skips one.
import type { Ending } from "../../life/outcomes.ts";
import type { Condition, Run } from "../../life/run.ts";
import { BoardEngine } from "../board/board_engine.ts";
import { buildKernel, type KernelOptions } from "../board/board_kernel.ts";
import type { BoardWorld } from "../board/board_world.ts";
import { Halt, USUAL_HALTS } from "../kernel/generations.ts";
import { unchangedFrom } from "../population_log.ts";
import { NO_WINDOW } from "../world.ts";
import { randomStep } from "./random_step.ts";
import { RandomWorld } from "./random_world.ts";

export function randomEngine(condition: Condition, options: KernelOptions): BoardEngine {
  const kernel = buildKernel(condition, options, {
    step: (...design) => randomStep(condition, ...design),
    // With noise nothing is final, not even an empty board.
    halts: condition.noise > 0 ? [] : USUAL_HALTS,
  });
  return new RandomEngine(condition, () => new RandomWorld(kernel), options.countsActivity);
}

class RandomEngine extends BoardEngine {
  override skipTo(world: BoardWorld, generation: number): void {
    world.step(generation - world.generation);
  }

  protected override findEnding(world: BoardWorld, run: Run, window: number): Ending | undefined {
    const { log } = this;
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
