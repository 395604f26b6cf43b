// Lays the summary out for a terminal.
import type { Study } from "../../analysis/study.ts";
import { summaryOf } from "../../analysis/summary.ts";
import { type TextCell, type TextColumn, type TextTables, widthOf, widthOfAll } from "../../analysis/text_table.ts";
import { asArgument } from "../../messages/commands.ts";
import { wrapped } from "../../messages/wording.ts";
import { replayArguments } from "../../plan/replay_words.ts";
import { commandLine } from "../invocation.ts";
import { padded } from "./columns.ts";

const LETTERS = 80;

export function formatSummary(study: Study): string {
  const { means, outcomes, runs, objects } = summaryOf(study, LETTERS);
  const folder = asArgument(study.results.folder);
  const named = runs.map(({ text, runId }) =>
    `${inLines(text)}  ${commandLine("replay", ...replayArguments(study.plan, runId, folder), "--watch")}\n`
  );
  const endings = outcomes ? [inLines(outcomes) + named.join("")] : [];
  return [...means.map(formatTables), ...endings, ...objects.map(formatTables), ""].join("\n");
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
  const texts = all.map((column, at) => linesOfColumn(column, headingLines, at < labels.length));
  const gap = widthOfAll(all, 2) <= LETTERS ? "  " : " ";
  return texts[0].map((_, line) => `${texts.map((lines) => lines[line]).join(gap).trimEnd()}\n`).join("");
}

/** All of one width. Labels go to the left, and figures to the right. */
function linesOfColumn(column: TextColumn, headingLines: number, isLabel: boolean): string[] {
  const hasMarks = column.cells.some(({ mark }) => mark);
  const heading = [...Array(headingLines - column.heading.length).fill(""), ...column.heading];
  const width = widthOf(column);
  return [...heading.map((text): TextCell => ({ text })), ...column.cells]
    .map(({ text, mark = " " }) => hasMarks ? `${text} ${mark}` : text)
    .map((text) => padded(text, width, isLabel));
}
