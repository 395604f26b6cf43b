// Assembles the WebAssembly module for one rule, size and boundary. docs/architecture.md explains the design.
import { BOUNDARIES } from "../../life/boundaries.ts";
import { type Condition, isRandom } from "../../life/run.ts";
import { ruleCircuit } from "../kernel/circuit.ts";
import {
  advance,
  GLOBALS,
  Halt,
  type Halting,
  PAGE_BYTES,
  type Step,
  type Stepper,
  USUAL_HALTS,
} from "../kernel/generations.ts";
import type { Design } from "../kernel/tile_step.ts";
import { increase, moduleOf } from "../kernel/wat.ts";
import { generationStep } from "./board_step.ts";
import { soupFill } from "./soups.ts";
import { Masks, type TileKind, Tiling } from "./tiling.ts";

export interface KernelExports extends Stepper {
  /** Draws a soup into the first board. The generator's state and the threshold are in 2^-32ths. */
  fillSoup(s0: number, s1: number, s2: number, threshold: number): void;
  /** Starts from the first board, and gives its population. */
  restart(): number;
  /** The largest population since then. */
  highest(): number;
}

export interface KernelOptions {
  /** How many 128-bit vectors make a line of a tile. */
  vectors: number;
  countsActivity?: boolean;
}

export interface Kernel {
  tiling: Tiling;
  instantiate(): KernelExports;
}

/** How a kernel goes from one generation to the next. */
interface Stepping {
  /** Its functions must include `$queueAwakeTiles`. */
  step(masks: Masks, design: Design, kinds: TileKind[]): Step;
  halts: Halting[];
}

const HAS_RETURNED = `(if (result i32) (i32.eq (global.get $population) (local.get $markedPopulation))
  (then (call $equalsSaved (local.get $mark)))
  (else (i32.const 0)))`;

const BY_THE_RULE: Stepping = {
  step: generationStep,
  halts: [...USUAL_HALTS, { halt: Halt.returned, test: HAS_RETURNED }],
};

export function buildKernel(
  condition: Condition,
  { vectors, countsActivity }: KernelOptions,
  stepping = BY_THE_RULE,
): Kernel {
  const { rule, boundary, width, height } = condition;
  const tiling = new Tiling({ width, height }, BOUNDARIES[boundary].wraps, vectors, isRandom(condition));
  const { kinds, indices } = tiling.classify();
  const offsets = Int32Array.from({ length: tiling.tiles }, (_, tile) => tiling.tileOffset(tile));
  const name = [rule, boundary, width, height, vectors, countsActivity, condition.synchrony < 1, condition.noise > 0]
    .join();
  const module = moduleOf(name, () => {
    const masks = new Masks(tiling);
    const design = { ...tiling, ...tiling.address, circuit: ruleCircuit(rule), countsActivity };
    const step = stepping.step(masks, design, kinds);
    const series = countsActivity ? ["$population", "$activity"] : ["$population"];
    const pages = Math.ceil(tiling.address.end / PAGE_BYTES);
    return `(module
      (memory (export "memory") ${pages} ${pages}) ;; a fixed size makes bounds checks cheaper
      ${GLOBALS}
      (global $lastDifference (mut i32) (i32.const 0))
      ${masks.dataSegment()}
      ${soupFill(tiling)}
      ${restart(tiling, countsActivity)}
      (func (export "highest") (result i32) (global.get $highest))
      ${equalsSaved(tiling)}
      ${advance(step, tiling.address.log, stepping.halts, series)})`;
  });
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
function restart({ address, tiles, lines, lineBytes, shelfBytes, boardBytes }: Tiling, countsActivity = false): string {
  const clearActivity =
    `(i32.store offset=${address.activities} (i32.mul (local.get $tile) (i32.const 4)) (i32.const 0))`;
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
        (drop ${increase("$at", shelfBytes)})
        (br_if $lines (i32.lt_u ${increase("$line", 1)} (i32.const ${lines}))))
      (i32.store offset=${address.populations} (i32.mul (local.get $tile) (i32.const 8)) (local.get $count))
      (i32.store offset=${address.populations + 4} (i32.mul (local.get $tile) (i32.const 8)) (local.get $count))
      ${countsActivity ? clearActivity : ""}
      (i32.store8 offset=${address.awake} (local.get $tile) (i32.const 255))
      (drop ${increase("$total", "(local.get $count)")})
      (br_if $tiles (i32.lt_u ${increase("$tile", 1)} (i32.const ${tiles}))))
    (call $queueAwakeTiles)
    (global.set $present (i32.const 0))
    (global.set $streak (i32.const 0))
    ${countsActivity ? "(global.set $activity (i32.const 0))" : ""}
    (global.set $population (local.get $total))
    (global.set $previousPopulation (local.get $total))
    (global.set $highest (local.get $total))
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
