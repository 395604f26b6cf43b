// What the summary shows of object_summary.csv.
import { counted, fromTo, shortened, withCommas } from "../messages/wording.ts";
import { describeStart, headingOf } from "../plan/describe.ts";
import { OBJECT_SUMMARY } from "../tables/objects.ts";
import { allOffsets } from "./grid.ts";
import {
  describeCounted,
  explainCodes,
  type Find,
  isOscillatorOrShip,
  type ObjectSurvey,
  rarestOf,
  rowFinder,
} from "./objects.ts";
import type { Study } from "./study.ts";
import { noteOnLeftOut, tablesWithin, type TextColumn, type TextTables } from "./text_table.ts";

const COMMONEST = 6;
const RAREST = 4;
const MAX_OSCILLATORS = 10;
/** A code can be hundreds of letters long. */
const CODE_LETTERS = 40;

/** The commonest and the rarest. It leaves out a table that would have no rows. */
export function objectTables(study: Study, survey: ObjectSurvey): TextTables[] {
  const { finds, total } = survey;
  const commonest = finds.slice(0, COMMONEST);
  const { rarest, ties } = rarestOf(finds.slice(COMMONEST), RAREST);
  const shares = { heading: ["share"], cells: commonest.map(({ count }) => `${(100 * count / total).toFixed(2)}%`) };
  const firstRuns = {
    heading: ["found in"],
    cells: rarest.map(({ first_run_id }) => describeStart(study.plan, first_run_id)),
  };
  const source = `counted in ${describeCounted(survey, study.runs)}`;
  const tables = [
    listOf(`Commonest of ${counted(total, "object")}, ${source}`, commonest, survey.hasShares ? [shares] : [], []),
    listOf(`Rarest, ${source}`, rarest, [firstRuns], ties ? [ties] : []),
  ].filter(({ labels }) => labels[0].cells.length > 0);
  tables.at(-1)?.notes.push(...explainCodes([...commonest, ...rarest].map(({ apgcode }) => apgcode)));
  return tables;
}

function labelOf({ name, apgcode }: Find): string {
  return name ?? shortened(apgcode, CODE_LETTERS);
}

function listOf(caption: string, finds: Find[], last: TextColumn[], notes: string[]): TextTables {
  const names = { heading: ["name"], cells: finds.map(({ name }) => name ?? "") };
  const codes = { heading: ["code"], cells: finds.map(({ apgcode }) => shortened(apgcode, CODE_LETTERS)) };
  const counts = { heading: ["count"], cells: finds.map(({ count }) => withCommas(count)) };
  const hasNames = finds.some(({ name }) => name);
  return { caption, labels: hasNames ? [names, codes] : [codes], tables: [[counts, ...last]], notes };
}

/** How many runs of each condition left each of the commonest oscillators and spaceships, if there are any. */
export function oscillatorTable(
  { plan, results, isSample, runs }: Study,
  survey: ObjectSurvey,
  letters: number,
): TextTables | undefined {
  const all = survey.finds.filter(isOscillatorOrShip);
  if (all.length === 0) return undefined;
  const kinds = all.slice(0, MAX_OSCILLATORS);
  const rowOf = rowFinder(results, kinds);
  const { runsCounted } = survey;
  const cellOf = ({ apgcode }: Find, condition: number): string =>
    runsCounted[condition] === 0
      ? "unknown"
      : withCommas(rowOf(apgcode, condition)?.[isSample ? "runs_with" : "count"] ?? 0);
  // Where the conditions have different numbers of runs, a count says little without its own.
  const areUneven = isSample && new Set(runsCounted).size > 1;
  const headingAt = (condition: number): string[] => [
    ...plan.conditions === 1 ? [isSample ? "runs" : "count"] : plan.swept.map((axis) => headingOf(axis, condition)),
    ...areUneven ? [`of ${withCommas(runsCounted[condition])}`] : [],
  ];
  const columns = allOffsets(plan.swept).values()
    .map((condition) => ({ heading: headingAt(condition), cells: kinds.map((kind) => cellOf(kind, condition)) }));
  const labels = [{ heading: ["object"], cells: kinds.map(labelOf) }];
  const tables = tablesWithin(letters, labels, columns);
  const which = `These are the commonest ${kinds.length} of ${withCommas(all.length)} such kinds.`;
  return {
    caption: isSample
      ? `Oscillators and spaceships: how many of the ${fromTo(runsCounted, withCommas)} runs counted left each`
      : `Oscillators and spaceships: how many each run left, counted in ${describeCounted(survey, runs)}`,
    labels,
    tables,
    notes: [
      ...kinds.length < all.length ? [which] : [],
      ...explainCodes(kinds.map(({ apgcode }) => apgcode)),
      ...noteOnLeftOut(tables.flat().length, plan.conditions, OBJECT_SUMMARY.file),
    ],
  };
}
