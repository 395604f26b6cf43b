import type { Block } from "../results/journal.ts";
import { arrayBytesIn } from "../results/tally/tally.ts";
import type { Span } from "./block.ts";

// Blocks this large make messages cheap, and stay well under the point where a worker cuts one short.
const TARGET_MILLISECONDS = 40;
const TARGET_BYTES = 2 ** 21;
const HELD_BYTES_FOR_EACH_WORKER = 2 ** 24;
const BYTES_AROUND_A_TALLY = 1024;
/** Before any run has been timed, a span is at most this long, and at most this fraction of a worker's runs. */
const LONGEST_FIRST_SPAN = 1000;
const FIRST_FRACTION = 1 / 4;
/** With so many runs to each worker, even slow ones end evenly. */
const MANY_RUNS = 100;

/** Hands out spans of runs, earliest first, and gives the finished blocks back in order. */
export class Schedule {
  /** Spans not yet handed out, in order. */
  readonly #waiting: Span[];
  /** Finished blocks by their first position, until their turn. */
  readonly #held = new Map<number, Block>();
  #heldBytes = 0;
  /** The first position that has not been given back. */
  #next: number;
  #spanSize = 1;
  /** Whether the latest block took much less than its time for each run. */
  areRunsQuick = false;

  constructor(all: Span, readonly workers: number) {
    this.#waiting = [{ ...all }];
    this.#next = all.first;
    // The main thread has libraries to load at first, and the workers must not wait for it. They cut long spans short.
    const runsEach = all.count / workers;
    if (runsEach >= MANY_RUNS) {
      this.#spanSize = Math.min(LONGEST_FIRST_SPAN, Math.floor(runsEach * FIRST_FRACTION));
      this.areRunsQuick = true;
    }
  }

  get isAllHandedOut(): boolean {
    return this.#waiting.length === 0;
  }

  /** Gives nothing while too much is held behind a slow run or a slow disk, unless it is the run that all wait for. */
  nextSpan(): Span | undefined {
    const earliest = this.#waiting[0];
    if (!earliest) return undefined;
    const isFull = this.#heldBytes > HELD_BYTES_FOR_EACH_WORKER * this.workers;
    if (isFull && earliest.first !== this.#next) return undefined;
    const span = { first: earliest.first, count: Math.min(this.#spanSize, earliest.count) };
    earliest.first += span.count;
    earliest.count -= span.count;
    if (earliest.count === 0) this.#waiting.shift();
    return span;
  }

  /** The block may cover only the start of its span. The rest is handed out again. */
  accept(span: Span, block: Block, milliseconds: number): void {
    this.#held.set(block.first, block);
    this.#heldBytes += bytesIn(block);
    if (block.count < span.count) {
      this.#waiting.push({ first: span.first + block.count, count: span.count - block.count });
      this.#waiting.sort((a, b) => a.first - b.first);
    }
    this.areRunsQuick = milliseconds / block.count < TARGET_MILLISECONDS / 4;
    const fitting = block.count * Math.min(TARGET_MILLISECONDS / milliseconds, TARGET_BYTES / bytesIn(block));
    this.#spanSize = Math.max(1, Math.min(Math.floor(fitting), 2 * this.#spanSize));
  }

  takeBlock(): Block | undefined {
    const block = this.#held.get(this.#next);
    if (!block) return undefined;
    this.#held.delete(this.#next);
    this.#heldBytes -= bytesIn(block);
    this.#next += block.count;
    return block;
  }
}

function bytesIn({ rows, tallies }: Block): number {
  const inRows = rows.reduce((bytes, { length }) => bytes + length, 0);
  return tallies.reduce((bytes, tally) => bytes + arrayBytesIn(tally) + BYTES_AROUND_A_TALLY, inRows);
}
