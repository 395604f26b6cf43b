// The plane, with escaping spaceships taken out of the tiles and counted by arithmetic.
//
// There are four headings: up, down, left and right. This is the one to the right:
//
//   ┌─────────────────┐
//   │ cells in the    │◀───── gap ─────▶ latest ─▶     earlier ─▶     earliest ─▶
//   │ tiles, stepped  │                  ship          ship           ship
//   └─────────────────┘                  └─────── set aside, and not stepped ───────┘
//                   reach              tail
//
//                  it flies outwards, with every cell behind it
//   in the tiles ──────────────────── #setAside ────────────────────▶ set aside ──┐ #measureGaps: there is room,
//        ▲                                                              │  ▲      │ so it is safe for so long
//        └─────────────────────────── #bringBack ───────────────────────┘  └──────┘
//                  the gap has closed, or someone asks for the cells
//
// Nothing spreads faster than a cell a generation, so a gap says how long its ship is surely safe. Only the latest ship
// of a heading is measured, since the others are further out. Ships that are aside never meet: a new one must lie
// behind the latest of every heading, and not gain on it.
import { soupGenerator } from "../../life/board.ts";
import { type Cells, colOf, rowOf, startingCells } from "../../life/plane/cells.ts";
import { populationBound } from "../../life/plane/census.ts";
import { NEAR, type Piece } from "../../life/plane/piece.ts";
import { type Run, startOf } from "../../life/run.ts";
import type { Box } from "../../life/segments.ts";
import { answerOf, Halt, haltIn, steppedIn } from "../kernel/generations.ts";
import type { PopulationLog } from "../population_log.ts";
import type { PieceFinder, Placed } from "./piece_finder.ts";
import { type PlaneKernel, TILE_SIDE } from "./plane_kernel.ts";
import { type Heading, HEADINGS, MARGIN, type Put, type Snapshot, TileWorld, type Visit } from "./tile_world.ts";

/** The period of a ship that is set aside divides this. */
const COMMON_PERIOD = 8;
/** It is at most this long, and its tiles have at most so many cells. */
const MAX_SHIP_LENGTH = 7;
const MAX_CELLS_AROUND = 30;
const MIN_GAP = 3;
/** A narrow gap must be measured often, and rarer ships than gliders are slow to find. Both pay only in a long run. */
const WIDE_GAP = 6;
const LONG_RUN = 2048;
const LOOK_EVERY = 48;
const MAX_SHIPS_IN_A_LOOK = 8;
/** Looking and measuring scan the pool, so both wait longer by a generation for every so many tiles. */
const TILES_FOR_A_GENERATION = 128;

/** The latest ship of a heading, which is also the nearest. */
interface Escaped extends Placed {
  earlier?: Escaped;
  /** The population of this ship and all the earlier ones, in each generation of the common period. */
  populations: number[];
}

const NO_SHIPS = HEADINGS.map(() => undefined);

export interface PlaneSnapshot extends Snapshot {
  latest: (Escaped | undefined)[];
}

export class PlaneWorld extends TileWorld {
  readonly #finder: PieceFinder;
  /** For each heading: its ships, and the last generation that can be stepped to. */
  #latest: (Escaped | undefined)[] = NO_SHIPS;
  #safeUntil = HEADINGS.map(() => Infinity);

  /** The population of all the ships, in each generation of the common period. */
  readonly #populations = new Int32Array(COMMON_PERIOD);
  #mostPopulation = 0;
  #nextLook = 0;
  /** If the tiles fall asleep by this generation, that does not show when they settled. */
  #unsureUntil = 0;

  constructor(kernel: PlaneKernel, finder: PieceFinder) {
    super(kernel);
    this.#finder = finder;
  }

  startRun(run: Run): void {
    if (startOf(run).kind === "soup") this.load(0, (put) => drawSoup(run, put));
    else this.start(startingCells(run));
    this.bound = populationBound(this.population);
  }

  override load(generation: number, list: (put: Put) => void): void {
    super.load(generation, list);
    this.#nextLook = generation + LOOK_EVERY;
    this.#unsureUntil = 0;
    this.#setShips(NO_SHIPS);
  }

  override save(old?: Snapshot): PlaneSnapshot {
    const snapshot = super.save(old) as PlaneSnapshot;
    snapshot.latest = this.#latest;
    return snapshot;
  }

  override restore(snapshot: PlaneSnapshot): void {
    super.restore(snapshot);
    this.#setShips(snapshot.latest);
  }

  override cells(): Cells {
    this.bringAllBack();
    return super.cells();
  }

  override has(cell: number): boolean {
    this.bringAllBack();
    return super.has(cell);
  }

  override bounds(): Box {
    this.bringAllBack();
    return super.bounds();
  }

  override visitCells(window: Box, visit: Visit): void {
    this.bringAllBack();
    super.visitCells(window, visit);
  }

  /** No ship is set aside meanwhile, but some may be brought back. */
  override trace(generations: number, log: PopulationLog): Cells {
    this.#nextLook = Math.max(this.#nextLook, this.generation + generations);
    return super.trace(generations, log);
  }

  shipsAside(): Placed[] {
    const ships: Placed[] = [];
    for (const latest of this.#latest) for (let ship = latest; ship; ship = ship.earlier) ships.push(ship);
    return ships;
  }

  populationAside(generation: number): number {
    return this.#populations[generation & COMMON_PERIOD - 1];
  }

  bringAllBack(): void {
    if (this.#mostPopulation > 0) this.#bringBack(this.shipsAside(), NO_SHIPS);
  }

  /** `asleep` means that the tiles have just settled, and that the ships will never meet them. */
  protected override call(most: number, window: number): number {
    if (this.generation >= this.#nextLook) this.#lookForShips();
    this.#measureGaps();
    const now = this.generation;
    const safeUntil = Math.min(this.#safeUntil[0], this.#safeUntil[1], this.#safeUntil[2], this.#safeUntil[3]);
    const steps = Math.min(most, this.#nextLook - now, safeUntil - now);
    const answer = super.call(steps, window, Math.max(0, this.bound - this.#mostPopulation));
    if (this.#mostPopulation === 0) return answer;

    const stepped = steppedIn(answer);
    // `populationAside` is written out here, as `populationAt` is in `#setAside`. The calls cost 2% of a soup.
    const { chunk } = this;
    const populations = this.#populations;
    for (let step = 0; step < stepped; step++) chunk[step] += populations[now + step + 1 & COMMON_PERIOD - 1];
    const halt = haltIn(answer);
    if (halt === Halt.none || halt === Halt.overgrown) return answer;
    // The tiles have died out or fallen asleep. That says nothing of the whole plane while a ship may yet come back.
    const end = now + stepped;
    const hasSettled = halt === Halt.asleep && end > this.#unsureUntil && end + 2 <= safeUntil;
    if (hasSettled) return answer;
    this.#unsureUntil = end + 1;
    // Halting as if overgrown lets the caller test the bound, which the kernel has left untested.
    return answerOf(stepped, this.chunk[stepped - 1] > this.bound ? Halt.overgrown : Halt.none);
  }

  #lookForShips(): void {
    const before = this.#latest;
    const mayHoldShip = this.generation < LONG_RUN ? mayHoldGlider : isSparse;
    for (let index = 0; index < HEADINGS.length; index++) {
      for (let ships = 0; ships < MAX_SHIPS_IN_A_LOOK; ships++) {
        if (!this.isAstirAtEdge(HEADINGS[index], mayHoldShip) || !this.#setAside(index)) break;
      }
    }
    this.#nextLook = this.generation + LOOK_EVERY + Math.floor(this.tiles / TILES_FOR_A_GENERATION);
    if (this.#latest === before) return;
    this.#unsureUntil = this.generation + 1;
    this.resume();
  }

  #setAside(index: number): boolean {
    const { generation, present } = this;
    const heading = HEADINGS[index];
    const ship = this.#outermostShip(heading);
    if (!ship) return false;
    const { piece, origin } = ship;
    // Tiles sleep by comparing the two boards, so the ship must leave both. Where it was not whole, cells are left.
    const flip = (): void => {
      this.flip(piece.cellsAt(0, origin), present);
      this.flip(piece.cellsAt(-1, origin), 1 - present);
    };
    flip();
    const rest = Math.max(this.reach(heading, 0), this.reach(heading, 1));
    const gap = tailOf(ship, heading, generation - 1) - rest;
    if (gap < NEAR + this.tiles / TILES_FOR_A_GENERATION || gap === Infinity) {
      flip();
      return false;
    }
    const earlier = this.#latest[index];
    const populations: number[] = [];
    for (let time = 0; time < COMMON_PERIOD; time++) {
      const phase = piece.phases[time - generation & piece.period - 1];
      populations.push((earlier?.populations[time] ?? 0) + phase.population);
    }
    const escaped = { piece, origin, generation, earlier, populations };
    this.#setShips(this.#latest.with(index, escaped));
    return true;
  }

  /** The cells outside the first gap, if they are a ship that flies out and will meet no other. */
  #outermostShip(heading: Heading): Placed | undefined {
    const reach = this.reach(heading);
    const gap = this.generation < LONG_RUN ? WIDE_GAP : MIN_GAP;
    const outer = this.cellsBeyond(heading, reach - MAX_SHIP_LENGTH - gap, MAX_CELLS_AROUND);
    if (!outer) return undefined;
    const depthOf = (cell: number): number => reach - distanceOf(cell, heading);
    // A bit for each depth that has a cell. The ship ends where a whole gap of them is clear.
    const depths = outer.reduce((bits, cell) => bits | 1 << depthOf(cell), 0);
    const gapBits = (1 << gap) - 1;
    let length = 1;
    while ((depths >> length & gapBits) !== 0) length++;
    if (length > MAX_SHIP_LENGTH) return undefined;
    const cells = outer.filter((cell) => depthOf(cell) < length);
    const piece = this.#finder.find(cells, COMMON_PERIOD);
    if (!piece || COMMON_PERIOD % piece.period !== 0 || speedOf(piece, heading) <= 0) return undefined;
    const ship = { piece, origin: cells[0], generation: this.generation };
    return this.#latest.every((ahead, at) => !ahead || staysBehind(ship, ahead, HEADINGS[at])) ? ship : undefined;
  }

  /** Makes sure that at least one more generation is safe. */
  #measureGaps(): void {
    // After a ship is brought back the tiles reach further, perhaps in every heading, so all are measured again.
    for (let index = this.#closedGap(); index !== undefined; index = this.#closedGap()) {
      const ship = this.#latest[index]!;
      this.#bringBack([ship], this.#latest.with(index, ship.earlier));
    }
  }

  /** Measures the gaps that are due, and gives the first heading in which there is no room left. */
  #closedGap(): number | undefined {
    const now = this.generation;
    for (let index = 0; index < HEADINGS.length; index++) {
      const ship = this.#latest[index];
      if (!ship || this.#safeUntil[index] > now) continue;
      const heading = HEADINGS[index];
      const room = tailOf(ship, heading, now) - this.reach(heading) - NEAR;
      if (room <= 0) return index;
      this.#safeUntil[index] = now + Math.ceil(room / (1 - speedOf(ship.piece, heading)));
    }
  }

  #bringBack(ships: Placed[], remaining: (Escaped | undefined)[]): void {
    for (const { piece, origin, generation } of ships) {
      this.flip(piece.cellsAt(this.generation - generation, origin), this.present);
      this.flip(piece.cellsAt(this.generation - generation - 1, origin), 1 - this.present);
    }
    this.surroundAll();
    this.resume();
    this.#setShips(remaining);
  }

  #setShips(latest: (Escaped | undefined)[]): void {
    this.#latest = latest;
    const populations = this.#populations.fill(0);
    for (let index = 0; index < HEADINGS.length; index++) {
      const ship = latest[index];
      this.#safeUntil[index] = ship ? 0 : Infinity;
      for (let time = 0; ship && time < COMMON_PERIOD; time++) populations[time] += ship.populations[time];
    }
    this.#mostPopulation = latest === NO_SHIPS ? 0 : populations.reduce((a, b) => Math.max(a, b));
  }
}

const isSparse = (population: number): boolean => population > 0 && population <= MAX_CELLS_AROUND;
const mayHoldGlider = (population: number, previous: number): boolean => population === 5 && previous === 5;

function distanceOf(cell: number, { down, across }: Heading): number {
  return down * rowOf(cell) + across * colOf(cell);
}

function speedOf({ track }: Piece, { down, across }: Heading): number {
  return down * track.down + across * track.across;
}

/** How far out the back of a ship is at least, in some generation. */
function tailOf({ piece, origin, generation }: Placed, heading: Heading, time: number): number {
  const { top, bottom, left, right } = piece.track;
  const back = heading.down > 0 ? top : heading.down < 0 ? -bottom : heading.across > 0 ? left : -right;
  return distanceOf(origin, heading) + back + (time - generation) * speedOf(piece, heading);
}

function staysBehind(ship: Placed, ahead: Placed, heading: Heading): boolean {
  const nose = -tailOf(ship, { down: -heading.down, across: -heading.across }, ship.generation);
  return tailOf(ahead, heading, ship.generation) - nose > NEAR &&
    speedOf(ship.piece, heading) <= speedOf(ahead.piece, heading);
}

/** Making a board first would take as long as a short run. */
function drawSoup({ condition: { width, height, density }, seed }: Run, put: Put): void {
  const random = soupGenerator(seed);
  const left = 0 - (width >> 1);
  const right = left + width - 1;
  for (let row = 0; row < height; row++) {
    for (let col = left, bits = 0; col <= right; col++) {
      bits |= Number(random() < density) << col + MARGIN;
      const endsTile = (col + MARGIN + 1 & TILE_SIDE - 1) === 0;
      if (col < right && !endsTile) continue;
      if (bits !== 0) put(row - (height >> 1), col, bits);
      bits = 0;
    }
  }
}
