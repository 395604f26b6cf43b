// Lays the summary out for a terminal.
import type { Study } from "../../analysis/study.ts";
import { meansTables } from "../../analysis/means_table.ts";
import { summaryOf } from "../../analysis/summary.ts";
import { MAX_LINES, type TextColumn, type TextTables, widthOfAll } from "../../analysis/text_table.ts";
import { asArgument } from "../../messages/commands.ts";
import { wrapped } from "../../messages/wording.ts";
import { replayArguments } from "../../plan/replay_words.ts";
import { commandLine } from "../invocation.ts";
import { formatTable } from "./columns.ts";

const LETTERS = 80;
const LINES = 80;
/** However much else there is to say, the means get this many lines. */
const FEWEST_LINES_OF_MEANS = 20;

/** `ending` is printed below it, and counts towards its length. */
export function formatSummary(study: Study, ending: string): string {
  const { outcomes, runs, objects } = summaryOf(study);
  const folder = asArgument(study.results.folder);
  const named = runs.map(({ text, runId }) =>
    `${inLines(text)}  ${commandLine("replay", ...replayArguments(study.plan, runId, folder), "--watch")}\n`
  );
  const endings = outcomes ? [inLines(outcomes) + named.join("")] : [];
  const belowMeans = [...endings, ...objects.map(formatTables), ending];
  for (let room = MAX_LINES;;) {
    const text = [...meansTables(study, LETTERS, room).map(formatTables), ...belowMeans].join("\n");
    const excess = text.split("\n").length - 1 - LINES;
    if (excess <= 0 || room === FEWEST_LINES_OF_MEANS) return text;
    room = Math.max(FEWEST_LINES_OF_MEANS, room - excess);
  }
}

function inLines(text: string): string {
  return wrapped(text, LETTERS).map((line) => `${line}\n`).join("");
}

function formatTables({ caption, labels, tables, notes }: TextTables): string {
  const bodies = tables.map((columns) => formatColumns(labels, columns));
  return [inLines(caption), ...bodies, notes.map(inLines).join("")].filter(Boolean).join("\n");
}

function formatColumns(labels: TextColumn[], columns: TextColumn[]): string {
  const all = [...labels, ...columns];
  const headingLines = Math.max(...all.map(({ heading }) => heading.length));
  const blanksAbove = (heading: string[]): string[] => Array(headingLines - heading.length).fill("");
  const texts = all.map(({ heading, cells }) => [...blanksAbove(heading), ...heading, ...cells]);
  const rows = texts[0].map((_, line) => texts.map((column) => column[line]));
  return formatTable(rows, labels.length, widthOfAll(all, 2) <= LETTERS ? "  " : " ");
}
