// Generates the `$step` of a random run. It calls for the draws, and then steps every tile, since none can sleep.
import { STREAMS } from "../../life/chance.ts";
import type { Condition } from "../../life/run.ts";
import { addressingOf, callStepOfKind } from "../board/board_step.ts";
import type { Masks, TileKind } from "../board/tiling.ts";
import { calledStep, type Step } from "../kernel/generations.ts";
import { activityIn, type Addressing, type Design, populationIn, tileStep } from "../kernel/tile_step.ts";
import { functionOf, increase, type Line, load } from "../kernel/wat.ts";

/** The streams that a condition draws from. A kernel's table has a place for each, under its number. */
export function chancesOf({ synchrony, noise }: Condition): [stream: number, chance: number][] {
  const chances: [number, number][] = [];
  if (synchrony < 1) chances.push([STREAMS.updating, synchrony]);
  if (noise > 0) chances.push([STREAMS.flipping, noise]);
  return chances;
}

/** Afterwards `$queueEnd` is 0 if the board was frozen. */
export function randomStep(condition: Condition, masks: Masks, design: Design, kinds: TileKind[]): Step {
  const { tiling, tiling: { address, boardBytes } } = masks;
  const where = { tile: "", from: "(local.get $from)", to: "(local.get $to)" };
  const drawn = (region: number, line: number): Line => load(region + tiling.rowOffset(line), "(local.get $offset)");
  const chance: Addressing["chance"] = (line) => ({
    stays: condition.synchrony < 1 ? drawn(address.stays, line) : undefined,
    flips: condition.noise > 0 ? drawn(address.flips, line) : undefined,
  });
  const tileSteps = kinds.map((kind, index) =>
    functionOf(
      `$stepKind${index} (param $offset i32) (param $from i32) (param $to i32) (result i32)`,
      tileStep(design, { ...addressingOf(kind, where, masks), chance, flagOf: undefined }),
    )
  );
  return calledStep(`${tileSteps.join("\n")}
    (type $draw (func))
    (table (export "draws") 3 3 funcref)
    (func $queueAwakeTiles)
    (func $step
      (local $tile i32) (local $from i32) (local $to i32) (local $offset i32) (local $kind i32) (local $total i32)
      (local $wouldChange i32) (local $counts i32) (local $activity i32)
      ${chancesOf(condition).map(([stream]) => `(call_indirect (type $draw) (i32.const ${stream}))`).join("\n")}
      (local.set $from (i32.mul (global.get $present) (i32.const ${boardBytes})))
      (local.set $to (i32.sub (i32.const ${boardBytes}) (local.get $from)))
      (global.set $present (i32.eqz (global.get $present)))
      (loop $tiles
        (local.set $offset (i32.load offset=${address.offsets} (i32.mul (local.get $tile) (i32.const 4))))
        (local.set $kind (i32.load8_u offset=${address.kinds} (local.get $tile)))
        (local.set $counts ${callStepOfKind(kinds.length, "(local.get $offset)")})
        (drop ${increase("$total", populationIn("(local.get $counts)"))})
        ${design.countsActivity ? `(drop ${increase("$activity", activityIn("(local.get $counts)"))})` : ""}
        (local.set $wouldChange (i32.or (local.get $wouldChange) (global.get $queueEnd)))
        (br_if $tiles (i32.lt_u ${increase("$tile", 1)} (i32.const ${tiling.tiles}))))
      (global.set $queueEnd (local.get $wouldChange))
      ${design.countsActivity ? "(global.set $activity (local.get $activity))" : ""}
      (global.set $population (local.get $total)))`);
}
