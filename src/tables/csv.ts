// The only place that knows the CSV libraries, and how numbers are written.
// @ts-types="@types/big.js"
import Big from "big.js";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";

const PLAIN_WORD = /^(\w[\w/.+ -]*)?$/;

/** Quoted where needed, and with an apostrophe before anything that a spreadsheet would run as a formula. */
export function csvText(text: string): string {
  return PLAIN_WORD.test(text) ? text : stringify([[text]], { escape_formulas: true, eof: false });
}

/** Text as it is read back from a CSV, with its apostrophe if it got one. Guarding it again changes nothing. */
export function guarded(text: string): string {
  return fieldsOf(csvText(text))[0];
}

export function parseCsv<Column extends string>(text: string): Record<Column, string>[] {
  return parse(text, { columns: true });
}

/** The fields of one row. Splitting is many times faster than parsing, and is right where nothing is quoted. */
export function fieldsOf(row: string): string[] {
  return row.includes('"') ? parse(row, { relax_quotes: true })[0] : row.split(",");
}

/** A number as text, without an exponent. */
export function plainNumber(value: number): string {
  const text = String(value);
  return text.includes("e") ? new Big(text).toFixed() : text;
}

/** A computed figure, to eight significant digits. Unknown is empty. */
export function figure(value: number | undefined): string {
  if (value === undefined) return "";
  if (Number.isInteger(value) && value < 1e8) return String(value);
  const digits = value.toPrecision(8);
  // Most figures end in a digit that counts, and need not be read back to lose their zeros.
  return digits.includes("e") || digits.endsWith("0") ? plainNumber(Number(digits)) : digits;
}

/** The lines of some whole rows, without their line ends. */
export function linesIn(rows: Uint8Array): string[] {
  return new TextDecoder().decode(rows).split("\n").slice(0, -1);
}
