// The summary, beside the chart of the mean.
import { caveatsOf, commandOf } from "../analysis/caveats.ts";
import { hasRowForEachCondition, meansTables } from "../analysis/means_table.ts";
import { summaryOf } from "../analysis/summary.ts";
import { hasAsynchrony } from "../config/keys.ts";
import { boardsTable } from "./boards_table.ts";
import type { Chart } from "./charts/figure.ts";
import { type Html, markup } from "./page.ts";
import { defineFinals } from "./sections/main_charts.ts";
import {
  commandFor,
  DEFINITION_OF_LIFESPAN,
  replayCommand,
  type Subject,
  whereToReplay,
  whereToType,
} from "./subject.ts";
import { textTables } from "./tables.ts";

/** About so many letters fit in half of the page. */
const LETTERS = 84;

export async function firstScreen(subject: Subject, charts: Chart[]): Promise<Html> {
  const { outcomes, runs, objects } = summaryOf(subject);
  const hasBoards = !subject.isSample && hasRowForEachCondition(subject);
  const warnings = warningsOn(subject);
  const table = hasBoards
    ? boardsTable(subject, warnings)
    : meansTables(subject, LETTERS).map((each, at, all) => textTables(each, [], at === all.length - 1 && warnings));
  const panels = await Array.fromAsync(charts, (chart) => subject.figures.draw(chart));
  const named = runs.map(({ text, runId }) => markup`<p>${text}</p>${replayCommand(subject, runId, "--watch")}`);
  const where = named.length > 0 && markup`<small>${whereToReplay(subject)}</small>`;
  // Where each condition is one run, its row has its objects.
  const lists = (subject.isSample ? objects : []).map((each) => markup`<div>${textTables(each)}</div>`);
  return markup`<div class="first-screen${hasBoards && " with-boards"}">
    <div>${table}${definitions(subject)}</div>
    <div><div class="panels">${panels}</div>
      ${outcomes && markup`<p>${outcomes}</p>`}${named}${where}</div>
    </div>
    <div class="side-by-side">${lists}</div>\n`;
}

function definitions({ plan, measure }: Subject): Html {
  const sentences = [
    measure.hasOutcomes && DEFINITION_OF_LIFESPAN,
    measure.hasOutcomes && hasAsynchrony(plan.experiment) &&
    "Below synchrony 1, that is when the whole board freezes, which may be long after a pattern has broken.",
    defineFinals(plan),
  ];
  return markup`<small class="definitions">${sentences.filter(Boolean).join(" ")}</small>`;
}

function warningsOn(subject: Subject): Html[] {
  return caveatsOf(subject).map(({ text, items, remedy }) => {
    const list = items && markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
    const advice = remedy &&
      markup`<p>${remedy.purpose}:</p>${commandFor(subject, ...commandOf(remedy, ".", String))}<small>${
        whereToType(subject)
      }</small>`;
    return markup`<div class="warning"><p>${text}</p>${list}${advice}</div>`;
  });
}
