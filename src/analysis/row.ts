import { sum } from "../life/arithmetic.ts";
import { type Outcome, OUTCOMES } from "../life/outcomes.ts";
import type { StoredRow, StoredRun } from "../store/reading/stored_rows.ts";
import { type Statistics, totalOf } from "../tables/statistics.ts";

/** A row of `summary.csv`. */
export interface Row extends Statistics, StoredRow {
  /** Its `limit` runs, unless they were meant to reach the cap. */
  cutShort: number;
  /** Where a condition is a single run, that run. */
  only?: StoredRun;
}

export function totalCutShort(rows: Row[]): number {
  return sum(rows.map(({ cutShort }) => cutShort));
}

/** The runs that were stopped before their time: by the cap, or for growing. */
export function totalUnended(rows: Row[], outcome: "limit" | "growing"): number {
  return outcome === "limit" ? totalCutShort(rows) : totalOf(rows, outcome);
}

/** An outcome as people are told it. */
export function wordFor(outcome: Outcome, rows: Row[]): string {
  const wasMeant = outcome === "limit" && totalCutShort(rows) < totalOf(rows, "limit");
  return wasMeant ? "not settled" : OUTCOMES[outcome].word;
}
