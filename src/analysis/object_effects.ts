// Which objects one swept key makes more or less common.
import { inProse, rounded } from "../messages/wording.ts";
import { nameOfObject, OBJECT_SUMMARY } from "../tables/objects.ts";
import { studentsT } from "./averages.ts";
import type { Find } from "./objects.ts";
import { offsetOn, type Place, type Side } from "./sides.ts";
import type { Study } from "./study.ts";

/** What moves or blinks is the better find, so those are named first. */
const KINDS = [{ code: /^x[pq]/, most: 3 }, { code: /^xs/, most: 1 }];
/** A value is left out if more than this share of its runs have unknown objects, for the rest are no fair sample. */
const MAX_UNKNOWN = 0.05;

interface Row extends Find {
  mean_per_run: number;
  se_per_run?: number;
}

/** An object's count for each run, with one value of the key. */
interface Rate {
  mean: number;
  error: number;
}

export function describeObjectEffect({ tables, plan, summary, objects }: Study, side: Side): string | undefined {
  const axis = side.axis!;
  const lines = plan.conditions / side.places.length;
  const rates = new Map<string, Map<number, Rate>>();
  for (const row of tables.rows<Row>(OBJECT_SUMMARY)) {
    const { condition } = row;
    if (!row.apgcode.startsWith("x")) continue;
    const offset = offsetOn(axis, condition);
    const rate = rates.getOrInsert(row.apgcode, new Map()).getOrInsert(offset, { mean: 0, error: 0 });
    rate.mean += row.mean_per_run / lines;
    // Errors are added as they are, which is safe however alike the lines' runs of one seed may be.
    rate.error += (row.se_per_run ?? row.mean_per_run) / lines;
  }

  const unfair = [...objects!.unknown].filter(([condition, { runs_with }]) =>
    runs_with > MAX_UNKNOWN * summary[condition].runs
  );
  const unsure = new Set(unfair.map(([condition]) => offsetOn(axis, condition)));
  const places = side.places.filter(({ offset }) => !unsure.has(offset));
  if (places.length < 2) return undefined;
  const fewest = summary.reduce((least, { runs }) => Math.min(least, runs), Infinity);
  const multiplier = studentsT(fewest, rates.size * places.length * (places.length - 1) / 2);
  const contrasts = [...rates].flatMap(([apgcode, byOffset]) => {
    const ranked = places.map((place) => ({ place, mean: 0, error: 0, ...byOffset.get(place.offset) }))
      .sort((a, b) => b.mean - a.mean);
    const [high, low] = [ranked[0], ranked.at(-1)!];
    const surely = high.mean - low.mean - multiplier * Math.hypot(high.error, low.error);
    // Ranked by the ratio that the errors still allow, where none seen counts as one.
    return surely > 0 ? [{ apgcode, high, low, ratio: surely / (low.mean + 1 / (fewest * lines)) }] : [];
  }).sort((a, b) => b.ratio - a.ratio);

  const named = KINDS.flatMap(({ code, most }) => contrasts.filter(({ apgcode }) => code.test(apgcode)).slice(0, most));
  if (named.length === 0) return "these runs show no clear effect on how common any object is";
  const at = ({ mean, place }: Rate & { place: Place }): string => `${rounded(1000 * mean)} for ${place.label}`;
  const items = named.map(({ apgcode, high, low }) => `${nameOfObject(apgcode) || apgcode} (${at(high)}, ${at(low)})`);
  return `per 1,000 runs, the objects that differ most are ${inProse(items)}`;
}
