// Generates `$step`, which takes the board through one generation, and `$queueAwakeTiles`, which prepares the next.
import { type Design, tileStep } from "./tile_step.ts";
import { FLAG_GROUP, type TileKind, type Tiling } from "./tiling.ts";
import { increase } from "./wat.ts";

export function generationStep(design: Design, kinds: TileKind[]): string {
  const { tiling } = design;
  if (tiling.tiles === 1) return stepLoneTile(design, kinds[0]);
  const place = { tile: "(local.get $tile)", from: "(local.get $from)", to: "(local.get $to)" };
  const tileSteps = kinds.map((kind, index) =>
    `(func $stepKind${index} (param $tile i32) (param $from i32) (param $to i32) (result i32)
      ${tileStep(design, kind, place)})`
  );
  return `${tileSteps.join("\n")}
    ${queueAwakeTiles(tiling)}
    ${stepQueuedTiles(tiling, kinds.length)}`;
}

/** One tile needs no queue. */
function stepLoneTile(design: Design, kind: TileKind): string {
  const { boardBytes, vectors } = design.tiling;
  const tile = "(i32.const 0)";
  const first = "(i32.const 0)";
  const second = `(i32.const ${boardBytes})`;
  const body = (from: string, to: string): string => tileStep(design, kind, { tile, from, to });
  // Fixed addresses need no bounds checks. Wide vectors have none anyway, and half the code is quicker to assemble.
  const directions = vectors === 1
    ? `(func $stepForth (result i32) ${body(first, second)})
      (func $stepBack (result i32) ${body(second, first)})`
    : `(func $stepTile (param $from i32) (param $to i32) (result i32) ${body("(local.get $from)", "(local.get $to)")})
      (func $stepForth (result i32) (call $stepTile ${first} ${second}))
      (func $stepBack (result i32) (call $stepTile ${second} ${first}))`;
  return `${directions}
    (func $queueAwakeTiles)
    (func $step
      (global.set $previousPopulation (global.get $population))
      (global.set $population (if (result i32) (global.get $present) (then (call $stepBack)) (else (call $stepForth))))
      (global.set $present (i32.eqz (global.get $present))))`;
}

/** Turns the awake flags into a list of tiles, and clears them. */
function queueAwakeTiles({ address, tiles }: Tiling): string {
  const takeFlags = Array.from({ length: FLAG_GROUP / 16 }, (_, vector) => {
    const place = `offset=${address.awake + 16 * vector} (local.get $group)`;
    return `(local.set $flags (i64.or (local.get $flags)
        (i64.shl (i64.extend_i32_u (i8x16.bitmask (v128.load ${place}))) (i64.const ${16 * vector}))))
      (v128.store ${place} (v128.const i64x2 0 0))`;
  });
  return `(func $queueAwakeTiles
    (local $group i32) (local $flags i64) (local $end i32)
    (loop $groups
      ${takeFlags.join("\n")}
      (block $none (loop $flags
        (br_if $none (i64.eqz (local.get $flags)))
        (i32.store offset=${address.queue} (local.get $end)
          (i32.add (local.get $group) (i32.wrap_i64 (i64.ctz (local.get $flags)))))
        (drop ${increase("$end", 4)})
        (local.set $flags (i64.and (local.get $flags) (i64.sub (local.get $flags) (i64.const 1))))
        (br $flags)))
      (br_if $groups (i32.lt_u ${increase("$group", FLAG_GROUP)} (i32.const ${tiles}))))
    (global.set $queueEnd (local.get $end)))`;
}

/** Tests for each kind in turn, the commonest first. That is quicker than a call through a table. */
function callStepOfKind(kinds: number, kind = 0): string {
  const call = `(call $stepKind${kind}
    (local.get $tile)
    (i32.add (local.get $from) (local.get $offset))
    (i32.add (local.get $to) (local.get $offset)))`;
  if (kind === kinds - 1) return call;
  return `(if (result i32) (i32.eq (local.get $kind) (i32.const ${kind}))
    (then ${call})
    (else ${callStepOfKind(kinds, kind + 1)}))`;
}

/** One generation. A sleeping tile is already right in the older board, and so is its count in that population. */
function stepQueuedTiles({ address, boardBytes }: Tiling, kinds: number): string {
  return `(func $step
    (local $at i32) (local $tile i32) (local $from i32) (local $to i32) (local $slot i32) (local $count i32)
    (local $total i32) (local $offset i32) (local $kind i32)
    (local.set $from (i32.mul (global.get $present) (i32.const ${boardBytes})))
    (local.set $to (i32.sub (i32.const ${boardBytes}) (local.get $from)))
    (global.set $present (i32.eqz (global.get $present)))
    (local.set $total (global.get $previousPopulation))
    (block $done (loop $tiles
      (br_if $done (i32.eq (local.get $at) (global.get $queueEnd)))
      (local.set $tile (i32.load offset=${address.queue} (local.get $at)))
      (local.set $offset (i32.load offset=${address.offsets} (i32.mul (local.get $tile) (i32.const 4))))
      (local.set $kind (i32.load8_u offset=${address.kinds} (local.get $tile)))
      (local.set $count ${callStepOfKind(kinds)})
      (local.set $slot (i32.add (i32.mul (local.get $tile) (i32.const 8)) (i32.mul (global.get $present) (i32.const 4))))
      (local.set $total (i32.add (local.get $total)
        (i32.sub (local.get $count) (i32.load offset=${address.populations} (local.get $slot)))))
      (i32.store offset=${address.populations} (local.get $slot) (local.get $count))
      (drop ${increase("$at", 4)})
      (br $tiles)))
    (global.set $previousPopulation (global.get $population))
    (global.set $population (local.get $total))
    (call $queueAwakeTiles))`;
}
