import type { Box } from "../life/segments.ts";
import { heartbeat } from "../messages/heartbeat.ts";
import type { Evolution } from "./evolution.ts";
import { Halt, haltIn, LOG_CHUNK, steppedIn } from "./kernel/generations.ts";
import type { PopulationLog } from "./population_log.ts";

/** A window that is never reached. */
export const NO_WINDOW = 2 ** 32 - 1;

/** One board evolving inside an instance of a kernel. */
export abstract class World implements Evolution {
  generation = 0;
  population = 0;
  /** Which of the kernel's two boards is the present one. */
  protected present = 0;
  /** Where the kernel lists the populations of the generations that it steps. */
  protected chunk: Uint32Array = new Uint32Array(0);
  /** The same for their activities, in a kernel that counts them. */
  protected activityChunk: Uint32Array = new Uint32Array(0);

  /** A large board takes fewer generations in each call of the kernel, so that the calls stay short. */
  protected mostInOneCall = LOG_CHUNK;

  abstract bounds(): Box;
  abstract visitCells(window: Box, visit: (row: number, col: number) => void): void;
  /** Calls the kernel's `advance`. */
  protected abstract call(most: number, window: number): number;

  /** Steps until generation `until`, or until there is a reason to halt. */
  advance(until: number, window: number, log?: PopulationLog): Halt {
    while (this.generation < until) {
      const answer = this.call(Math.min(until - this.generation, this.mostInOneCall), window);
      const stepped = steppedIn(answer);
      const halt = haltIn(answer);
      this.generation += stepped;
      this.present ^= stepped & 1;
      this.population = this.chunk[stepped - 1];
      log?.append(this.chunk, stepped);
      log?.activity?.append(this.activityChunk, stepped);
      heartbeat.listener?.(this.generation);
      if (halt !== Halt.none) return halt;
    }
    return Halt.none;
  }

  /** Steps on whatever happens. */
  step(generations: number, log?: PopulationLog): void {
    const until = this.generation + generations;
    while (this.generation < until) this.advance(until, NO_WINDOW, log);
  }
}
