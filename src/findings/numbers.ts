// How figures are written for people. A share is always a percentage, and a density always a decimal, as in a config.
import { extent } from "simple-statistics";
import { withCommas } from "../messages/wording.ts";
import { plainNumber } from "../results/tables/csv.ts";

/** The tables hold no more. */
const MOST_DIGITS = 8;

const powerOfTen = (value: number): number => Math.floor(Math.log10(Math.abs(value)));

/** Three significant digits, or every digit before the point, or enough to reach the first digit of `error`. */
export function rounded(value: number, error = 0): string {
  const digitsToError = error > 0 ? powerOfTen(value) - powerOfTen(error) + 1 : 0;
  const digits = Math.max(3, powerOfTen(value) + 1, Math.min(digitsToError, MOST_DIGITS));
  return plainNumber(Number(value.toPrecision(digits))).replace(/\d+/, (whole) => withCommas(Number(whole)));
}

export function percent(share: number, error = 0): string {
  return `${rounded(100 * share, 100 * error)}%`;
}

/** Both to the decimal place of the error's second digit. */
export function withError(value: number, error: number | undefined): string {
  if (!error) return rounded(value);
  const decimals = Math.max(0, Math.min(12, 1 - powerOfTen(error)));
  return `${value.toFixed(decimals)} ± ${error.toFixed(decimals)}`;
}

/** Two significant digits, or three where two would make a ratio look like 1. */
export function roughly(value: number): string {
  return rounded(Number(value.toPrecision(Math.abs(value - 1) < 0.1 ? 3 : 2)));
}

/** From the least to the most, or just one if they are written alike. */
export function fromTo(values: number[], format: (value: number) => string): string {
  return [...new Set(extent(values).map((value) => format(value)))].join(" to ");
}
