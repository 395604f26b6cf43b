import { sum } from "../life/arithmetic.ts";
import type { StoredRow, StoredRun } from "../store/reading/stored_rows.ts";
import { type Statistics, totalOf } from "../tables/statistics.ts";

/** A row of `summary.csv`. */
export interface Row extends Statistics, StoredRow {
  /** Its `limit` runs, unless they were meant to reach the cap. */
  cutShort: number;
  /** Where `limit` runs alone leave the mean lifespan unknown: the mean with each of them counted at the cap. */
  meanWithCap?: number;
  /** Under `"stop": "never"`, the earliest generation at which one of its runs with a row was stopped for growing. */
  firstGrowth?: number;
  /** The period of a pattern that repeats from generation 0. */
  periodFromStart?: number;
  /** With `precision`: the larger of the mean lifespan's two errors, as a share of that mean. */
  testedError?: number;
  /** With `precision`: why the mean lifespan is not as precise as was asked, if it is not. */
  whyNotPrecise?: string;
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

export function firstGrowthIn(rows: Row[]): number | undefined {
  const earliest = rows.reduce((least, { firstGrowth = Infinity }) => Math.min(least, firstGrowth), Infinity);
  return earliest < Infinity ? earliest : undefined;
}
