// Generates the step that takes the board through one generation, and `$queueAwakeTiles`, which prepares the next.
import { calledStep, queueAwakeTiles, type Step } from "../kernel/generations.ts";
import {
  activityIn,
  type Addressing,
  type Design,
  type Direction,
  populationIn,
  tileStep,
} from "../kernel/tile_step.ts";
import { type Code, functionOf, increase, type Line, load, or } from "../kernel/wat.ts";
import type { Masks, TileKind, Tiling } from "./tiling.ts";

/** Expressions for the tile's index, and for its offsets in the present board and in the next. */
export interface TileAddress {
  tile: string;
  from: string;
  to: string;
}

export function generationStep(masks: Masks, design: Design, kinds: TileKind[]): Step {
  const { tiling } = masks;
  const stepOf = (kind: TileKind, where: TileAddress): Code => tileStep(design, addressingOf(kind, where, masks));
  if (tiling.tiles === 1) return stepLoneTile(tiling, design, (from, to) => stepOf(kinds[0], { tile: "", from, to }));

  const where = { tile: "(local.get $tile)", from: "(local.get $from)", to: "(local.get $to)" };
  const tileSteps = kinds.map((kind, index) =>
    functionOf(
      `$stepKind${index} (param $tile i32) (param $from i32) (param $to i32) (result i32)`,
      stepOf(kind, where),
    )
  );
  return calledStep(`${tileSteps.join("\n")}
    ${queueAwakeTiles(tiling.address, `(i32.const ${tiling.tiles})`)}
    ${stepQueuedTiles(tiling, kinds.length, design)}`);
}

export function addressingOf(kind: TileKind, where: TileAddress, masks: Masks): Addressing {
  const { tiling } = masks;
  const { address, lanes, laneBits, laneBytes, lines } = tiling;
  const { width, height, wrapsNorthTo, wrapsSouthTo } = kind;
  const tilesAcross = (direction: Direction): number | undefined => [kind.west, 0, kind.east][direction + 1];
  const tilesDown = (direction: Direction): number | undefined => [kind.north, 0, kind.south][direction + 1];
  const offsetOf = (across: number, row: number): number =>
    address.boards + across / tiling.rows * tiling.columnBytes + tiling.rowOffset(row);

  const hasFarRow = (line: number): boolean => wrapsSouthTo !== undefined && line === (height - 1) % lines + 1;
  const read = (direction: Direction, line: number): Line | undefined => {
    const across = tilesAcross(direction);
    if (across === undefined) return undefined;
    const cells = load(offsetOf(across, line), where.from);
    // The other lanes of that load hold zeros, or land past the board's last row, where they do no harm.
    const withFarRow = (row: number, lane: number): Line =>
      or(cells, load(offsetOf(across, row) - lane * laneBytes, where.from));
    if (line === -1 && wrapsNorthTo !== undefined) return withFarRow(wrapsNorthTo, 0);
    return hasFarRow(line) ? withFarRow(wrapsSouthTo!, Math.floor((height - 1) / lines)) : cells;
  };
  const inBoard = (line: number): Line | undefined => {
    const hasLane = (lane: number): boolean => lane * lines + line < height;
    return width === laneBits && hasLane(lanes - 1) ? undefined : masks.of(width, hasLane);
  };
  const flagOf = (down: Direction, across: Direction): string | undefined => {
    const distances = [tilesDown(down), tilesAcross(across)];
    if (distances.includes(undefined)) return undefined;
    return `(i32.add ${where.tile} (i32.const ${address.awake + distances[0]! + distances[1]!}))`;
  };
  const target = (line: number): { offset: number; base: string } => ({ offset: offsetOf(0, line), base: where.to });
  return { ...kind, read, target, inBoard, hasFarRow, flagOf: tiling.tiles > 1 ? flagOf : undefined };
}

/** One tile needs no queue. Its code lies in the loop itself, since a call would add a twentieth to its time. */
function stepLoneTile(
  { boardBytes, vectors }: Tiling,
  design: Design,
  stepOf: (from: string, to: string) => Code,
): Step {
  const first = "(i32.const 0)";
  const second = `(i32.const ${boardBytes})`;
  // Fixed addresses need no bounds checks. Wide vectors have none anyway, and half the code is quicker to assemble.
  const hasFixedAddresses = vectors === 1;
  const { locals, body } = hasFixedAddresses ? stepOf(first, second) : stepOf("(local.get $from)", "(local.get $to)");
  const counts = hasFixedAddresses
    ? `(if (result i32) (global.get $present) (then ${stepOf(second, first).body}) (else ${body}))`
    : `(block (result i32)
      (local.set $from (i32.mul (global.get $present) ${second}))
      (local.set $to (i32.xor (local.get $from) ${second}))
      ${body})`;
  return {
    functions: "(func $queueAwakeTiles)",
    locals: `(local $from i32) (local $to i32) (local $bothCounts i32) ${locals}`,
    body: `(local.set $bothCounts ${counts})
      ${design.countsActivity ? `(global.set $activity ${activityIn("(local.get $bothCounts)")})` : ""}
      (global.set $population ${populationIn("(local.get $bothCounts)")})
      (global.set $present (i32.xor (global.get $present) (i32.const 1)))`,
  };
}

/** Tests for each kind in turn, the commonest first. That is quicker than a call through a table. */
export function callStepOfKind(kinds: number, firstArgument: string, kind = 0): string {
  const call = `(call $stepKind${kind}
    ${firstArgument}
    (i32.add (local.get $from) (local.get $offset))
    (i32.add (local.get $to) (local.get $offset)))`;
  if (kind === kinds - 1) return call;
  return `(if (result i32) (i32.eq (local.get $kind) (i32.const ${kind}))
    (then ${call})
    (else ${callStepOfKind(kinds, firstArgument, kind + 1)}))`;
}

/** One generation. A sleeping tile is already right in the older board, and so is its count in that population. */
function stepQueuedTiles({ address, boardBytes }: Tiling, kinds: number, { countsActivity }: Design): string {
  // A sleeping tile swaps between two states, so its activity stays what it was when it was last stepped.
  const countActivity = `(local.set $slot (i32.mul (local.get $tile) (i32.const 4)))
    (global.set $activity (i32.add (global.get $activity)
      (i32.sub ${activityIn("(local.get $count)")} (i32.load offset=${address.activities} (local.get $slot)))))
    (i32.store offset=${address.activities} (local.get $slot) ${activityIn("(local.get $count)")})
    (local.set $count ${populationIn("(local.get $count)")})`;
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
      (local.set $count ${callStepOfKind(kinds, "(local.get $tile)")})
      ${countsActivity ? countActivity : ""}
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
