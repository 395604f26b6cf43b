// The objects of a whole experiment.
import { hasRandomness } from "../config/keys.ts";
import { sum } from "../life/arithmetic.ts";
import { census } from "../life/board.ts";
import { boardOfCode } from "../life/objects/shape.ts";
import { isRandom } from "../life/run.ts";
import { counted, withCommas } from "../messages/wording.ts";
import type { Results } from "../store/reading/results.ts";
import type { StoredRow } from "../store/reading/stored_rows.ts";
import { OBJECT_SUMMARY } from "../tables/objects.ts";
import { tooManyUnknown } from "../tables/statistics.ts";
import { UNKNOWN } from "../tables/tally.ts";

/** A row of `object_summary.csv`. */
export interface ObjectRow extends StoredRow {
  apgcode: string;
  name?: string;
  count: number;
  mean_per_run?: number;
  se_per_run?: number;
  runs_with: number;
  first_run_id: number;
}

/**
 * One kind of object, in all the conditions together. Its first run is the first that is not random, if there is one,
 * since only such a run's soup leaves the object in Golly.
 */
export type Find = Pick<ObjectRow, "apgcode" | "name" | "count" | "runs_with" | "first_run_id">;

export interface ObjectSurvey {
  /** Commonest first. */
  finds: Find[];
  /** The same, but an object of two rules is two kinds. */
  findsOfEachRule: Find[];
  total: number;
  /** For each condition that has any, the row of the runs whose objects are unknown. */
  unknown: ObjectRow[];
  /** For each condition, the runs whose objects are known. */
  runsCounted: number[];
  /** Whether few enough are unknown, in every condition, for a kind's share of them all to mean anything. */
  hasShares: boolean;
}

export function surveyObjects(results: Results): ObjectSurvey {
  const { plan } = results;
  const byRuleAndCode = new Map<string, Find>();
  const unknown: ObjectRow[] = [];
  const hasRandomRuns = hasRandomness(plan.experiment);
  const isRandomRun = (runId: number): boolean => isRandom(plan.run(runId).condition);
  // Rows come in plan order.
  const addFind = (finds: Map<string, Find>, key: string, more: Find): Map<string, Find> => {
    const { apgcode, name, first_run_id } = more;
    const find = finds.getOrInsert(key, { apgcode, name, first_run_id, count: 0, runs_with: 0 });
    find.count += more.count;
    find.runs_with += more.runs_with;
    if (hasRandomRuns && !isRandomRun(first_run_id) && isRandomRun(find.first_run_id)) find.first_run_id = first_run_id;
    return finds;
  };
  for (const row of results.rows<ObjectRow>(OBJECT_SUMMARY)) {
    if (row.apgcode === UNKNOWN) unknown.push(row);
    else addFind(byRuleAndCode, `${plan.condition(row.condition).rule} ${row.apgcode}`, row);
  }
  const findsOfEachRule = commonestFirst(byRuleAndCode);
  const finds = plan.experiment.rule.length === 1 ? findsOfEachRule : commonestFirst(
    byRuleAndCode.values().reduce((byCode, find) => addFind(byCode, find.apgcode, find), new Map()),
  );
  const runsCounted = results.summary.map(({ runs }) => runs);
  const hasShares = !unknown.some(({ condition, runs_with }) => tooManyUnknown(runsCounted[condition], runs_with));
  for (const { condition, runs_with } of unknown) runsCounted[condition] -= runs_with;
  return { finds, findsOfEachRule, total: sum(finds.map(({ count }) => count)), unknown, runsCounted, hasShares };
}

function commonestFirst(finds: Map<string, Find>): Find[] {
  return [...finds.values()].sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1));
}

export function isOscillatorOrShip({ apgcode }: Find): boolean {
  return /^(edge_)?(x|ov_)[pq]/.test(apgcode);
}

/** Such as "2 of 300 runs". */
export function describeCounted({ runsCounted }: ObjectSurvey, runs: number): string {
  const all = counted(runs, "run");
  return sum(runsCounted) === runs ? all : `${withCommas(sum(runsCounted))} of ${all}`;
}

/** Finds the row of one of some kinds in a condition, which has none if no run there left that kind. */
export function rowFinder(
  results: Results,
  kinds: Find[],
): (apgcode: string, condition: number) => ObjectRow | undefined {
  const rows = new Map(kinds.map(({ apgcode }) => [apgcode, new Map<number, ObjectRow>()]));
  for (const row of results.rows<ObjectRow>(OBJECT_SUMMARY)) rows.get(row.apgcode)?.set(row.condition, row);
  return (apgcode, condition) => rows.get(apgcode)!.get(condition);
}

const CODE_MEANINGS: [RegExp, string][] = [
  [
    /^edge_/,
    "A code that starts with edge_ is an object that needs the dead border. On an open plane it would grow past it.",
  ],
  [
    /ov_/,
    "A code with ov_ is an object more than 40 cells wide or high. The code gives only its population or its period.",
  ],
  [/^wrap$/, "The code wrap is an object that reaches round the torus and joins itself."],
  [
    /^unknown$/,
    "The code unknown is a run whose objects could not be counted: it keeps growing, does not repeat within the cap, " +
    "or has over 20,000,000 cells in its cycle.",
  ],
];

/** What the codes that are not Catagolue's mean, for those that occur among these. */
export function explainCodes(apgcodes: string[]): string[] {
  return CODE_MEANINGS.flatMap(([pattern, meaning]) =>
    apgcodes.some((apgcode) => pattern.test(apgcode)) ? meaning : []
  );
}

/** Among equal counts the longer period is the better find, and then the larger object. What needs the border is the worse. */
export function rarestFirst(finds: Find[]): Find[] {
  const ranked = finds.map((find) => {
    const [, kind, number] = /(?:x|ov_)([spq])(\d+)/.exec(find.apgcode) ?? [];
    const isStill = kind === "s";
    return {
      find,
      needsBorder: Number(!/^(x|ov_)/.test(find.apgcode)),
      period: isStill ? 1 : Number(number ?? 1),
      cells: isStill ? Number(number) : census(boardOfCode(find.apgcode) ?? []),
    };
  });
  ranked.sort((a, b) =>
    a.find.count - b.find.count || a.needsBorder - b.needsBorder || b.period - a.period || b.cells - a.cells
  );
  return ranked.map(({ find }) => find);
}

/** The first so many of those, and a word on any ties. */
export function rarestOf(finds: Find[], most: number): { rarest: Find[]; ties?: string } {
  const rarest = rarestFirst(finds).slice(0, most);
  const times = rarest.at(-1)?.count;
  const tied = finds.filter(({ count }) => count === times).length;
  const often = times === 1 ? "once" : `${times} times`;
  const ties = `${withCommas(tied)} kinds were each found ${often}. ` +
    "Among those, the table shows the longest periods, and then the largest objects.";
  return { rarest, ties: tied > 1 ? ties : undefined };
}
