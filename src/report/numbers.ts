// How the report writes figures. A share is always a percentage, and a density always a decimal, as in a config.
import { withCommas } from "../messages/wording.ts";
import { plainNumber } from "../results/tables/csv.ts";

/** Three significant digits, or every digit before the point. */
export function rounded(value: number): string {
  return Math.abs(value) >= 100 ? withCommas(Math.round(value)) : plainNumber(Number(value.toPrecision(3)));
}

export function percent(share: number): string {
  return `${rounded(100 * share)}%`;
}

/** Both to the decimal place of the error's second digit. */
export function withError(value: number, error: number | undefined): string {
  if (!error) return rounded(value);
  const decimals = Math.max(0, Math.min(12, 1 - Math.floor(Math.log10(error))));
  return `${value.toFixed(decimals)} ± ${error.toFixed(decimals)}`;
}
