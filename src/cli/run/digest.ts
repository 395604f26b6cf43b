// The results of an experiment, for the terminal.
import { relativeError } from "../../analysis/caveats.ts";
import { findingsOf } from "../../analysis/findings.ts";
import { liveCellsIn } from "../../analysis/measures.ts";
import { type AllObjects, explainCodes, type Find, rarestOf } from "../../analysis/objects.ts";
import { comparesNames, conditionsShown, MAX_NAMES_SHOWN, type Study } from "../../analysis/study.ts";
import { asArgument } from "../../config/user_files.ts";
import { describeEnding, type Outcome, OUTCOME_NAMES, outcomesOn } from "../../life/outcomes.ts";
import { counted, rounded, withCommas, withError } from "../../messages/wording.ts";
import { describeRun } from "../../plan/describe.ts";
import { labelAt, type Plan } from "../../plan/plan.ts";
import { type Statistics, totalOf } from "../../tables/statistics.ts";
import { SUMMARY } from "../../tables/summaries.ts";
import { commandLine } from "../invocation.ts";
import { formatTable, wrappedToTerminal } from "../terminal/output.ts";

const MAX_SAMPLED_CONDITIONS = 40;
const MAX_COLUMNS = 6;
const COMMONEST = 6;
const RAREST = 4;

type Column = (row: Statistics, condition: number) => string | number | undefined;

export function digestOf(study: Study): string {
  const { plan, summary, objects, runs } = study;
  const outcomes = outcomesOn(plan.experiment.boundary!).map((name) => `${withCommas(totalOf(summary, name))} ${name}`);
  const findings = findingsOf(study).map(({ topic, sentence }) => wrappedToTerminal(`${topic}: ${sentence}`));
  const parts = runs === 1 ? [onlyRun(study), objects && objectTable(objects)] : [
    grids(study) ?? table(study),
    `Outcomes: ${outcomes.join(", ")}\n`,
    objects && objectTable(objects),
    `\n${findings.join("")}${growingRuns(study)}\n`,
  ];
  return parts.filter(Boolean).join("");
}

function onlyRun({ survey }: Study): string {
  const [run] = [...survey().longest, ...survey().growing];
  return `${describeEnding(run)}; ${counted(run.final_population, "live cell")} at the end\n`;
}

function columnsFor(study: Study): Record<string, Column> {
  const { plan, summary, isSample } = study;
  const left = comparesNames(study) && { [`final ${liveCellsIn(plan).noun}`]: leftIn(plan) };
  if (!isSample) return { lifespan: (row) => row.lifespan_mean, outcome: commonestOutcome, ...left };
  const seen = OUTCOME_NAMES.filter((outcome) => totalOf(summary, outcome) > 0);
  return {
    "runs": (row) => row.runs,
    "mean lifespan": (row) => row.lifespan_mean?.toFixed(1),
    "s.e.": (row) => row.lifespan_se?.toFixed(1),
    ...plan.stopping && { "s.e./mean": (row) => relativeError(row) && `${(100 * relativeError(row)!).toFixed(2)}%` },
    ...left
      ? { ...Object.fromEntries(seen.map((name): [string, Column] => [name, (row) => row[name]])), ...left }
      : { median: (row) => row.lifespan_median, max: (row) => row.lifespan_max },
  };
}

function table(study: Study): string {
  const { plan, summary } = study;
  const ofOneCondition = plan.axes.filter(({ name }) => ["size", "density", "pattern"].includes(name));
  const axes = plan.conditions > 1 ? plan.swept : ofOneCondition;
  const columns = columnsFor(study);
  const shown = conditionsShown(study, MAX_SAMPLED_CONDITIONS);
  const rows = shown.map((at) => [
    ...axes.map((axis) => labelAt(axis, at)),
    ...Object.values(columns).map((column) => String(column(summary[at], at) ?? "-")),
  ]);
  const header = [...axes.map(({ name }) => name), ...Object.keys(columns)];
  const leftOut = `(${shown.length} of ${withCommas(plan.conditions)} conditions; ${SUMMARY.file} has them all)\n`;
  return formatTable([header, ...rows], axes.length) + (shown.length < plan.conditions ? leftOut : "");
}

/** For two swept keys, unless each condition has its own count of runs to show. */
function grids(study: Study): string | undefined {
  const { plan, summary, sides, isSample } = study;
  const [down, across] = sides.toSorted((a, b) => b.places.length - a.places.length);
  if (sides.length !== 2 || plan.stopping || across.places.length > MAX_COLUMNS) return undefined;
  if (down.places.length > (down.isNumeric ? MAX_SAMPLED_CONDITIONS : MAX_NAMES_SHOWN)) return undefined;

  const grid = (title: string, cell: Column): string => {
    const header = [`${down.axis!.name} \\ ${across.axis!.name}`, ...across.places.map(({ label }) => label)];
    const rows = down.places.map((place) => [
      place.label,
      ...across.places.map(({ offset }) => String(cell(summary[place.offset + offset], place.offset + offset) ?? "-")),
    ]);
    return `${title}:\n${formatTable([header, ...rows], 1)}`;
  };
  const title = isSample ? `Mean lifespan ± standard error, of ${withCommas(plan.seeds)} runs each` : "Lifespan";
  const lifespans = grid(title, ({ lifespan_mean: mean, lifespan_se: error }) => mean && withError(mean, error));
  if (!comparesNames(study)) return lifespans;
  const left = leftIn(plan);
  const endings = `${isSample ? "Commonest outcome" : "Outcome"}, and final ${liveCellsIn(plan).noun}`;
  return lifespans + grid(endings, (row, at) => `${commonestOutcome(row)} ${left(row, at) ?? "-"}`);
}

function commonestOutcome(row: Statistics): Outcome {
  return OUTCOME_NAMES.reduce((a, b) => row[b] > row[a] ? b : a);
}

function leftIn(plan: Plan): Column {
  const { fromDensity } = liveCellsIn(plan);
  return ({ final_density_mean: density }, condition) => density && rounded(fromDensity(density, condition));
}

function growingRuns({ plan, tables, survey }: Study): string {
  return survey().growing.map(({ run_id: runId, generations, final_population }) => {
    const state = `${counted(final_population, "live cell")} at generation ${withCommas(generations)}`;
    const command = commandLine("replay", asArgument(tables.folder), String(runId), "--watch");
    return `  ${describeRun(plan, runId)}: ${state}\n    ${command}\n`;
  }).join("");
}

function objectTable({ finds, total }: AllObjects): string {
  if (total === 0) return "No run is known to leave any object.\n";
  const commonest = finds.slice(0, COMMONEST);
  const rarest = rarestOf(finds.slice(COMMONEST), RAREST);
  const list = (heading: string, some: Find[], last: (find: Find) => string): string => {
    const rows = some.map((find) => [`  ${find.name ?? ""}`, find.apgcode, withCommas(find.count), last(find)]);
    return rows.length > 0 ? `${heading}:\n${formatTable(rows, 2)}` : "";
  };
  return [
    list(`Commonest of ${counted(total, "object")}`, commonest, ({ count }) => `${(100 * count / total).toFixed(2)}%`),
    list("Rarest", rarest, ({ first_run_id }) => `first in run ${first_run_id}`),
    ...explainCodes([...commonest, ...rarest].map(({ apgcode }) => apgcode)).map((meaning) => `  ${meaning}\n`),
  ].join("");
}
