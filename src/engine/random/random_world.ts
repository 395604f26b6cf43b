// A board of a random run, with its generators. Generation g always gets the draws of generation g.
import type { Condition, Run } from "../../life/run.ts";
import type { KernelExports } from "../board/board_kernel.ts";
import { BoardWorld, type SavedBoard } from "../board/board_world.ts";
import { GENERATOR_BYTES } from "../board/tiling.ts";
import { Halt } from "../kernel/generations.ts";
import type { PopulationLog } from "../population_log.ts";
import { NO_WINDOW } from "../world.ts";
import { type DrawExports, DrawModules } from "./draws.ts";
import { chancesOf } from "./random_step.ts";

export class RandomWorld extends BoardWorld {
  readonly #modules = new DrawModules(this.kernel.memory, this.tiling);
  /** By stream: what the kernel's table calls now. */
  readonly #draws = new Map<number, DrawExports & { chance: number }>();
  readonly #generators = new Uint8Array(this.kernel.memory.buffer, this.tiling.address.generators, 2 * GENERATOR_BYTES);
  readonly #startingGenerators = new Uint8Array(2 * GENERATOR_BYTES);
  #condition!: Condition;
  /** A frozen or empty board needs no draws. They are only owed, in case an edit brings it back to life. */
  #isFrozen = false;
  #owed = 0;

  override start({ condition, seed }: Run): void {
    this.#prepare(condition, 0);
    for (const { start } of this.#draws.values()) start(seed);
    super.start({ condition, seed });
  }

  override restore(saved: SavedBoard): void {
    const { condition, generators, owed } = saved.draws!;
    this.#prepare(condition, owed);
    this.#generators.set(generators);
    super.restore(saved);
  }

  override view(): SavedBoard {
    const view = super.view();
    view.draws = { condition: this.#condition, generators: this.#generators, owed: this.#owed };
    return view;
  }

  /** Nothing looks for a cycle here, so the starting board is the only mark. */
  override mark(): void {
    super.mark();
    this.#startingGenerators.set(this.#generators);
    this.saved[0].draws!.generators = this.#startingGenerators;
  }

  #prepare(condition: Condition, owed: number): void {
    for (const [stream, chance] of chancesOf(condition)) {
      if (this.#draws.get(stream)?.chance !== chance) this.#link(stream, chance);
    }
    this.#condition = condition;
    this.#isFrozen = false;
    this.#owed = owed;
  }

  #link(stream: number, chance: number): void {
    const { draws } = this.kernel as KernelExports & { draws: WebAssembly.Table };
    const { start, draw } = this.#modules.withChance(stream, chance);
    draws.set(stream, draw);
    this.#draws.set(stream, { chance, start, draw });
  }

  protected override call(most: number, window: number): number {
    for (; this.#owed > 0; this.#owed--) for (const { draw } of this.#draws.values()) draw();
    return super.call(most, window);
  }

  override step(generations: number, log?: PopulationLog): void {
    const until = this.generation + generations;
    this.#isFrozen ||= this.advance(until, NO_WINDOW, log) !== Halt.none;
    const skipped = until - this.generation;
    for (let left = log ? skipped : 0; left > 0; left--) log!.push(this.population);
    this.#owed += skipped;
    this.generation = until;
  }

  /** Its tiles keep no counts. */
  protected override isKnownEmpty(): boolean {
    return false;
  }
}
