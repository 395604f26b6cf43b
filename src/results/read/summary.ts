import type { Plan } from "../../experiment/plan.ts";
import { OUTCOMES } from "../../life/run.ts";
import type { Statistics } from "../sums/statistics.ts";
import { SUMMARY } from "../tables/summary.ts";
import type { StoredTables } from "./stored_tables.ts";

/** A spreadsheet may round what it saves. */
const TOLERANCE = 1e-3;

/** One entry for each condition, in plan order. */
export function readSummary(tables: StoredTables): Statistics[] {
  const { plan } = tables;
  const summary = new Array<Statistics>(plan.conditions);
  let rows = 0;
  for (const { condition, row } of tables.rows<Statistics>(SUMMARY)) {
    if (summary[condition] || !isConsistent(row, condition, plan)) throw tables.damageTo(SUMMARY);
    summary[condition] = row;
    rows++;
  }
  if (rows !== plan.conditions) throw tables.damageTo(SUMMARY);
  return summary;
}

/** False for the usual accidents: some columns sorted without the rest, or a decimal point taken for a separator. */
function isConsistent(row: Statistics, condition: number, plan: Plan): boolean {
  const ascends = (...values: (number | undefined)[]): boolean =>
    values.filter((value) => value !== undefined).every((value, at, known) => at === 0 || known[at - 1] <= value);
  const { lifespan_min: min, lifespan_max: max, lifespan_sd: sd = 0, lifespan_se: se = 0 } = row;
  return row.runs === plan.seeds &&
    OUTCOMES.reduce((runs, outcome) => runs + row[outcome], 0) === plan.seeds &&
    plan.conditionIndexOf(row.longest_run_id) === condition &&
    ascends(min, row.lifespan_q1, row.lifespan_median, row.lifespan_q3, max) &&
    ascends(min, row.lifespan_mean, max) &&
    ascends(0, row.final_density_mean, 1) &&
    Math.abs(se * Math.sqrt(row.runs) - sd) <= TOLERANCE * sd;
}
