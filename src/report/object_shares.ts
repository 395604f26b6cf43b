// Shares of objects with their errors. Objects of one run are not independent, nor are runs of one seed, so the error
// comes from the spread between batches of seeds.
import type { StoredTables } from "../results/read/stored_tables.ts";
import { OBJECTS } from "../results/tables/objects.ts";

const MOST_BATCHES = 100;

export interface Share {
  value: number;
  /** One standard error. A single seed gives none. */
  error?: number;
}

export class Shares {
  /** All the objects of each batch. */
  readonly #totals: Float64Array;
  readonly #counts: Map<string, Float64Array>;

  constructor(apgcodes: string[], readonly batches: number) {
    this.#totals = new Float64Array(batches);
    this.#counts = new Map(apgcodes.map((apgcode) => [apgcode, new Float64Array(batches)]));
  }

  add(batch: number, apgcode: string, count: number): void {
    this.#totals[batch] += count;
    const counts = this.#counts.get(apgcode);
    if (counts) counts[batch] += count;
  }

  /** Nothing if there are no objects at all. */
  of(apgcode: string): Share | undefined {
    const sum = (values: Float64Array): number => values.reduce((all, value) => all + value, 0);
    const counts = this.#counts.get(apgcode)!;
    const total = sum(this.#totals);
    if (total === 0) return undefined;
    const value = sum(counts) / total;
    if (this.batches < 2) return { value };
    const squares = sum(counts.map((count, batch) => (count - value * this.#totals[batch]) ** 2));
    return { value, error: Math.sqrt(squares * this.batches / (this.batches - 1)) / total };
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
