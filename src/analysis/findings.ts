// The answer to an experiment, as data. Only conditions that differ in one key are compared, and by one test.
import { quantileNormal } from "vega-statistics";
import { sum } from "../life/arithmetic.ts";
import { isRandom } from "../life/run.ts";
import type { Axis, Plan } from "../plan/plan.ts";
import { linesAlong, offsetOn } from "./grid.ts";
import { type Estimate, LIFESPAN, type Measure, MEDIAN } from "./measures.ts";
import type { Row } from "./row.ts";
import type { Study } from "./study.ts";

const CHANCE = 0.05;
/** Past this many lines along a key, they are counted and not described one by one. */
const MAX_LINES_DESCRIBED = 3;
export const FATES = ["die out", "settle", "keep growing", "reach the cap"] as const;
export type Fate = typeof FATES[number];

/** The conditions of one line, from the highest figure to the lowest. */
export interface Ranked {
  kind: "ranked";
  measure: Measure;
  axis: Axis;
  rows: Row[];
  /** What they are ranked by: the measure, or the median where a mean is unknown. An unknown figure ranks highest. */
  by: Measure;
  /** The highest, and those that are not clearly below it. Absent if there is no test. */
  leaders?: Row[];
}

/** Two values of a key, compared on every line. Each pair is the row of `a`, and then that of `b`. */
export interface Counted {
  kind: "counted";
  measure: Measure;
  axis: Axis;
  pairs: Record<"above" | "below" | "close" | "equal" | "few" | "unknown", [Row, Row][]>;
  /** If the key has more values: on how many lines `a` alone ranks highest, and `b` lowest. */
  extremes?: [number, number];
}

export type Comparison = Ranked | Counted;

/** How many errors make a difference clear. The chance of a false claim is shared among all the experiment's pairs. */
export function criticalZ({ conditions, swept }: Plan): number {
  const pairs = sum(swept.map(({ labels }) => conditions * (labels.length - 1) / 2));
  return quantileNormal(1 - CHANCE / 2 / pairs);
}

function isClearlyAbove(a: Estimate, b: Estimate, z: number): boolean {
  return a.value! - b.value! > z * Math.hypot(a.error!, b.cautiousError!);
}

export function comparisonsOf(study: Pick<Study, "plan" | "rows" | "dimensions">, measure: Measure): Comparison[] {
  const { plan, rows, dimensions } = study;
  const z = criticalZ(plan);
  return dimensions.flatMap(({ axis, levels }): Comparison[] => {
    const rowsOn = (line: number): Row[] => levels.map(({ offset }) => rows[line + offset]);
    const lines = linesAlong(plan, axis).map((line) => rank(plan, measure, axis, rowsOn(line), z));
    return lines.length <= (levels.length > 2 ? MAX_LINES_DESCRIBED : 1) ? lines : [count(study, lines, z)];
  });
}

function rank(plan: Plan, measure: Measure, axis: Axis, line: Row[], z: number): Ranked {
  const estimates = new Map(line.map((row) => [row, measure.read(row, plan)]));
  const by = measure === LIFESPAN && estimates.values().some(({ value }) => value === undefined) ? MEDIAN : measure;
  const heights = new Map(line.map((row) => [row, by.read(row, plan).value ?? Number.MAX_VALUE]));
  const rows = line.toSorted((a, b) => heights.get(b)! - heights.get(a)!);
  const canTest = estimates.values().every(({ cautiousError }) => cautiousError !== undefined);
  const isLeader = (row: Row): boolean => !isClearlyAbove(estimates.get(rows[0])!, estimates.get(row)!, z);
  return { kind: "ranked", measure, axis, rows, by, leaders: canTest ? line.filter(isLeader) : undefined };
}

/** Compares the value that is most often highest with the one that is most often lowest. */
function count({ plan, rows }: Pick<Study, "plan" | "rows">, lines: Ranked[], z: number): Counted {
  const [{ measure, axis }] = lines;
  // A value that only ties for an end of its line is not counted there.
  const countEnds = (end: number, next: number): Map<number, Ranked[]> => {
    const untied = lines.filter(({ rows, by }) =>
      by.read(rows.at(end)!, plan).value !== by.read(rows.at(next)!, plan).value
    );
    return Map.groupBy(untied, ({ rows }) => offsetOn(axis, rows.at(end)!.condition));
  };
  const [tops, bottoms] = [countEnds(0, 1), countEnds(-1, -2)];
  const offsets = axis.labels.map((_, at) => at * axis.stride);
  const times = (ends: typeof tops, offset: number): number => ends.get(offset)?.length ?? 0;
  const a = offsets.reduce((best, offset) => times(tops, offset) >= times(tops, best) ? offset : best);
  const b = offsets.filter((offset) => offset !== a).reduce((best, offset) =>
    times(bottoms, offset) > times(bottoms, best) ? offset : best
  );

  const pairs: Counted["pairs"] = { above: [], below: [], close: [], equal: [], few: [], unknown: [] };
  for (const { rows: [{ condition }] } of lines) {
    const line = condition - offsetOn(axis, condition);
    const pair: [Row, Row] = [rows[line + a], rows[line + b]];
    pairs[verdictOn(pair, measure, plan, z)].push(pair);
  }
  return {
    kind: "counted",
    measure,
    axis,
    pairs,
    extremes: axis.labels.length > 2 ? [times(tops, a), times(bottoms, b)] : undefined,
  };
}

function verdictOn(pair: Row[], measure: Measure, plan: Plan, z: number): keyof Counted["pairs"] {
  const [a, b] = pair.map((row) => measure.read(row, plan));
  if (a.value === undefined || b.value === undefined) return "unknown";
  if (a.cautiousError === undefined || b.cautiousError === undefined) return "few";
  if (isClearlyAbove(a, b, z)) return "above";
  if (isClearlyAbove(b, a, z)) return "below";
  return pair.some(({ condition }) => isRandom(plan.condition(condition))) ? "close" : "equal";
}

/** What becomes of most of a condition's runs. More than one is a tie. */
export function fatesOf({ extinct, unchanged, cycle, growing, limit }: Row): Fate[] {
  const counts = [extinct, unchanged + cycle, growing, limit];
  return FATES.filter((_, at) => counts[at] === Math.max(...counts));
}

/** How many runs the rule of an unchanged population ends before they have settled. `exact` is their condition under `repeat`. */
export function countEarlyStops({ results }: Study, byRule: Row, exact: Row): number {
  const settled = results.runsOf(exact.condition);
  return sum(
    results.runsOf(byRule.condition).map(({ outcome, generations }) => {
      const other = settled.next().value;
      return Number(
        outcome === "unchanged" && other !== undefined && generations < (other.lifespan ?? other.generations),
      );
    }),
  );
}
