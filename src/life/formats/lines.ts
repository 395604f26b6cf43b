// What every grammar starts from: a file's numbered lines, which of them are comments, and a size on top.
import { InputError } from "../../messages/problems.ts";
import { withCommas } from "../../messages/wording.ts";
import type { Size } from "../board.ts";

/** On Windows, Python's `csv` ends a line with two carriage returns and a line feed. */
export const LINE_END: RegExp = /\r{0,2}\n|\r/;
const MAX_LINES = 1_000_000;

export interface Line {
  /** From 1. */
  number: number;
  text: string;
}

/** A grammar does not match the file. If none does, the user is told of the one that got furthest. */
export class Misfit extends InputError {
  /** `reached` is the last line that the grammar read, if that lies past the one at fault. */
  constructor(line: number, problem: string, readonly reached = line) {
    super(`line ${line} ${problem}`);
  }
}

/** What `read` gives, or why the file does not fit it. */
export function orMisfit<T>(read: () => T): T | Misfit {
  try {
    return read();
  } catch (error) {
    if (error instanceof Misfit) return error;
    throw error;
  }
}

export function linesOf(text: string): Line[] {
  const texts = text.replace(/^\uFEFF/, "").split(LINE_END, MAX_LINES + 2);
  // What follows the last line break is no line if it is empty.
  if (texts.length - Number(texts.at(-1) === "") > MAX_LINES) {
    throw new InputError(`the file has more than the limit of ${withCommas(MAX_LINES)} lines: write it as RLE`);
  }
  return texts.map((text, index) => ({ number: index + 1, text }));
}

export function isBlank({ text }: Line): boolean {
  return text.trim() === "";
}

const NOT_OF_A_GRID = /[^\s,;Oo*#Xx1@█._0-]/gu;
/** The tags of RLE and Life 1.05, such as `#N` for a name. */
const TAG = /^#[CcDNPRr](\s|$)/;
/** Such as #N/A or #REF!, where a cell should be. */
const SPREADSHEET_ERROR = /^#[A-Z/0!?]+[,;\t]/;

/**
 * `#` is also a live cell, so it starts a comment only where the line cannot be a row. A row might have one symbol that
 * lifesweep does not know, and must then be refused and not skipped. Text has several.
 */
export function isComment({ text }: Line): boolean {
  const line = text.trim();
  if (!line.startsWith("#")) return line.startsWith("!");
  if (TAG.test(line)) return true;
  return !SPREADSHEET_ERROR.test(line) && new Set(line.match(NOT_OF_A_GRID)).size > 1;
}

export function isContent(line: Line): boolean {
  return !isBlank(line) && !isComment(line);
}

/** The first line or two, read as a size. */
export interface SizeAbove extends Size {
  form: "8" | "8 8" | "8 x 8" | "two lines";
  line: number;
  /** The lines below it. */
  rest: Line[];
}

const SIZE = /^([1-9]\d{0,3})(?:(\s*[x×,;]\s*|\s+)([1-9]\d{0,3}))?[\s,;]*$/i;

/** Each way in which the top of the file could be a size, the longer first. */
export function sizesAbove(lines: Line[]): SizeAbove[] {
  const [first, second] = lines.values().filter((line) => !isBlank(line)).take(2);
  const [, width, between, height] = SIZE.exec(first?.text.trim() ?? "") ?? [];
  if (!width) return [];
  const above = (last: Line, form: SizeAbove["form"], height: string): SizeAbove => {
    const rest = lines.slice(lines.indexOf(last) + 1);
    return { width: Number(width), height: Number(height), form, line: first.number, rest };
  };
  if (height) return [above(first, /[x×]/i.test(between) ? "8 x 8" : "8 8", height)];
  const side = above(first, "8", width);
  const [, below, more] = SIZE.exec(second?.text.trim() ?? "") ?? [];
  return below && !more ? [above(second, "two lines", below), side] : [side];
}
