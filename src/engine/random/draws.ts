// Generates the module that draws one generation's chosen cells. life/chance.ts is the plain definition.
//
// Eight draws hold a byte for each of 64 cells, with its lowest bit in the first. No byte is put together. Going up
// from the lowest bit, two words say which bytes are at least the edge so far, and which are above it:
//
//   where the edge has a 1    atLeast &= draw    above &= draw
//   where it has a 0          atLeast |= draw    above |= draw
//
// The edge is built into the code, so this is a module of its own, which a kernel calls through its table. The rest of
// the chance only settles ties. It is set from outside, so chances that are close share a module.
import { CELLS_AT_ONCE, DRAWS_THROWN_AWAY, STREAMS } from "../../life/chance.ts";
import { GENERATOR_BYTES, type Tiling } from "../board/tiling.ts";
import { PAGE_BYTES } from "../kernel/generations.ts";
import { increase, moduleOf } from "../kernel/wat.ts";

const STATE = ["$a", "$b", "$c", "$counter"];

/** One step of SFC64 is its number, and then these in turn. */
const NEXT_NUMBER = "(local.set $drawn (i64.add (i64.add (local.get $a) (local.get $counter)) (local.get $b)))";
const NEXT_STATE = [
  ["$counter", "(i64.add (local.get $counter) (i64.const 1))"],
  ["$a", "(i64.xor (local.get $b) (i64.shr_u (local.get $b) (i64.const 11)))"],
  ["$b", "(i64.add (local.get $c) (i64.shl (local.get $c) (i64.const 3)))"],
  ["$c", "(i64.add (i64.rotl (local.get $c) (i64.const 24)) (local.get $drawn))"],
];

const DRAW = NEXT_NUMBER + NEXT_STATE.map(([name, next]) => `(local.set ${name} ${next})`).join("\n");
/** One word in five has a tie, so a branch for its first would often be mispredicted. */
const DRAW_IF_TIED = NEXT_NUMBER +
  NEXT_STATE.map(([name, next]) =>
    `(local.set ${name} (select (local.get ${name}) ${next} (i64.eqz (local.get $ties))))`
  )
    .join("\n");

export interface DrawExports {
  start(seed: number): void;
  draw(): void;
}

type Instance = DrawExports & { threshold: WebAssembly.Global };

/** The modules that draw into one kernel's memory. */
export class DrawModules {
  /** By stream and edge, so there are never many. */
  readonly #instances = new Map<string, Instance>();

  constructor(readonly memory: WebAssembly.Memory, readonly tiling: Tiling) {}

  /** What it gives draws with this chance until the next call for the same stream. */
  withChance(stream: number, chance: number): DrawExports {
    const edge = Math.floor(256 * chance);
    const instance = this.#instances.getOrInsertComputed([stream, edge].join(), () => {
      const module = drawsModule(this.tiling, stream, edge);
      return new WebAssembly.Instance(module, { kernel: { memory: this.memory } }).exports as unknown as Instance;
    });
    // A whole number is below a fraction just if it is below that fraction's ceiling.
    instance.threshold.value = BigInt(Math.ceil((256 * chance - edge) * 2 ** 53));
    return instance;
  }
}

/** Stream 1 writes the cells that it does not choose, which stay. Stream 2 writes those that it does, which flip. */
function drawsModule(tiling: Tiling, stream: number, edge: number): WebAssembly.Module {
  const state = tiling.address.generators + (stream - 1) * GENERATOR_BYTES;
  const locals = [...STATE, "$drawn", "$atLeast", "$above", "$ties"].map((name) => `(local ${name} i64)`).join(" ");
  const load = STATE.map((name, at) => `(local.set ${name} (i64.load (i32.const ${state + 8 * at})))`).join("\n");
  const store = STATE.map((name, at) => `(i64.store (i32.const ${state + 8 * at}) (local.get ${name}))`).join("\n");
  const pages = Math.ceil(tiling.address.end / PAGE_BYTES);
  const name = ["draws", tiling.size.width, tiling.size.height, tiling.vectors, stream, edge].join();
  return moduleOf(name, () =>
    `(module
    (import "kernel" "memory" (memory ${pages} ${pages}))
    (global $threshold (export "threshold") (mut i64) (i64.const 0))
    (func (export "start") (param $seed f64) ${locals} (local $thrown i32)
      (local.set $a (i64.trunc_f64_s (local.get $seed)))
      (local.set $b (i64.const ${stream}))
      (local.set $counter (i64.const 1))
      (loop $draws ${DRAW} (br_if $draws (i32.lt_u ${increase("$thrown", 1)} (i32.const ${DRAWS_THROWN_AWAY}))))
      ${store})
    (func (export "draw") ${locals} (local $row i32) (local $at i32) (local $end i32)
      ${load}
      ${drawRows(tiling, stream === STREAMS.updating, edge)}
      ${store}))`);
}

function drawRows(tiling: Tiling, isUpdating: boolean, edge: number): string {
  const { size, laneBits, laneBytes, lines, lineBytes, shelfBytes, columnBytes, address } = tiling;
  const first = (isUpdating ? address.stays : address.flips) + lineBytes;
  const wholeWords = Math.floor(size.width / CELLS_AT_ONCE);
  const wordBytes = CELLS_AT_ONCE / laneBits * columnBytes;
  const isCertain = edge === 256;
  const fillWord = (cells: number): string => {
    const unchosen = "(local.get $atLeast)";
    const word = within(cells, isUpdating ? unchosen : `(i64.xor ${unchosen} (i64.const -1))`);
    const highHalf = `(i64.store32 offset=${first + columnBytes} (local.get $at) (i64.shr_u ${word} (i64.const 32)))`;
    return `${isCertain ? "" : drawWord(edge, cells)}
      (i64.store${laneBits === 32 ? 32 : ""} offset=${first} (local.get $at) ${word})
      ${laneBits === 32 && cells > 32 ? highHalf : ""}`;
  };
  const wholeWordsOfRow = `(local.set $end (i32.add (local.get $at) (i32.const ${wholeWords * wordBytes})))
    (loop $words
      ${fillWord(CELLS_AT_ONCE)}
      (br_if $words (i32.ne ${increase("$at", wordBytes)} (local.get $end))))`;
  return `(loop $rows
    ;; As Tiling.rowOffset.
    (local.set $at (i32.add
      (i32.mul (i32.rem_u (local.get $row) (i32.const ${lines})) (i32.const ${shelfBytes}))
      (i32.mul (i32.div_u (local.get $row) (i32.const ${lines})) (i32.const ${laneBytes}))))
    ${wholeWords > 0 ? wholeWordsOfRow : ""}
    ${size.width % CELLS_AT_ONCE > 0 ? fillWord(size.width % CELLS_AT_ONCE) : ""}
    (br_if $rows (i32.lt_u ${increase("$row", 1)} (i32.const ${size.height}))))`;
}

/** Leaves the cells that are not chosen in `$atLeast`. */
function drawWord(edge: number, cells: number): string {
  const compare = (bit: number): string => {
    const gate = edge >> bit & 1 ? "and" : "or";
    const combine = (name: string): string =>
      `(local.set ${name} (i64.${gate} (local.get ${name}) (local.get $drawn)))`;
    return `${DRAW} ${combine("$atLeast")} ${combine("$above")}`;
  };
  const isChosen =
    "(i64.shr_s (i64.sub (i64.shr_u (local.get $drawn) (i64.const 11)) (global.get $threshold)) (i64.const 63))";
  const lowestTie = "(i64.and (local.get $ties) (i64.sub (i64.const 0) (local.get $ties)))";
  const settleLowestTie = `(local.set $atLeast (i64.xor (local.get $atLeast) (i64.and ${lowestTie} ${isChosen})))
    (local.set $ties (i64.and (local.get $ties) (i64.sub (local.get $ties) (i64.const 1))))`;
  return `(local.set $atLeast (i64.const -1))
    (local.set $above (i64.const 0))
    ${[0, 1, 2, 3, 4, 5, 6, 7].map(compare).join("\n")}
    (local.set $ties ${within(cells, "(i64.xor (local.get $atLeast) (local.get $above))")})
    ${DRAW_IF_TIED}
    ${settleLowestTie}
    (if (i64.ne (local.get $ties) (i64.const 0)) (then (loop $tied
      ${DRAW}
      ${settleLowestTie}
      (br_if $tied (i64.ne (local.get $ties) (i64.const 0))))))`;
}

function within(cells: number, word: string): string {
  return cells === CELLS_AT_ONCE ? word : `(i64.and ${word} (i64.const ${(1n << BigInt(cells)) - 1n}))`;
}
