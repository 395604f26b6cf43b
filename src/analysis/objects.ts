// The objects of a whole experiment.
import type { Results, StoredRow } from "../store/results.ts";
import { OBJECT_SUMMARY } from "../tables/objects.ts";
import { UNKNOWN } from "../tables/tally.ts";

export interface Find extends StoredRow {
  apgcode: string;
  name?: string;
  count: number;
  runs_with: number;
  first_run_id: number;
}

export interface AllObjects {
  /** The finds of all conditions together, commonest first. */
  finds: Find[];
  total: number;
  /** The row of the runs whose objects are unknown, by condition. */
  unknown: Map<number, Find>;
}

export function readObjects(tables: Results): AllObjects {
  const finds = new Map<string, Find>();
  const unknown = new Map<number, Find>();
  for (const row of tables.rows<Find>(OBJECT_SUMMARY)) {
    const { condition } = row;
    const earlier = finds.get(row.apgcode);
    if (row.apgcode === UNKNOWN) unknown.set(condition, row);
    else if (!earlier) finds.set(row.apgcode, row);
    else {
      earlier.count += row.count;
      earlier.runs_with += row.runs_with;
      earlier.first_run_id = Math.min(earlier.first_run_id, row.first_run_id);
    }
  }
  const commonestFirst = [...finds.values()].sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1));
  return { finds: commonestFirst, total: commonestFirst.reduce((sum, { count }) => sum + count, 0), unknown };
}

/** What the codes that are not Catagolue's mean, for those that occur among these. */
export function explainCodes(apgcodes: string[]): string[] {
  const meanings: [RegExp, string][] = [
    [/^edge_/, "A code with edge_ is an object that leans on the dead border: on an open plane it would grow past it."],
    [/ov_/, "A code with ov_ is an object more than 40 cells wide or high, and gives only its population or period."],
    [/^wrap$/, "wrap is an object that reaches round the torus and joins itself, so it has no end."],
    [
      /^unknown$/,
      "unknown is a run that keeps growing, does not repeat within the cap, or has over 20,000,000 cells in its cycle.",
    ],
  ];
  return meanings.filter(([pattern]) => apgcodes.some((apgcode) => pattern.test(apgcode))).map(([, meaning]) =>
    meaning
  );
}

/** Many are found just once. Of those, what moves or blinks is the better find, and what needs the border the worse. */
export function rarestOf(finds: Find[], most: number): Find[] {
  const dullness = ({ apgcode }: Find): number => /^x[pq]/.test(apgcode) ? 0 : /^xs/.test(apgcode) ? 1 : 2;
  return finds.toSorted((a, b) => a.count - b.count || dullness(a) - dullness(b)).slice(0, most);
}
