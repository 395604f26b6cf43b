import { axisName, axisValue, sweptAxes } from "../experiment/describe.ts";
import { type Plan, spread } from "../experiment/plan.ts";
import { withCommas } from "../messages/wording.ts";
import { SUMMARY } from "../results/files.ts";
import type { Statistics } from "../results/tables.ts";
import { type Html, markup } from "./html.ts";

const MOST_ROWS = 100;

/** Headings by column, in groups. */
const GROUPS: Record<string, Partial<Record<keyof Statistics, string>>> = {
  Runs: { runs: "all", extinct: "extinct", unchanged: "unchanged", cycle: "cycle", limit: "limit" },
  Lifespan: {
    lifespan_mean: "mean",
    lifespan_sd: "s.d.",
    lifespan_se: "s.e.",
    lifespan_min: "min",
    lifespan_q1: "Q1",
    lifespan_median: "median",
    lifespan_q3: "Q3",
    lifespan_max: "max",
    longest_run_id: "longest run",
  },
  "Final density": { final_density_mean: "mean", final_density_sd: "s.d." },
};

const DECIMALS: Partial<Record<keyof Statistics, number>> = {
  lifespan_mean: 1,
  lifespan_sd: 1,
  lifespan_se: 1,
  final_density_mean: 5,
  final_density_sd: 5,
};

export function summarySection(plan: Plan, summary: Statistics[]): Html {
  const axes = sweptAxes(plan);
  const shown = spread(plan.conditions, MOST_ROWS);
  const columns = Object.values(GROUPS).flatMap((group) => Object.entries(group) as [keyof Statistics, string][]);
  const rows = shown.map((index) => {
    const cells = columns.map(([column]) => {
      const value = summary[index][column];
      return markup`<td>${(DECIMALS[column] ? value?.toFixed(DECIMALS[column]) : value) ?? "–"}</td>`;
    });
    const names = axes.map((axis) => markup`<th scope="row">${axisValue(plan.condition(index), axis)}</th>`);
    return markup`<tr>${names}${cells}</tr>\n`;
  });
  const groups = Object.entries(GROUPS)
    .map(([name, group]) => markup`<th colspan="${Object.keys(group).length}">${name}</th>`);
  const leftOut = `These are ${shown.length} of the ${withCommas(plan.conditions)} conditions, evenly spread.`;
  return markup`<section><h2>Summary</h2>
    <p>A dash is unknown. ${shown.length < plan.conditions && leftOut}
    <code>${SUMMARY}</code> has every condition, to eight digits.</p>
    <div class="scrolls"><table><thead>
      <tr>${axes.map((axis) => markup`<th rowspan="2">${axisName(plan, axis)}</th>`)}${groups}</tr>
      <tr>${columns.map(([, heading]) => markup`<th>${heading}</th>`)}</tr>
    </thead><tbody>${rows}</tbody></table></div></section>\n`;
}
