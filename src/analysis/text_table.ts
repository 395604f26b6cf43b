// Tables for people, as data. The terminal and the report each lay them out.
import { sum } from "../life/arithmetic.ts";
import { widthOfText } from "../messages/width.ts";
import { counted, withCommas } from "../messages/wording.ts";

export interface TextColumn {
  /** A line for each part of it. */
  heading: string[];
  cells: string[];
}

/** One table, or several that have the same rows because the columns would not fit side by side. */
export interface TextTables {
  caption: string;
  /** The columns that name the rows. */
  labels: TextColumn[];
  /** The other columns of each table. */
  tables: TextColumn[][];
  notes: string[];
}

/** The most lines that the tables of means may take. A survey of 64 rules fits. */
export const MAX_LINES = 68;

/** In letters. */
export function widthOf({ heading, cells }: TextColumn): number {
  return Math.max(...[...heading, ...cells].map(widthOfText));
}

/** With `gap` spaces between the columns. */
export function widthOfAll(columns: TextColumn[], gap: number): number {
  return sum(columns.map(widthOf)) + gap * (columns.length - 1);
}

/** Deals columns into tables of so many letters, and takes no more of them than the lines allow. */
export function tablesWithin(
  letters: number,
  labels: TextColumn[],
  columns: Iterable<TextColumn>,
  lines = MAX_LINES,
): TextColumn[][] {
  const fits = (some: TextColumn[]): boolean => widthOfAll([...labels, ...some], 2) <= letters;
  const tables: TextColumn[][] = [];
  for (const column of columns) {
    const latest = tables.at(-1);
    const linesInEach = column.heading.length + column.cells.length + 1;
    if (latest && fits([...latest, column])) latest.push(column);
    else if (latest && (tables.length + 1) * linesInEach > lines) break;
    else {
      // Columns under one first heading stay together if they can.
      const start = latest?.findIndex(({ heading }) => heading[0] === column.heading[0]) ?? -1;
      const takesGroup = start > 0 && fits([...latest!.slice(start), column]);
      tables.push([...takesGroup ? latest!.splice(start) : [], column]);
    }
  }
  return tables;
}

export function noteOnLeftOut(shown: number, all: number, file: string): string[] {
  return shown < all ? [`This shows ${withCommas(shown)} of ${counted(all, "condition")}. ${file} has them all.`] : [];
}
