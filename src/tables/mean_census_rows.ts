// The mean census keeps the multiples of `censusEvery` that have three significant digits: 0 to 1,000, then 1,010,
// 1,020 and so on. That is 900 rows for each further power of ten.
export const ROWS_IN_A_DECADE = 900;

export function generationInRow(row: number, every: number): number {
  const decade = Math.max(0, Math.floor((row - 100) / ROWS_IN_A_DECADE));
  return (row - ROWS_IN_A_DECADE * decade) * 10 ** decade * every;
}

/** The last row whose generation is no later than this one. */
export function rowAtOrBefore(generation: number, every: number): number {
  const multiple = Math.floor(generation / every);
  const decade = Math.max(0, String(multiple).length - 3);
  return Math.floor(multiple / 10 ** decade) + ROWS_IN_A_DECADE * decade;
}
