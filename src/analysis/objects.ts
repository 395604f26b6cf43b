// The objects of a whole experiment.
import { MIN_LIFESPANS } from "../config/limits.ts";
import { sum } from "../life/arithmetic.ts";
import { census } from "../life/board.ts";
import { boardOfCode } from "../life/objects/shape.ts";
import { withCommas } from "../messages/wording.ts";
import type { Results } from "../store/results.ts";
import type { StoredRow } from "../store/stored_rows.ts";
import { OBJECT_SUMMARY, OBJECTS } from "../tables/objects.ts";
import { UNKNOWN } from "../tables/tally.ts";
import type { Estimate } from "./measures.ts";

const COMMON_MOVERS = ["xp2_7", "xp2_7e", "xp2_318c", "xq4_153"];
export const MEANING_OF_RARE = "Rare means any but the blinker, the toad, the beacon and the glider.";
/** The commonest kinds, whose shares get an error. */
export const KINDS_WITH_SHARES = 12;

/** A row of `object_summary.csv`, or those of one kind added up. */
export interface Find extends StoredRow {
  apgcode: string;
  name?: string;
  count: number;
  runs_with: number;
  first_run_id: number;
}

/** Sums over the runs of one condition whose objects are known. */
interface ConditionSums {
  runs: number;
  total: number;
  kinds: number;
  runsWithRare: number;
  squaredTotals: number;
  /** For each of the commonest kinds: its counts, their squares, and their products with the runs' totals. */
  ofKind: Map<string, { count: number; squares: number; products: number }>;
}

export class ObjectSurvey {
  /** The finds of all conditions together, commonest first. */
  readonly finds: Find[];
  readonly total: number;
  /** For each condition that has any, the row of the runs whose objects are unknown. */
  readonly unknown: Find[] = [];
  readonly #sums: ConditionSums[];
  #hasReadRuns = false;

  constructor(readonly results: Results) {
    this.#sums = results.summary.map(({ runs }) => ({
      runs,
      total: 0,
      kinds: 0,
      runsWithRare: 0,
      squaredTotals: 0,
      ofKind: new Map(),
    }));
    const finds = new Map<string, Find>();
    for (const row of results.rows<Find>(OBJECT_SUMMARY)) {
      const sums = this.#sums[row.condition];
      if (row.apgcode === UNKNOWN) {
        this.unknown.push(row);
        sums.runs -= row.runs_with;
        continue;
      }
      sums.kinds++;
      sums.total += row.count;
      const find = finds.getOrInsert(row.apgcode, { ...row, count: 0, runs_with: 0 });
      find.count += row.count;
      find.runs_with += row.runs_with;
    }
    this.finds = [...finds.values()].sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1));
    this.total = sum(this.finds.map(({ count }) => count));
  }

  /** The first call reads `objects.csv`. */
  inCondition(condition: number): ConditionSums {
    if (!this.#hasReadRuns) this.#readRuns();
    return this.#sums[condition];
  }

  /** The objects of one run are not independent, so the error comes from the spread between runs. */
  shareOf(apgcode: string, condition: number): Estimate {
    const { runs, total, squaredTotals, ofKind } = this.inCondition(condition);
    const { count = 0, squares = 0, products = 0 } = ofKind.get(apgcode) ?? {};
    if (runs === 0) return {};
    const value = count / total || 0;
    if (runs < MIN_LIFESPANS || total === 0) return { value };
    const residuals = Math.max(0, squares - 2 * value * products + value ** 2 * squaredTotals);
    const error = Math.sqrt(residuals * runs / (runs - 1)) / total;
    return { value, error, range: [Math.max(0, value - 2 * error), Math.min(1, value + 2 * error)] };
  }

  #readRuns(): void {
    this.#hasReadRuns = true;
    const commonest = new Set(this.finds.slice(0, KINDS_WITH_SHARES).map(({ apgcode }) => apgcode));
    const addRun = (rows: Find[]): void => {
      const sums = this.#sums[rows[0].condition];
      const total = rows.reduce((all, { count = 0 }) => all + count, 0);
      sums.squaredTotals += total ** 2;
      if (rows.some(({ apgcode }) => /^x[pq]/.test(apgcode) && !COMMON_MOVERS.includes(apgcode))) sums.runsWithRare++;
      for (const { apgcode, count } of rows.filter(({ apgcode }) => commonest.has(apgcode))) {
        const kind = sums.ofKind.getOrInsert(apgcode, { count: 0, squares: 0, products: 0 });
        kind.count += count;
        kind.squares += count ** 2;
        kind.products += count * total;
      }
    };
    const ofRun: Find[] = [];
    for (const row of this.results.rows<Find>(OBJECTS)) {
      if (ofRun.length > 0 && row.run_id !== ofRun[0].run_id) addRun(ofRun.splice(0));
      ofRun.push(row);
    }
    if (ofRun.length > 0) addRun(ofRun);
  }
}

const CODE_MEANINGS: [RegExp, string][] = [
  [/^edge_/, "A code with edge_ is an object that leans on the dead border: on an open plane it would grow past it."],
  [/ov_/, "A code with ov_ is an object more than 40 cells wide or high, and gives only its population or period."],
  [/^wrap$/, "wrap is an object that reaches round the torus and joins itself, so it has no end."],
  [
    /^unknown$/,
    "unknown is a run that keeps growing, does not repeat within the cap, or has over 20,000,000 cells in its cycle.",
  ],
];

/** What the codes that are not Catagolue's mean, for those that occur among these. */
export function explainCodes(apgcodes: string[]): string[] {
  return CODE_MEANINGS.flatMap(([pattern, meaning]) =>
    apgcodes.some((apgcode) => pattern.test(apgcode)) ? meaning : []
  );
}

/** Among equal counts the longer period is the better find, and then the larger object. What needs the border is the worse. */
export function rarestOf(finds: Find[], most: number): { rarest: Find[]; ties?: string } {
  const needsBorder = ({ apgcode }: Find): number => Number(!/^(x|ov_)/.test(apgcode));
  const period = ({ apgcode }: Find): number => Number(/(?:x|ov_)[pq](\d+)/.exec(apgcode)?.[1] ?? 1);
  const cells = ({ apgcode }: Find): number =>
    Number(/(?:x|ov_)s(\d+)/.exec(apgcode)?.[1] ?? census(boardOfCode(apgcode) ?? []));
  const rarest = finds.toSorted((a, b) =>
    a.count - b.count || needsBorder(a) - needsBorder(b) || period(b) - period(a) || cells(b) - cells(a)
  ).slice(0, most);
  const times = rarest.at(-1)?.count;
  const tied = finds.filter(({ count }) => count === times).length;
  const often = times === 1 ? "once" : `${times} times`;
  const ties = `${withCommas(tied)} kinds were each found ${often}. ` +
    "Longer periods come first, and then larger objects.";
  return { rarest, ties: tied > 1 ? ties : undefined };
}
