// Shares of objects, with their errors.
import { type Average, averageOf } from "../findings/averages.ts";
import type { StoredTables } from "../results/read/stored_tables.ts";
import { OBJECTS } from "../results/tables/objects.ts";

const MOST_BATCHES = 100;

export class Shares {
  /** All the objects of each batch of seeds. */
  readonly #totals: Float64Array;
  readonly #counts: Map<string, Float64Array>;

  constructor(apgcodes: string[], batches: number) {
    this.#totals = new Float64Array(batches);
    this.#counts = new Map(apgcodes.map((apgcode) => [apgcode, new Float64Array(batches)]));
  }

  add(batch: number, apgcode: string, count: number): void {
    this.#totals[batch] += count;
    const counts = this.#counts.get(apgcode);
    if (counts) counts[batch] += count;
  }

  /** Nothing if there are no objects at all. */
  of(apgcode: string): Average | undefined {
    return averageOf(this.#counts.get(apgcode)!, this.#totals);
  }
}

export function readShares(
  tables: StoredTables,
  apgcodes: string[],
  conditions: number[],
): { overall: Shares; byCondition: Map<number, Shares> } {
  const batches = Math.min(tables.plan.seeds, MOST_BATCHES);
  const overall = new Shares(apgcodes, batches);
  const byCondition = new Map(conditions.map((condition) => [condition, new Shares(apgcodes, batches)]));
  for (const { condition, runId, row } of tables.rows<{ apgcode: string; count?: number }>(OBJECTS)) {
    const batch = tables.plan.seedIndexOf(runId) % batches;
    overall.add(batch, row.apgcode, row.count ?? 0);
    byCondition.get(condition)?.add(batch, row.apgcode, row.count ?? 0);
  }
  return { overall, byCondition };
}
