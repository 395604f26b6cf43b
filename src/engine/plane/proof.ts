// Proves that the plane has fallen into pieces that will never meet, and finds the generation at which it did.
import { type Cells, clustersOf, colOf, isShifted, moved, rowOf } from "../../life/plane/cells.ts";
import { periodicSince } from "../../life/plane/census.ts";
import { leastCommonMultiple, type Piece, pieceOf, REACH, type Track } from "../../life/plane/piece.ts";
import { ClusterCache } from "../cluster_cache.ts";
import type { PopulationLog } from "../population_log.ts";
import type { PlaneWorld } from "./plane_world.ts";

/** Tracks have fractional edges, so they count as meeting with a little to spare. */
const NEAR = REACH + 0.5;

/** Gliders keep one population, and blinkers too, so their periods never show in a census. */
const HIDDEN_PERIOD = 4;

/** A piece, with its first cell at `origin`. */
export interface Placed {
  piece: Piece;
  origin: number;
}

/** From `generation` on, the board is these pieces laid together. */
export interface Proof {
  generation: number;
  pieces: Placed[];
  period: number;
  /** The census rules out any earlier start of the cycle than this. */
  earliest: number;
  /** The pairs of pieces whose tracks have met, and from when to when, counted from `generation`. */
  meetings: Meeting[];
}

interface Meeting {
  pair: Placed[];
  from: number;
  to: number;
}

/** A prover is built for one rule. Nearly every cluster has been seen before, and the plain definition decides the rest. */
export class Prover {
  readonly #cache = new ClusterCache<Piece>();
  #failures = 0;
  /** A multiple of the periods that have been found, and that the census did not show. */
  #hidden = HIDDEN_PERIOD;

  constructor(readonly rule: string) {}

  /** To be called when the census has not been repeating. */
  startAfresh(): void {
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
    const unit = leastCommonMultiple(censusPeriod, this.#hidden);
    // A long spaceship holds together only over a long stretch, and two that part slowly come apart only in a short one.
    if (unit * 2 ** (this.#failures >> 1) > generation) this.#failures = 0;
    const stretch = unit * 2 ** (this.#failures++ >> 1);
    if (stretch > generation + HIDDEN_PERIOD) return undefined;

    const cells = world.cells();
    const patience = Math.min(stretch, Math.max(unit, 2 * Math.sqrt(generation)));
    const pieces: Placed[] = [];
    let period = 1;
    for (const cluster of clustersOf(cells, REACH, world.trace(stretch, log))) {
      const piece = this.#pieceOf(cluster, patience);
      if (!piece) return undefined;
      pieces.push({ piece, origin: cluster[0] });
      period = leastCommonMultiple(period, piece.period);
    }
    this.#hidden = leastCommonMultiple(HIDDEN_PERIOD, period);
    if (stretch % period !== 0 || world.population > world.bound) return undefined;

    const earliest = periodicSince(log.values, period, world.generation);
    const meetings = meetingsOf(pieces, earliest - generation);
    return meetings.every(({ to }) => to < 0) ? { generation, pieces, period, earliest, meetings } : undefined;
  }

  #pieceOf(cluster: Cells, within: number): Piece | undefined {
    const origin = cluster[0];
    let hash = 0;
    for (const cell of cluster) {
      hash = Math.imul(hash, 1000003) + 1021 * rowOf(cell - origin) + colOf(cell - origin) | 0;
    }
    const cached = this.#cache.get(hash);
    if (cached && isShifted(cached.phases[0], cluster, origin)) return cached;

    const piece = pieceOf(moved(cluster, -origin), this.rule, within);
    if (piece) this.#cache.set(hash, piece, piece.phases.reduce((cells, { length }) => cells + length, 0));
    return piece;
  }
}

/** The meetings of pieces of different velocity that end after time `since`, which is in the past. */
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

function trackOf({ piece: { track }, origin }: Placed): Track {
  const row = rowOf(origin);
  const col = colOf(origin);
  const { top, bottom, left, right, down, across } = track;
  return { top: top + row, bottom: bottom + row, left: left + col, right: right + col, down, across };
}

function trackAround(a: Track, b: Track): Track {
  return {
    top: Math.min(a.top, b.top),
    bottom: Math.max(a.bottom, b.bottom),
    left: Math.min(a.left, b.left),
    right: Math.max(a.right, b.right),
    down: a.down,
    across: a.across,
  };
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
    const time = generation - proof.generation;
    if (generation > start && (gaps.get(time - 1) ?? Infinity) > REACH) continue;
    world.stepTo(generation);
    const isThere = ({ piece, origin }: Placed): boolean =>
      piece.cellsAt(time, origin).every((cell) => world.has(cell));
    if (gaps.get(time) === 0 || !proof.pieces.every(isThere)) start = generation + 1;
  }
  return start;
}

/** For each time in any meeting, the least distance between cells of two pieces. */
function leastGaps(meetings: Meeting[]): Map<number, number> {
  const gaps = new Map<number, number>();
  for (const { pair, from, to } of meetings) {
    for (let time = Math.ceil(from); time <= to; time++) {
      const [a, b] = pair.map(({ piece, origin }) => piece.cellsAt(time, origin));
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
