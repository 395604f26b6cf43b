// Assembles the WebAssembly module for one rule, size and boundary. docs/engine.md explains the design.
import compile from "watr/compile";
import { BOUNDARIES } from "../../life/boundaries.ts";
import type { Condition } from "../../life/run.ts";
import { ruleCircuit } from "./circuit.ts";
import { generationStep } from "./generation_step.ts";
import { soupFill } from "./soup_fill.ts";
import { Masks, Tiling } from "./tiling.ts";
import { increase } from "./wat.ts";

/** Why `advance` returned. */
export const Halt = {
  /** It stepped as far as asked. */
  none: 0,
  extinct: 1,
  /** The population has stayed the same for a whole window. */
  unchanged: 2,
  /** No tile is awake: the board is what it was two generations before (at generation 1, one before). */
  asleep: 3,
  /** The board equals the saved one that it was to watch for. */
  returned: 4,
} as const;
export type Halt = typeof Halt[keyof typeof Halt];

export interface KernelExports {
  memory: WebAssembly.Memory;
  /** Draws a soup into the first board. The generator's state and the threshold are in 2^-32ths. */
  fillSoup(s0: number, s1: number, s2: number, threshold: number): void;
  /** Starts from the first board, and gives its population. */
  restart(): number;
  /** Steps up to `most` generations and lists their populations. Gives `8 * generations + halt`. */
  advance(most: number, window: number, savedAddress: number, savedPopulation: number): number;
}

export interface Kernel {
  tiling: Tiling;
  instantiate(): KernelExports;
}

const PAGE_BYTES = 65536;

/** A line of a tile is `vectors` 128-bit vectors. */
export function buildKernel({ rule, boundary, width, height }: Condition, vectors: number): Kernel {
  const tiling = new Tiling({ width, height }, BOUNDARIES[boundary].wraps, vectors);
  const { kinds, indices } = tiling.classify();
  const offsets = Int32Array.from({ length: tiling.tiles }, (_, tile) => tiling.tileOffset(tile));
  const masks = new Masks(tiling);
  const step = generationStep({ tiling, circuit: ruleCircuit(rule), masks }, kinds);
  const pages = Math.ceil(tiling.address.end / PAGE_BYTES);
  const module = new WebAssembly.Module(compile(`(module
    (memory (export "memory") ${pages} ${pages}) ;; a fixed size makes bounds checks cheaper
    (global $present (mut i32) (i32.const 0)) ;; which of the two boards, 0 or 1
    (global $population (mut i32) (i32.const 0))
    (global $previousPopulation (mut i32) (i32.const 0))
    (global $streak (mut i32) (i32.const 0)) ;; generations since the population changed
    (global $queueEnd (mut i32) (i32.const 0))
    (global $lastDifference (mut i32) (i32.const 0))
    ${masks.dataSegment()}
    ${step}
    ${[soupFill, restart, equalsSaved, advance].map((writer) => writer(tiling)).join("\n")}
  )`));
  return {
    tiling,
    instantiate(): KernelExports {
      const kernel = new WebAssembly.Instance(module).exports as unknown as KernelExports;
      new Uint8Array(kernel.memory.buffer).set(indices, tiling.address.kinds);
      new Int32Array(kernel.memory.buffer, tiling.address.offsets).set(offsets);
      return kernel;
    },
  };
}

/** Both boards start alike: a tile that the first step leaves alone, with its neighbours, is still and may sleep. */
function restart({ address, tiles, lines, lineBytes, planeBytes, boardBytes }: Tiling): string {
  const countWords = Array.from({ length: lineBytes / 8 }, (_, word) => {
    const cells = `(i64.load offset=${address.boards + lineBytes + 8 * word} (local.get $at))`;
    return `(drop ${increase("$count", `(i32.wrap_i64 (i64.popcnt ${cells}))`)})`;
  });
  return `(func (export "restart") (result i32)
    (local $tile i32) (local $line i32) (local $at i32) (local $count i32) (local $total i32)
    (memory.copy (i32.const ${address.boards + boardBytes}) (i32.const ${address.boards}) (i32.const ${boardBytes}))
    (loop $tiles
      (local.set $count (i32.const 0))
      (local.set $line (i32.const 0))
      (local.set $at (i32.load offset=${address.offsets} (i32.mul (local.get $tile) (i32.const 4))))
      (loop $lines
        ${countWords.join("\n")}
        (drop ${increase("$at", planeBytes)})
        (br_if $lines (i32.lt_u ${increase("$line", 1)} (i32.const ${lines}))))
      (i32.store offset=${address.populations} (i32.mul (local.get $tile) (i32.const 8)) (local.get $count))
      (i32.store offset=${address.populations + 4} (i32.mul (local.get $tile) (i32.const 8)) (local.get $count))
      (i32.store8 offset=${address.awake} (local.get $tile) (i32.const 255))
      (drop ${increase("$total", "(local.get $count)")})
      (br_if $tiles (i32.lt_u ${increase("$tile", 1)} (i32.const ${tiles}))))
    (call $queueAwakeTiles)
    (global.set $present (i32.const 0))
    (global.set $streak (i32.const 0))
    (global.set $population (local.get $total))
    (global.set $previousPopulation (local.get $total))
    (local.get $total))`;
}

/** Starts where the boards last differed: they usually still do, and then one look is enough. */
function equalsSaved({ address, boardBytes }: Tiling): string {
  return `(func $equalsSaved (param $saved i32) (result i32)
    (local $at i32)
    (local.set $at (global.get $lastDifference))
    (loop $vectors
      (if (v128.any_true (v128.xor
          (v128.load (i32.add (local.get $saved) (local.get $at)))
          (v128.load offset=${address.boards}
            (i32.add (i32.mul (global.get $present) (i32.const ${boardBytes})) (local.get $at)))))
        (then (global.set $lastDifference (local.get $at)) (return (i32.const 0))))
      (if (i32.eq ${increase("$at", 16)} (i32.const ${boardBytes})) (then (local.set $at (i32.const 0))))
      (br_if $vectors (i32.ne (local.get $at) (global.get $lastDifference))))
    (i32.const 1))`;
}

function advance({ address }: Tiling): string {
  const halt = (why: Halt): string => `(return (i32.add (i32.mul (local.get $done) (i32.const 8)) (i32.const ${why})))`;
  return `(func (export "advance")
    (param $most i32) (param $window i32) (param $saved i32) (param $savedPopulation i32) (result i32)
    (local $done i32)
    (loop $generations
      (call $step)
      (i32.store offset=${address.log} (i32.mul (local.get $done) (i32.const 4)) (global.get $population))
      (drop ${increase("$done", 1)})
      (global.set $streak (select
        (i32.add (global.get $streak) (i32.const 1))
        (i32.const 0)
        (i32.eq (global.get $population) (global.get $previousPopulation))))
      (if (i32.eqz (global.get $population)) (then ${halt(Halt.extinct)}))
      (if (i32.ge_u (global.get $streak) (local.get $window)) (then ${halt(Halt.unchanged)}))
      (if (i32.eqz (global.get $queueEnd)) (then ${halt(Halt.asleep)}))
      (if (i32.eq (global.get $population) (local.get $savedPopulation))
        (then (if (call $equalsSaved (local.get $saved)) (then ${halt(Halt.returned)}))))
      (br_if $generations (i32.lt_u (local.get $done) (local.get $most))))
    ${halt(Halt.none)})`;
}
