// Proves that a board repeats and finds where the repetition begins. Only equal boards count as proof.
import { Halt } from "../kernel/generations.ts";
import type { PopulationLog } from "../population_log.ts";
import type { BoardWorld } from "./board_world.ts";

/** Most runs end without a mark's help, and each mark costs a return from the kernel. */
const MIN_GAP = 256;

/**
 * Advances while marking the board at widening gaps (Brent's method), so that a cycle of any period is
 * sooner or later seen returning to the latest mark.
 */
export function seek(world: BoardWorld, until: number, window: number, census?: PopulationLog): Halt {
  for (;;) {
    const markedAt = world.saved[world.saved.length - 1].generation;
    const nextMark = markedAt + MIN_GAP + Math.floor(markedAt / 8);
    const halt = world.advance(Math.min(until, nextMark), window, census);
    if (halt !== Halt.none || world.generation >= until) return halt;
    world.mark();
  }
}

/**
 * At the cap, a cycle may have closed unseen. Then the present board comes back within `cap` generations, and
 * meanwhile the census repeats earlier generations. So look on until it comes back or the census says it will not.
 */
export function seekPastCap(world: BoardWorld, window: number, census: PopulationLog): Halt {
  const cap = world.generation;
  world.mark();
  for (let ahead = 1;; ahead *= 2) {
    const halt = world.advance(cap + Math.min(ahead, cap), window, census);
    if (halt !== Halt.none || !mayStillReturn(census, cap)) return halt;
  }
}

function mayStillReturn({ values, length }: PopulationLog, cap: number): boolean {
  const now = length - 1;
  const oldest = Math.max(cap, now - 64);
  for (let period = now - cap + 1; period <= cap; period++) {
    let generation = now;
    while (generation >= oldest && values[generation] === values[generation - period]) generation--;
    if (generation < oldest) return true;
  }
  return false;
}

/** The period that a halt proves, if any. */
export function provenPeriod(world: BoardWorld, halt: Halt): number | undefined {
  if (halt === Halt.asleep) return world.isStill() ? 1 : 2;
  if (halt === Halt.returned) return world.generation - world.saved[world.saved.length - 1].generation;
}

/**
 * The first generation whose board comes back. It cannot be before the census starts to repeat, and is seldom
 * much later, so `trail` replays from the last board saved before then, beside `world` in the same phase.
 */
export function cycleStart(world: BoardWorld, trail: BoardWorld, period: number, { values }: PopulationLog): number {
  let earliest = world.generation - period;
  while (earliest > 0 && values[earliest - 1] === values[earliest - 1 + period]) earliest--;

  trail.restore(world.saved.findLast(({ generation }) => generation <= earliest)!);
  trail.step(earliest - trail.generation);
  world.step((period - (world.generation - earliest) % period) % period);
  while (!trail.equals(world)) {
    trail.step(1);
    world.step(1);
  }
  return trail.generation;
}
