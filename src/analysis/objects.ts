// The objects of a whole experiment.
import { sum } from "../life/arithmetic.ts";
import { census } from "../life/board.ts";
import { boardOfCode } from "../life/objects/shape.ts";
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

/** One kind of object, in all the conditions together. */
export type Find = Pick<ObjectRow, "apgcode" | "name" | "count" | "runs_with" | "first_run_id">;

export interface ObjectSurvey {
  /** Commonest first. */
  finds: Find[];
  total: number;
  /** For each condition that has any, the row of the runs whose objects are unknown. */
  unknown: ObjectRow[];
  /** For each condition, the runs whose objects are known. */
  runsCounted: number[];
  /** Whether few enough are unknown, in every condition, for a kind's share of them all to mean anything. */
  hasShares: boolean;
}

export function surveyObjects(results: Results): ObjectSurvey {
  const byCode = new Map<string, Find>();
  const unknown: ObjectRow[] = [];
  for (const row of results.rows<ObjectRow>(OBJECT_SUMMARY)) {
    const { apgcode, name, first_run_id } = row;
    if (apgcode === UNKNOWN) unknown.push(row);
    else {
      const find = byCode.getOrInsert(apgcode, { apgcode, name, first_run_id, count: 0, runs_with: 0 });
      find.count += row.count;
      find.runs_with += row.runs_with;
    }
  }
  const finds = [...byCode.values()].sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1));
  const runsCounted = results.summary.map(({ runs }) => runs);
  const hasShares = !unknown.some(({ condition, runs_with }) => tooManyUnknown(runsCounted[condition], runs_with));
  for (const { condition, runs_with } of unknown) runsCounted[condition] -= runs_with;
  return { finds, total: sum(finds.map(({ count }) => count)), unknown, runsCounted, hasShares };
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
