// Counts objects quickly. Nearly every cluster has been seen before, and the plain definition decides the rest.
import { BOUNDARIES } from "../../life/boundaries.ts";
import { countObjects } from "../../life/objects/count.ts";
import type { Cycle } from "../../life/objects/grouping.ts";
import type { Condition, ObjectCounts } from "../../life/run.ts";
import { ClusterCache } from "../cluster_cache.ts";
import { ClusterFinder, type Clusters, type Enclosure } from "./clusters.ts";

interface Known {
  cycle: Cycle;
  objects: [apgcode: string, count: number][];
}

/** A counter is built for one rule, size and boundary. */
export class ObjectCounter {
  readonly #finder: ClusterFinder;
  readonly cache: ClusterCache<Known>;

  constructor(readonly condition: Condition, mostCachedCells?: number) {
    this.cache = new ClusterCache(mostCachedCells);
    this.#finder = new ClusterFinder(condition, BOUNDARIES[condition.boundary].wraps);
  }

  count(cycle: Cycle): ObjectCounts {
    const period = cycle.starts.length - 1;
    const clusters = this.#finder.find(cycle);
    // Without a prototype it starts as a hash table, and V8 does not make a hidden class for each set of keys.
    const counts: ObjectCounts = Object.create(null);
    for (let index = 0; index < clusters.boxes.length; index++) {
      const first = index * period;
      const known = this.#lookUp(clusters, clusters.boxes[index], first, ownPeriod(clusters, first, period));
      for (const [apgcode, count] of known.objects) counts[apgcode] = (counts[apgcode] ?? 0) + count;
    }
    return counts;
  }

  /** The cluster's phases are the `period` slots from `first`. */
  #lookUp(clusters: Clusters, box: Enclosure, first: number, period: number): Known {
    const { cells, starts } = clusters;
    let hash = box.width + 64 * box.height;
    for (let at = starts[first]; at < starts[first + period]; at++) hash = Math.imul(hash, 1000003) + cells[at] | 0;
    const cached = this.cache.get(hash);
    if (cached && isCluster(cached.cycle, clusters, box, first, period)) return cached;

    const known = this.#learn(clusters, box, first, period);
    this.cache.set(hash, known, known.cycle.cells.length + period);
    return known;
  }

  #learn({ cells, starts }: Clusters, { width, height, wraps }: Enclosure, first: number, period: number): Known {
    const own = cells.slice(starts[first], starts[first + period]);
    const ownStarts = starts.slice(first, first + period + 1).map((start) => start - starts[first]);
    const cycle = { rule: this.condition.rule, wraps, width, height, cells: own, starts: ownStarts };
    return { cycle, objects: Object.entries(countObjects(cycle)) };
  }
}

/** The least period of one cluster, which divides the board's. */
function ownPeriod({ cells, starts }: Clusters, first: number, boardPeriod: number): number {
  for (let period = 1; 2 * period <= boardPeriod; period++) {
    if (boardPeriod % period !== 0) continue;
    const stride = starts[first + period] - starts[first];
    let repeats = true;
    for (let slot = first + period; repeats && slot <= first + boardPeriod; slot++) {
      repeats = starts[slot] - starts[slot - period] === stride;
    }
    for (let at = starts[first + period]; repeats && at < starts[first + boardPeriod]; at++) {
      repeats = cells[at] === cells[at - stride];
    }
    if (repeats) return period;
  }
  return boardPeriod;
}

function isCluster(cycle: Cycle, { cells, starts }: Clusters, box: Enclosure, first: number, period: number): boolean {
  const isSameBox = cycle.width === box.width && cycle.height === box.height && cycle.wraps === box.wraps;
  if (!isSameBox || cycle.starts.length !== period + 1) return false;
  for (let phase = 1; phase <= period; phase++) {
    if (cycle.starts[phase] !== starts[first + phase] - starts[first]) return false;
  }
  for (let at = 0; at < cycle.cells.length; at++) if (cycle.cells[at] !== cells[starts[first] + at]) return false;
  return true;
}
