import { liveCellsIn } from "../../analysis/measures.ts";
import { conditionsShown } from "../../analysis/study.ts";
import { OUTCOMES, outcomesOn } from "../../life/outcomes.ts";
import { withCommas } from "../../messages/wording.ts";
import { labelAt, type Plan } from "../../plan/plan.ts";
import type { Statistics } from "../../tables/statistics.ts";
import { SUMMARY } from "../../tables/summaries.ts";
import { markup } from "../page.ts";
import type { Section, Subject } from "../subject.ts";

const MAX_ROWS = 100;

type Cell = (row: Statistics, condition: number) => string | number | undefined;

const LIFESPANS: Record<string, Cell> = {
  "mean": (row) => row.lifespan_mean?.toFixed(1),
  "s.d.": (row) => row.lifespan_sd?.toFixed(1),
  "s.e.": (row) => row.lifespan_se?.toFixed(1),
  "min": (row) => row.lifespan_min,
  "Q1": (row) => row.lifespan_q1,
  "median": (row) => row.lifespan_median,
  "Q3": (row) => row.lifespan_q3,
  "max": (row) => row.lifespan_max,
};

/** Cells by heading, in groups. */
function groupsFor(plan: Plan): Record<string, Record<string, Cell>> {
  const { noun, fromDensity } = liveCellsIn(plan);
  const outcomes = outcomesOn(plan.experiment.boundary!);
  const left = (density: number | undefined, condition: number): string | undefined =>
    density === undefined ? undefined : fromDensity(density, condition).toFixed(plan.hasPlane ? 1 : 5);
  return {
    "Runs, by outcome": Object.fromEntries(outcomes.map((name) => [OUTCOMES[name].word, (row) => row[name]])),
    "Lifespan (generations)": LIFESPANS,
    [`Final ${noun}`]: {
      "mean": (row, condition) => left(row.final_density_mean, condition)?.concat(row.limit > 0 ? "*" : ""),
      "s.d.": (row, condition) => left(row.final_density_sd, condition),
    },
    "Longest-lived": {
      "run number": (row) => row.limit > 1 ? undefined : row.longest_run_id && `#${row.longest_run_id}`,
    },
  };
}

export function summarySection(subject: Subject): Section {
  const { plan, summary, best, capped } = subject;
  const shown = [...new Set([...conditionsShown(subject, MAX_ROWS), best])].sort((a, b) => a - b);
  const grouped = groupsFor(plan);
  const columns = Object.values(grouped).flatMap((group) => Object.entries(group));
  const rows = shown.map((index) => {
    const label = plan.swept.map((axis) => labelAt(axis, index)).join(", ") || "all runs";
    const cells = columns.map(([, cell]) => markup`<td>${cell(summary[index], index) ?? "–"}</td>`);
    return markup`<tr><th scope="row">${label}</th>${cells}</tr>\n`;
  });
  const groups = Object.entries(grouped).map(([name, group]) =>
    markup`<th colspan="${Object.keys(group).length}">${name}</th>`
  );
  return {
    heading: "Summary",
    sentences: [
      "s.d. is the standard deviation, s.e. the standard error of the mean, and Q1 and Q3 are the quartiles. A dash is unknown.",
      capped > 0 && "A star marks a figure that includes runs stopped at the cap.",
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
