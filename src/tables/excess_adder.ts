// Adds up the excess of runs in WebAssembly, four rows at a time, and hands the sums to a tally only now and then.
// This is done for every generation of every run, and in JavaScript it takes a sixth of a small board's time.
import { increase, moduleOf } from "../engine/kernel/wat.ts";
import { addProduct, type ExactSums } from "./exact_sums.ts";

/** More than the mean census of the longest run has. */
const MAX_ROWS = 5000;
const ROWS_IN_A_VECTOR = 4;
/** A row's sum of squares has 64 bits, and the rest have 32. */
const ADDRESS = { values: 0, swings: 4 * MAX_ROWS, sums: 8 * MAX_ROWS, squares: 12 * MAX_ROWS };
/** While the runs' largest values add up to less than this, one more run cannot overflow a sum. */
const SAFE_TOTAL = 2 ** 30;

/** `add` gives the largest value of the run or its tail in the rows. It clears their swings for the next run. */
function moduleText(): string {
  const addTo = (address: number, at: string, shape: string, term: string): string =>
    `(v128.store offset=${address} ${at} (${shape}.add (v128.load offset=${address} ${at}) ${term}))`;
  const addSquares = (half: string, index: number): string =>
    addTo(
      ADDRESS.squares + 16 * index,
      "(i32.shl (local.get $at) (i32.const 1))",
      "i64x2",
      `(i64x2.extmul_${half}_i32x4_s (local.get $excess) (i32x4.add (local.get $value) (local.get $base)))`,
    );
  const takeLargerLane = (lane: number): string =>
    `(local.set $largest (i32x4.max_u (local.get $largest) (i32x4.splat (i32x4.extract_lane ${lane} (local.get $largest)))))`;
  return `(module
    (memory (export "memory") 2 2)
    (func (export "add") (param $rows i32) (param $level i32) (result i32)
      (local $at i32) (local $value v128) (local $base v128) (local $excess v128) (local $largest v128)
      (local $levels v128)
      (local.set $levels (i32x4.splat (local.get $level)))
      (loop $vectors
        (local.set $value (v128.load offset=${ADDRESS.values} (local.get $at)))
        (local.set $base (i32x4.add (local.get $levels) (v128.load offset=${ADDRESS.swings} (local.get $at))))
        (v128.store offset=${ADDRESS.swings} (local.get $at) (v128.const i64x2 0 0))
        (local.set $excess (i32x4.sub (local.get $value) (local.get $base)))
        (local.set $largest (i32x4.max_u (local.get $largest) (i32x4.max_u (local.get $value) (local.get $base))))
        ${addTo(ADDRESS.sums, "(local.get $at)", "i32x4", "(local.get $excess)")}
        ${["low", "high"].map(addSquares).join("\n")}
        (br_if $vectors (i32.lt_u ${increase("$at", 16)} (i32.mul (local.get $rows) (i32.const 4)))))
      ${[1, 2, 3].map(takeLargerLane).join("\n")}
      (i32x4.extract_lane 0 (local.get $largest))))`;
}

export class ExcessAdder {
  /** A run's value in each row. It is below 2^30, as every population is. */
  readonly values: Uint32Array;
  /** How far its tail is above some level there. These start as zeros, which suits a constant tail. */
  readonly swings: Int32Array;
  readonly #sums: Int32Array;
  /** The low and the high half of each. */
  readonly #squares: Int32Array;
  readonly #add: (rows: number, level: number) => number;
  /** Whose sums these are, how many rows they fill, and the largest values of their runs added up. */
  #tally?: { excess: ExactSums };
  #rows = 0;
  #total = 0;

  constructor() {
    const { memory, add } = new WebAssembly.Instance(moduleOf("excess", moduleText)).exports;
    const { buffer } = memory as WebAssembly.Memory;
    this.values = new Uint32Array(buffer, ADDRESS.values, MAX_ROWS);
    this.swings = new Int32Array(buffer, ADDRESS.swings, MAX_ROWS);
    this.#sums = new Int32Array(buffer, ADDRESS.sums, MAX_ROWS);
    this.#squares = new Int32Array(buffer, ADDRESS.squares, 2 * MAX_ROWS);
    this.#add = add as (rows: number, level: number) => number;
  }

  /** Adds the first rows of `values`, less `level` and `swings`. The tally has them once `flush` has been called. */
  add(tally: { excess: ExactSums }, rows: number, level: number): void {
    if (tally !== this.#tally || this.#total >= SAFE_TOTAL) this.flush();
    // The last vector reaches past the rows.
    for (let row = rows; row < rows + ROWS_IN_A_VECTOR; row++) this.values[row] = level;
    this.#tally = tally;
    this.#rows = Math.max(this.#rows, rows);
    this.#total += this.#add(rows, level);
  }

  flush(): void {
    for (let row = 0; row < this.#rows; row++) {
      const { excess } = this.#tally!;
      addProduct(excess, 2 * row, this.#sums[row], 1);
      addProduct(excess, 2 * row + 1, this.#squares[2 * row] >>> 0, 1);
      addProduct(excess, 2 * row + 1, this.#squares[2 * row + 1], 2 ** 32);
    }
    this.#sums.fill(0, 0, this.#rows);
    this.#squares.fill(0, 0, 2 * this.#rows);
    this.#rows = 0;
    this.#total = 0;
  }
}
