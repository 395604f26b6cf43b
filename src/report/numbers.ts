// How the report writes figures. A share is always a percentage, and a density always a decimal, as in a config.

const significant = (digits: number): Intl.NumberFormat =>
  new Intl.NumberFormat("en", {
    maximumSignificantDigits: digits,
    maximumFractionDigits: 0,
    roundingPriority: "morePrecision",
  });
const THREE_DIGITS = significant(3);
const TWO_DIGITS = significant(2);

/** Three significant digits, or every digit before the point. */
export function rounded(value: number): string {
  return THREE_DIGITS.format(value);
}

export function percent(share: number): string {
  return `${rounded(100 * share)}%`;
}

/** Both to the decimal place of the error's second digit. */
export function withError(value: number, error: number | undefined): string {
  if (!error) return rounded(value);
  const decimals = Math.max(0, 1 - Math.floor(Math.log10(error)));
  return `${value.toFixed(Math.min(decimals, 12))} ± ${
    decimals > 0 ? error.toFixed(Math.min(decimals, 12)) : TWO_DIGITS.format(error)
  }`;
}
