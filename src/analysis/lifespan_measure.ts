// The main measure of an experiment whose runs end by themselves.
import { hasRandomness } from "../config/keys.ts";
import { MAX_GENERATIONS, MIN_LIFESPANS } from "../config/limits.ts";
import { isRandom } from "../life/run.ts";
import { counted, rounded, withCommas } from "../messages/wording.ts";
import type { Plan } from "../plan/plan.ts";
import { totalOf } from "../tables/statistics.ts";
import { finalMeasure, hasTwoKindsOfLifespan, LIFESPAN, type MainMeasure } from "./measures.ts";
import type { Row } from "./row.ts";

const AT_THE_CAP = "at the cap";

export function lifespanMeasure(plan: Plan, rows: Row[], isSample: boolean): MainMeasure {
  return {
    ...LIFESPAN,
    title: isSample ? "Mean lifespan" : "Lifespan",
    // An unknown mean ranks above any other, and higher still the more of its runs had not ended.
    heightOf: (row) => row.lifespan_mean ?? row.meanWithCap ?? MAX_GENERATIONS + (row.limit + row.growing) / row.runs,
    rangeInTitle: "in generations (95% interval)",
    cellOf(row): string {
      if (row.runs === 1 && row.limit > 0) return AT_THE_CAP;
      if (row.periodFromStart) return `0, repeats with period ${withCommas(row.periodFromStart)}`;
      const estimate = LIFESPAN.read(row, plan);
      return estimate.value === undefined ? whyMeanIsUnknown(row) : LIFESPAN.describe(estimate);
    },
    columns: (own, { sample, single }) => [
      ...sample.runs,
      ...single.outcome,
      own,
      ...sample.outcomes,
      ...sample.finals,
      ...single.generations,
      ...single.population,
    ],
    notes: (shown) => notesOn(plan, shown),
    showsLifespans: true,
    hasOutcomes: true,
    sections: ["lifespans", "finals", "objects", "scaling", "overTime", "outcomes", "runs", "catalogue"],
    meaningOfCap: "The cap. A run that has not ended by then is stopped.",
    meaningOfGrowing:
      "A run is stopped as growing when its population rises steadily for thousands of generations, or becomes very large.",
    nameOfLimit: AT_THE_CAP,
    methods: methodsFor(plan, rows),
  };
}

/** Such as "median 346; 2 growing", or "97 of 100 growing". */
function whyMeanIsUnknown({ runs, limit, growing, lifespan_median: median }: Row): string {
  if (runs === 1) return "growing";
  const causes = [[limit, AT_THE_CAP], [growing, "growing"]] as const;
  const ofAll = median === undefined ? ` of ${withCommas(runs)}` : "";
  const counts = causes.filter(([count]) => count > 0)
    .map(([count, cause], at) => `${withCommas(count)}${at === 0 ? ofAll : ""} ${cause}`)
    .join(", ");
  return median === undefined ? counts : `median ${rounded(median)}; ${counts}`;
}

function notesOn(plan: Plan, shown: Row[]): string[] {
  const withMeans = shown.filter((row) => row.lifespan_mean !== undefined);
  const withCap = shown.filter((row) => row.runs > 1 && row.meanWithCap !== undefined);
  const hasWaited = ({ only }: Row): boolean => only?.outcome === "unchanged";
  const isNeverStopped = ({ only, condition }: Row): boolean =>
    only?.outcome === "cycle" && plan.condition(condition).stop === "unchanged";
  return [
    withMeans.some((row) => row.lifespan_high !== undefined) &&
    "Intervals are wider above the mean, since a few runs live far longer than most.",
    hasTwoKindsOfLifespan(plan.experiment) &&
    "The lifespan at synchrony 1 cannot be compared with the others. At 1, a board with blinkers counts as settled. " +
      "Below 1, a run goes on until its last blinker has broken and the board is frozen.",
    withMeans.some((row) => row.runs > 1 && row.runs - row.growing < MIN_LIFESPANS) &&
    `A mean of under ${MIN_LIFESPANS} runs has no interval, and may be far off.`,
    withCap.length > 0 &&
    "Runs that reached the cap count as if they had ended there. They may live far longer, or be in a long cycle already.",
    withMeans.some((row) =>
      row.runs >= MIN_LIFESPANS && plan.experiment.pattern && !isRandom(plan.condition(row.condition))
    ) &&
    "Without randomness, every seed gives a pattern the same run, so its mean has no interval.",
    totalOf([...withMeans, ...withCap], "growing") > 0 && "A mean leaves out the runs that were still growing.",
    shown.some(hasWaited) &&
    "An unchanged run's lifespan is the generation at which its population last changed, or 0 if it never did. " +
      "The run then goes on for one window of generations, to confirm that.",
    shown.some(isNeverStopped) &&
    'In a cycle the population keeps changing, so the stop rule "unchanged" would never end it.',
  ].filter((note) => note !== false);
}

function methodsFor(plan: Plan, rows: Row[]): string[] {
  const ofOrdinary = plan.hasPlane
    ? "1,000, or on a bounded board its area if that is less"
    : "the lesser of 1,000 and the board's area";
  const ofRandom = "the lesser of the cap and ten times the board's area";
  const room = hasRandomness(plan.experiment)
    ? `${ofRandom} in a random condition, and otherwise ${ofOrdinary}`
    : ofOrdinary;
  return [
    totalOf(rows, "limit") > 0 &&
    "Where a condition has runs at the cap, we count each as if its life ended there, say so, and give no interval.",
    totalOf(rows, "growing") > 0 &&
    "Growing runs rank above all others and are left out of the means, which we do not give where over 1% of runs grew.",
    rows.some(({ lifespan_high }) => lifespan_high !== undefined) &&
    "For n lifespans with mean m and standard error s, we give an interval of about 95%, from max(0, m − 2s) to " +
      "m + 2√(s² + R² / (n(n − 1))). R allows for one long run that the sample may have missed: it is the longest lifespan " +
      `seen, but at least ${room}.`,
    plan.stopping !== undefined &&
    `The precision was required of that square root, and ${rows.filter((row) => !row.whyNotPrecise).length} of ` +
      `${counted(rows.length, "condition")} reached it.`,
    `A ${finalMeasure(plan).noun} is given as its mean ± the standard error of that mean.`,
  ].filter((sentence) => sentence !== false);
}
