import { labelAt } from "../../experiment/plan.ts";
import { spread } from "../../experiment/sampling.ts";
import { OUTCOME_NAMES, OUTCOMES } from "../../life/outcomes.ts";
import { withCommas } from "../../messages/wording.ts";
import { SUMMARY } from "../../results/tables/summaries.ts";
import type { Statistics } from "../../results/tally/statistics.ts";
import { markup } from "../html.ts";
import type { Section } from "../page.ts";
import type { Subject } from "../subject.ts";

const MOST_ROWS = 100;

type Cell = (row: Statistics) => string | number | undefined;

/** Cells by heading, in groups. */
const GROUPS: Record<string, Record<string, Cell>> = {
  "Runs, by outcome": Object.fromEntries(
    OUTCOME_NAMES.map((outcome) => [OUTCOMES[outcome].word, (row) => row[outcome]]),
  ),
  "Lifespan (generations)": {
    "mean": (row) => row.lifespan_mean?.toFixed(1),
    "s.d.": (row) => row.lifespan_sd?.toFixed(1),
    "s.e.": (row) => row.lifespan_se?.toFixed(1),
    "min": (row) => row.lifespan_min,
    "Q1": (row) => row.lifespan_q1,
    "median": (row) => row.lifespan_median,
    "Q3": (row) => row.lifespan_q3,
    "max": (row) => row.lifespan_max,
  },
  "Final density": {
    "mean": (row) => row.final_density_mean?.toFixed(5) + (row.limit > 0 ? "*" : ""),
    "s.d.": (row) => row.final_density_sd?.toFixed(5),
  },
  "Longest-lived": { "run number": (row) => row.limit > 1 ? undefined : `#${row.longest_run_id}` },
};

export function summarySection({ plan, summary, best, capped }: Subject): Section {
  const shown = [...new Set([...spread(plan.conditions, MOST_ROWS), best])].sort((a, b) => a - b);
  const columns = Object.values(GROUPS).flatMap((group) => Object.entries(group));
  const rows = shown.map((index) => {
    const label = plan.swept.map((axis) => labelAt(axis, index)).join(", ") || "all runs";
    const cells = columns.map(([, cell]) => markup`<td>${cell(summary[index]) ?? "–"}</td>`);
    return markup`<tr><th scope="row">${label}</th>${cells}</tr>\n`;
  });
  const groups = Object.entries(GROUPS).map(([name, group]) =>
    markup`<th colspan="${Object.keys(group).length}">${name}</th>`
  );
  return {
    heading: "Summary",
    sentences: [
      "s.d. is the standard deviation, s.e. the standard error of the mean, and Q1 and Q3 are the quartiles. A dash is unknown.",
      capped > 0 && "A star marks a density that includes runs stopped at the cap.",
      shown.length < plan.conditions &&
      `These are ${shown.length} of the ${withCommas(plan.conditions)} conditions: ` +
        "an even spread, and the longest-lived.",
      markup`<code>${SUMMARY.file}</code> has every condition, to eight digits.`,
    ],
    rest: markup`<div class="scrolls"><table class="summary"><thead>
      <tr><th scope="col" rowspan="2">${plan.swept.map(({ name }) => name).join(", ")}</th>${groups}</tr>
      <tr>${columns.map(([heading]) => markup`<th>${heading}</th>`)}</tr>
    </thead><tbody>${rows}</tbody></table></div>`,
  };
}
