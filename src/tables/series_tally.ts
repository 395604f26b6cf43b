// Exact sums of one series, such as the population, over some runs: its values and their squares in each row of the
// mean census. An ended run repeats its tail for ever, so a row's sum is in two parts:
//
//   a run        9  7  8  5  3  5  3  5 ...
//   its tail     3  5  3  5  3  5  3  5 ...     added up with the tails of the same period
//   its excess   6  2  5  0  0  0  0  0 ...     added up by row, and 0 once the run has ended
//
// Every list of sums holds pairs: a sum of values at 2i, and the sum of their squares at 2i + 1.
import type { RunResult } from "../life/run.ts";
import { addEach, addPair, type ExactSums, lengthened, pairAt, zeros } from "./exact_sums.ts";
import type { ExcessAdder } from "./excess_adder.ts";
import { ROWS_IN_A_DECADE } from "./mean_census_rows.ts";

/** The rows of the mean census before its first gap widens. */
const FIRST_ROWS = 1000;

export interface SeriesTally {
  /** By period. Each has a pair for every generation modulo that period. */
  tails: Map<number, ExactSums>;
  excess: ExactSums;
  /**
   * The excess at the tally's last generation, which may lie between two rows. Only the activity of a run that dies
   * out just then has any.
   */
  lastExcess: ExactSums;
}

export function emptySeriesTally(): SeriesTally {
  return { tails: new Map(), excess: zeros(2), lastExcess: zeros(2) };
}

/** Makes room for so many rows, when the tally's last generation has become a later one. */
export function growSeries(tally: SeriesTally, rows: number): void {
  tally.excess = lengthened(tally.excess, 2 * rows);
  tally.lastExcess = zeros(2);
}

/** `every` and `generations` are those of the whole tally. The excess waits in the adder until that is flushed. */
export function addSeries(
  tally: SeriesTally,
  values: Uint32Array,
  { period = 1 }: RunResult,
  { every, generations }: { every: number; generations: number },
  adder: ExcessAdder,
): void {
  const tailStart = values.length - period;
  const tail = tailOf(tally, period);
  for (let generation = tailStart; generation < values.length; generation++) {
    addPair(tail, generation % period, values[generation]);
  }
  if (generations < tailStart) addPair(tally.lastExcess, 0, values[generations], values[tailStart]);

  adder.add(tally, listRows(values, period, every, adder), values[tailStart]);
}

/** Lists a series and its tail in each row of the mean census, until the tail starts. Gives how many rows that is. */
function listRows(
  series: Uint32Array,
  period: number,
  every: number,
  { values, swings }: ExcessAdder,
): number {
  const tailStart = series.length - period;
  // With a row for each generation and a constant tail, the first rows can be copied as they are.
  let row = every === 1 && period === 1 ? Math.min(tailStart, FIRST_ROWS) : 0;
  values.set(series.length <= FIRST_ROWS ? series : series.subarray(0, row));

  // The generation in the tail that is in step with the one at hand. A remainder for each would be slow.
  let inTail = tailStart + (period - tailStart % period) % period;
  for (let generation = row, gap = every, decadeEnd = FIRST_ROWS; generation < tailStart; gap *= 10) {
    const stride = gap % period;
    for (; row < decadeEnd && generation < tailStart; row++, generation += gap) {
      values[row] = series[generation];
      swings[row] = series[inTail] - series[tailStart];
      inTail += stride;
      if (inTail >= series.length) inTail -= period;
    }
    decadeEnd += ROWS_IN_A_DECADE;
  }
  return row;
}

export function addSeriesTally(tally: SeriesTally, other: SeriesTally, hasSameLastGeneration: boolean): void {
  addEach(tally.excess, other.excess);
  for (const [period, tail] of other.tails) addEach(tailOf(tally, period), tail);
  if (hasSameLastGeneration) addEach(tally.lastExcess, other.lastExcess);
}

/** The sum of the values in a row of the mean census, and of their squares. The last row has no number. */
export function sumsInRow(tally: SeriesTally, generation: number, row?: number): [sum: bigint, squares: bigint] {
  let [sum, squares] = row === undefined ? pairAt(tally.lastExcess, 0) : pairAt(tally.excess, row);
  for (const [period, tail] of tally.tails) {
    const [tailSum, tailSquares] = pairAt(tail, generation % period);
    sum += tailSum;
    squares += tailSquares;
  }
  return [sum, squares];
}

export function bytesOfSeries({ excess, tails }: SeriesTally): number {
  return tails.values().reduce((bytes, { small }) => bytes + small.byteLength, excess.small.byteLength);
}

const newTail = (period: number): ExactSums => zeros(2 * period);

function tailOf({ tails }: SeriesTally, period: number): ExactSums {
  return tails.getOrInsertComputed(period, newTail);
}
