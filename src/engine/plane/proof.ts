// Proves that the plane has fallen into pieces that will never meet, and finds the generation at which it did.
import { leastCommonMultiple } from "../../life/arithmetic.ts";
import { type Cells, clustersOf, colOf, rowOf } from "../../life/plane/cells.ts";
import { periodicSince } from "../../life/plane/census.ts";
import { NEAR, REACH, type Track, trackAround } from "../../life/plane/piece.ts";
import type { PopulationLog } from "../population_log.ts";
import type { PieceFinder, Placed } from "./piece_finder.ts";
import type { PlaneWorld } from "./plane_world.ts";

/** Gliders keep one population, and blinkers too, so their periods never show in a census. */
const HIDDEN_PERIOD = 4;
/** Tracing is about this much slower than stepping, so tries that fail are spread out by as much. */
const TRACING_SLOWDOWN = 8;

/** From `generation` on, the board is these pieces laid together. */
export interface Proof {
  generation: number;
  pieces: Placed[];
  period: number;
  /** The census rules out any earlier start of the cycle than this. */
  earliest: number;
  /** The pairs of pieces whose tracks have met, and from which generation to which. */
  meetings: Meeting[];
}

interface Meeting {
  pair: Placed[];
  from: number;
  to: number;
}

export class Prover {
  /** Every second failure doubles the stretch, which is the number of generations that a try follows. */
  #failures = 0;
  #isSpoilt = false;
  #nextTry = 0;
  /** A multiple of the periods that have been found, and that the census did not show. */
  #hidden = HIDDEN_PERIOD;

  constructor(readonly finder: PieceFinder) {}

  /** To be called when the census has not been repeating. */
  startAfresh(): void {
    this.#nextTry = 0;
    this.#failures = 0;
    this.#hidden = HIDDEN_PERIOD;
  }

  /**
   * Steps the world on for a stretch, and splits the cells that were alive meanwhile into clusters that cannot have
   * affected one another. Each must come back when it is alone. Those of one velocity then stay apart for ever, and the
   * others must never meet.
   */
  prove(world: PlaneWorld, censusPeriod: number, log: PopulationLog): Proof | undefined {
    const { generation } = world;
    if (generation < this.#nextTry) return undefined;
    const unit = leastCommonMultiple(censusPeriod, this.#hidden);
    // A long spaceship holds together only over a long stretch, and two that part slowly come apart only in a short one.
    if (this.#stretchOf(unit) > generation) this.#failures = 0;
    const stretch = this.#stretchOf(unit);
    this.#failures++;
    if (stretch > generation + HIDDEN_PERIOD) return undefined;

    this.#nextTry = generation + TRACING_SLOWDOWN * stretch;

    // A ship that is brought back during the stretch spoils the proof, which must not happen every time.
    if (this.#isSpoilt) world.bringAllBack();
    const ships = world.shipsAside();
    const cells = world.cellsInTiles();
    const clusters = clustersOf(cells, REACH, world.trace(stretch, log));
    this.#isSpoilt = world.shipsAside().length < ships.length;
    const patience = Math.min(stretch, Math.max(unit, 2 * Math.sqrt(generation)));
    const pieces = this.#isSpoilt ? undefined : this.#piecesOf(clusters, generation, patience)?.concat(ships);
    if (!pieces) return undefined;
    const period = periodOf(pieces);
    this.#hidden = leastCommonMultiple(HIDDEN_PERIOD, period);
    if (stretch % period !== 0 || world.population > world.bound) return undefined;

    const earliest = periodicSince(log.values, period, world.generation);
    const meetings = meetingsOf(pieces, earliest);
    return meetings.every(({ to }) => to < generation) ? { generation, pieces, period, earliest, meetings } : undefined;
  }

  #stretchOf(unit: number): number {
    return unit * 2 ** (this.#failures >> 1);
  }

  /** A world that has fallen asleep needs no proof. */
  piecesOfSleeper(world: PlaneWorld): Placed[] {
    const clusters = clustersOf(world.cellsInTiles(), REACH, world.cellsInTiles(true));
    return this.#piecesOf(clusters, world.generation, 2)!.concat(world.shipsAside());
  }

  #piecesOf(clusters: Cells[], generation: number, within: number): Placed[] | undefined {
    const pieces: Placed[] = [];
    for (const cluster of clusters) {
      const piece = this.finder.find(cluster, within);
      if (!piece) return undefined;
      pieces.push({ piece, origin: cluster[0], generation });
    }
    return pieces;
  }
}

export function periodOf(pieces: Placed[]): number {
  return pieces.reduce((period, { piece }) => leastCommonMultiple(period, piece.period), 1);
}

function cellsOf({ piece, origin, generation }: Placed, time: number): Cells {
  return piece.cellsAt(time - generation, origin);
}

/** The meetings of pieces of different velocity that end after generation `since`, which is in the past. */
export function meetingsOf(pieces: Placed[], since: number): Meeting[] {
  const groups = Array.from(Map.groupBy(pieces, ({ piece }) => piece.velocity).values(), (members) => {
    const tracks = members.map(trackOf);
    return { members, tracks, around: tracks.reduce(trackAround) };
  }).sort((a, b) => a.members.length - b.members.length);

  const meetings: Meeting[] = [];
  for (const [index, few] of groups.entries()) {
    for (const many of groups.slice(index + 1)) {
      for (const [at, track] of few.tracks.entries()) {
        // Most spaceships have long left the box around all the others.
        if (!timesOfMeeting(track, many.around, since)) continue;
        for (const [other, otherTrack] of many.tracks.entries()) {
          const times = timesOfMeeting(track, otherTrack, since);
          if (times) meetings.push({ pair: [few.members[at], many.members[other]], ...times });
        }
      }
    }
  }
  return meetings;
}

/** Where the track is at generation 0. */
function trackOf({ piece: { track }, origin, generation }: Placed): Track {
  const { top, bottom, left, right, down, across } = track;
  const row = rowOf(origin) - down * generation;
  const col = colOf(origin) - across * generation;
  return { top: top + row, bottom: bottom + row, left: left + col, right: right + col, down, across };
}

/** When two tracks are near in both rows and columns, from `since` on. */
function timesOfMeeting(a: Track, b: Track, since: number): { from: number; to: number } | undefined {
  const times = { from: since, to: Infinity };
  const narrow = (behind: number, ahead: number, speed: number): void => {
    if (speed === 0 && behind < 0 && ahead > 0) return;
    times.from = Math.max(times.from, Math.min(behind / speed, ahead / speed));
    times.to = speed === 0 ? -Infinity : Math.min(times.to, Math.max(behind / speed, ahead / speed));
  };
  narrow(b.top - a.bottom - NEAR, b.bottom - a.top + NEAR, a.down - b.down);
  narrow(b.left - a.right - NEAR, b.right - a.left + NEAR, a.across - b.across);
  return times.from <= times.to ? times : undefined;
}

/**
 * The first generation from which every board is the pieces laid together. `world` is no later than that, has their
 * population, and is stepped on. Once it is the pieces, it can differ again only just after two have been within reach.
 */
export function startOfPieces(world: PlaneWorld, proof: Proof): number {
  const gaps = leastGaps(proof.meetings);
  let start = world.generation;
  for (let generation = start; generation < proof.generation; generation++) {
    if (generation > start && (gaps.get(generation - 1) ?? Infinity) > REACH) continue;
    world.stepTo(generation);
    const isThere = (placed: Placed): boolean => cellsOf(placed, generation).every((cell) => world.has(cell));
    if (gaps.get(generation) === 0 || !proof.pieces.every(isThere)) start = generation + 1;
  }
  return start;
}

/** For each time in any meeting, the least distance between cells of two pieces. */
function leastGaps(meetings: Meeting[]): Map<number, number> {
  const gaps = new Map<number, number>();
  for (const { pair, from, to } of meetings) {
    for (let time = Math.ceil(from); time <= to; time++) {
      const [a, b] = pair.map((placed) => cellsOf(placed, time));
      let least = gaps.get(time) ?? Infinity;
      for (const cell of a) {
        for (const other of b) {
          least = Math.min(least, Math.max(Math.abs(rowOf(cell - other)), Math.abs(colOf(cell - other))));
        }
      }
      gaps.set(time, least);
    }
  }
  return gaps;
}
