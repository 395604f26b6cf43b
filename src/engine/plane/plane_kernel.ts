// Assembles the WebAssembly module that steps a pool of tiles under one rule. docs/architecture.md explains the design.
//
// Each tile has one record in the pool. With 4 lines, and Z for a line of zeros:
//
//   Z 0 Z 3 Z 1 2 | Z 0 Z 3 Z 1 2 | links to the 8 neighbours, populations, and what TileWorld keeps
//    first board     second board
//
// The first and last lines lie between zeros. Loaded a lane early or late, a tile's own line leaves one lane empty, and
// its neighbour's fills just that lane. Tile 0 stays empty, and stands for every neighbour that is missing.
import { ruleCircuit } from "../kernel/circuit.ts";
import {
  advance,
  calledStep,
  GLOBALS,
  Halt,
  PAGE_BYTES,
  queueAwakeTiles,
  type Stepper,
  USUAL_HALTS,
} from "../kernel/generations.ts";
import { type Addressing, type Direction, tileStep } from "../kernel/tile_step.ts";
import { type Code, increase, type Line, load, moduleOf, or, VECTOR_BYTES } from "../kernel/wat.ts";

export const TILE_SIDE = 32;
export const TILE_BYTES = 512;
export const MAX_TILES = 2 ** 22;
/** Where these lie in a record. The links are in reading order. */
export const RECORD = { links: 448, populations: 480, free: 488 };

const LANE_BYTES = TILE_SIDE / 8;

export const ADDRESS = {
  scratch: 0,
  spare: 512,
  log: 1024,
  awake: PAGE_BYTES,
  queue: PAGE_BYTES + MAX_TILES,
  // Pages cost nothing until they are touched, so the flags and the queue have room for the largest pool.
  pool: PAGE_BYTES + 5 * MAX_TILES,
};

interface PlaneExports extends Stepper {
  /** How many tiles the next generation will step. */
  queued(): number;
  /** Goes on with a pool of so many tiles, and queues those that are flagged. */
  resume(tiles: number, present: number, population: number, previousPopulation: number): void;
}

export class PlaneKernel {
  readonly lines: number;
  readonly lineBytes: number;
  readonly boardBytes: number;
  readonly #module: WebAssembly.Module;

  /** A line of a tile is `vectors` 128-bit vectors. */
  constructor(readonly rule: string, vectors: number) {
    this.lineBytes = vectors * VECTOR_BYTES;
    this.lines = TILE_SIDE * LANE_BYTES / this.lineBytes;
    this.boardBytes = (this.lines + 3) * this.lineBytes;
    this.#module = moduleOf(["plane", rule, vectors].join(), () => this.#text(vectors));
  }

  #text(vectors: number): string {
    const design = {
      laneBits: TILE_SIDE,
      vectors,
      lines: this.lines,
      circuit: ruleCircuit(this.rule),
      ...ADDRESS,
    } as const;
    const links = followLinks();
    const tile = tileStep(design, this.#addressing());
    const step = calledStep(stepQueuedTiles(this.boardBytes));
    const isOvergrown = "(i32.gt_u (global.get $population) (local.get $markedPopulation))";
    return `(module
      (import "world" "surround" (func $surround (param i32) (result i32)))
      (memory (export "memory") ${ADDRESS.pool / PAGE_BYTES + 1})
      ${GLOBALS}
      (global $tiles (mut i32) (i32.const 0))
      (func $stepTile (param $tile i32) (param $from i32) (param $to i32) (param $mask i32) (result i32)
        ${links.locals} ${tile.locals}
        ${links.body}
        ${tile.body})
      ${queueAwakeTiles(ADDRESS, "(global.get $tiles)")}
      ${advance(step, ADDRESS.log, [...USUAL_HALTS, { halt: Halt.overgrown, test: isOvergrown }])}
      (func (export "queued") (result i32) (i32.div_u (global.get $queueEnd) (i32.const 4)))
      ${RESUME})`;
  }

  /** `surround` must give a tile the neighbours that its live cells touch, and say how many tiles there then are. */
  instantiate(surround: (tile: number) => number): PlaneExports {
    return new WebAssembly.Instance(this.#module, { world: { surround } }).exports as unknown as PlaneExports;
  }

  /** Where a row lies in a board. */
  rowOffset(row: number): number {
    return this.#lineOffset(row % this.lines) + Math.floor(row / this.lines) * LANE_BYTES;
  }

  #lineOffset(line: number): number {
    return (line === 0 ? 1 : line === this.lines - 1 ? 3 : 4 + line) * this.lineBytes;
  }

  #addressing(): Addressing {
    const first = ADDRESS.pool + this.#lineOffset(0);
    const last = ADDRESS.pool + this.#lineOffset(this.lines - 1);
    const farLane = this.lineBytes - LANE_BYTES;
    return {
      width: TILE_SIDE,
      height: TILE_SIDE,
      westWidth: TILE_SIDE,
      read: (across, line) => {
        const from = (down: Direction, offset: number): Line =>
          load(offset, `(local.get $from${nameOf(down, across)})`);
        if (line === -1) return or(from(0, last - LANE_BYTES), from(-1, last + farLane));
        if (line === this.lines) return or(from(0, first + LANE_BYTES), from(1, first - farLane));
        return from(0, ADDRESS.pool + this.#lineOffset(line));
      },
      target: (line) => ({ offset: ADDRESS.pool + this.#lineOffset(line), base: "(local.get $to)" }),
      flagOf: (down, across) =>
        `(i32.add (i32.const ${ADDRESS.awake})
          (i32.shr_u (local.get $tile${nameOf(down, across)}) (i32.const ${Math.log2(TILE_BYTES)})))`,
    };
  }
}

/** The eight directions, in the order of the links. The one opposite to link i is link 7 - i. */
export const NEIGHBOURS: [down: Direction, across: Direction][] = [
  [-1, -1],
  [-1, 0],
  [-1, 1],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 0],
  [1, 1],
];

function nameOf(down: Direction, across: Direction): string {
  return `${["North", "", "South"][down + 1]}${["West", "", "East"][across + 1]}_`;
}

/** Bounds checks may be off, so whatever is read from memory and used as an address is first masked to the pool. */
const POOL_BYTES = `(i32.sub (i32.mul (memory.size) (i32.const ${PAGE_BYTES})) (i32.const ${ADDRESS.pool}))`;
const POOL_MASK = `(i32.sub ${POOL_BYTES} (i32.const ${TILE_BYTES}))`;

function followLinks(): Code {
  const links = NEIGHBOURS.map(([down, across], index) => ({
    name: nameOf(down, across),
    tile: `(i32.and (local.get $mask) (i32.load offset=${ADDRESS.pool + RECORD.links + 4 * index} (local.get $tile)))`,
  }));
  const all = [...links, { name: nameOf(0, 0), tile: "(local.get $tile)" }];
  const declare = all.map(({ name }) => `(local $tile${name} i32) (local $from${name} i32)`);
  const set = all.map(({ name, tile }) =>
    `(local.set $from${name} (i32.add (local.tee $tile${name} ${tile}) (local.get $from)))`
  );
  return { locals: declare.join(" "), body: set.join("\n") };
}

/** One generation. A tile that wakes tile 0 has touched a missing neighbour, and is given one at once. */
function stepQueuedTiles(boardBytes: number): string {
  return `(func $step
    (local $at i32) (local $tile i32) (local $from i32) (local $to i32) (local $slot i32) (local $count i32)
    (local $total i32) (local $mask i32)
    (local.set $mask ${POOL_MASK})
    (local.set $from (i32.mul (global.get $present) (i32.const ${boardBytes})))
    (local.set $to (i32.sub (i32.const ${boardBytes}) (local.get $from)))
    (global.set $present (i32.eqz (global.get $present)))
    (local.set $total (global.get $previousPopulation))
    (block $done (loop $tiles
      (br_if $done (i32.eq (local.get $at) (global.get $queueEnd)))
      (local.set $tile (i32.and (local.get $mask)
        (i32.mul (i32.load offset=${ADDRESS.queue} (local.get $at)) (i32.const ${TILE_BYTES}))))
      (local.set $count
        (call $stepTile (local.get $tile) (local.get $from) (i32.add (local.get $tile) (local.get $to)) (local.get $mask)))
      (local.set $slot (i32.add (local.get $tile) (i32.mul (global.get $present) (i32.const 4))))
      (local.set $total (i32.add (local.get $total)
        (i32.sub (local.get $count) (i32.load offset=${ADDRESS.pool + RECORD.populations} (local.get $slot)))))
      (i32.store offset=${ADDRESS.pool + RECORD.populations} (local.get $slot) (local.get $count))
      (if (i32.load8_u (i32.const ${ADDRESS.awake})) (then
        (i32.store8 (i32.const ${ADDRESS.awake}) (i32.const 0))
        (global.set $tiles (call $surround (i32.div_u (local.get $tile) (i32.const ${TILE_BYTES}))))
        (local.set $mask ${POOL_MASK})))
      (drop ${increase("$at", 4)})
      (br $tiles)))
    (global.set $previousPopulation (global.get $population))
    (global.set $population (local.get $total))
    (call $queueAwakeTiles))`;
}

const RESUME = `(func (export "resume")
  (param $tiles i32) (param $present i32) (param $population i32) (param $previous i32)
  (global.set $tiles (local.get $tiles))
  (global.set $present (local.get $present))
  (global.set $population (local.get $population))
  (global.set $previousPopulation (local.get $previous))
  (global.set $streak (i32.const 0))
  (call $queueAwakeTiles))`;
