import { sum } from "../../life/arithmetic.ts";
import { type Cells, colOf, isShifted, moved, rowOf } from "../../life/plane/cells.ts";
import { Piece, pieceOf } from "../../life/plane/piece.ts";
import { ClusterCache } from "../cluster_cache.ts";
import type { PlaneKernel } from "./plane_kernel.ts";
import { TileWorld } from "./tile_world.ts";

/** A piece, with its first cell at `origin` in some generation. */
export interface Placed {
  piece: Piece;
  origin: number;
  generation: number;
}

/** A phase takes as much memory as so many cells, beside its own. */
const PHASE_CELLS = 20;

/** Says whether a cluster comes back when it is alone. Nearly every one has been seen before. */
export class PieceFinder {
  readonly #cache = new ClusterCache<Piece | { cells: Cells; failedWithin: number }>();
  readonly #plane: TileWorld;

  constructor(kernel: PlaneKernel) {
    this.#plane = new TileWorld(kernel);
  }

  find(cluster: Cells, within: number): Piece | undefined {
    const origin = cluster[0];
    let hash = 0;
    for (const cell of cluster) {
      hash = Math.imul(hash, 1000003) + 1021 * rowOf(cell - origin) + colOf(cell - origin) | 0;
    }
    const cached = this.#cache.get(hash);
    if (cached && isShifted(cached.cells, cluster, origin)) {
      if (cached instanceof Piece) return cached;
      if (cached.failedWithin >= within) return undefined;
    }

    const cells = moved(cluster, -origin);
    const piece = pieceOf(cells, this.#plane, within);
    const size = piece ? sum(piece.phases.map((phase) => PHASE_CELLS + (phase.cells?.length ?? 0))) : cells.length;
    this.#cache.set(hash, piece ?? { cells, failedWithin: within }, size);
    return piece;
  }
}
