// The main finding in words. It claims no more than the errors support.
import { positionOn } from "../../experiment/plan.ts";
import { describeReading, MEAN_LIFESPAN, studentsT } from "../../findings/measures.ts";
import { percent, rounded } from "../../findings/numbers.ts";
import { countRanked } from "../../life/outcomes.ts";
import { abridged, counted, withCommas } from "../../messages/wording.ts";
import type { Statistics } from "../../results/tally/statistics.ts";
import type { Subject } from "../subject.ts";

export function mainFinding(subject: Subject): string[] {
  const { plan, summary, best, capped } = subject;
  if (capped > 0) return cappedFinding(subject);
  const noun = subject.isSample ? "mean lifespan" : "lifespan";
  if (plan.conditions === 1) return [`The ${noun} is ${meanOf(summary[0])}.`];

  const means = summary.map((row) => row.lifespan_mean!);
  const worst = means.reduce((least, mean, index) => mean < means[least] ? index : least, 0);
  if (means[worst] === means[best]) return [`Every condition has the same ${noun}, ${meanOf(summary[best])}.`];
  return [
    `The highest ${noun} is ${meanOf(summary[best])}, for ${subject.describe(best)}.`,
    standing(subject),
    `The lowest is ${rounded(means[worst])}, for ${subject.describe(worst)}.`,
  ];
}

function meanOf(row: Statistics): string {
  return describeReading(MEAN_LIFESPAN, MEAN_LIFESPAN.read(row, 0), " generations");
}

/** Whether the highest mean really stands above the others. */
function standing({ plan, summary, best, isSample, sides: [along] }: Subject): string {
  if (plan.experiment.pattern) return "Nothing is random here, so the figures are exact.";
  if (!isSample) return "Each condition is a single run, so this may well be chance.";

  // The highest of many means is bound to look high, so the 5% chance is shared among all the comparisons.
  const multiplier = studentsT(countRanked(summary[best]), 0.05 / (plan.conditions - 1));
  const top = summary[best];
  const isRival = (row: Statistics): boolean =>
    top.lifespan_mean! - row.lifespan_mean! <= multiplier * Math.hypot(top.lifespan_se!, row.lifespan_se!);
  const rivals = summary.filter(isRival).length - 1;
  if (rivals === 0) return "That is above every other condition by more than chance would explain.";

  const line = best - positionOn(along.axis!, best) * along.axis!.stride;
  const beside = along.places.filter(({ offset }) => line + offset !== best && isRival(summary[line + offset]));
  const named = beside.length === 0 ? "" : ` (${beside.length < rivals ? "among them " : ""}${along.axis!.name} ` +
    `${abridged(beside.map(({ label }) => label), 12)})`;
  const others = counted(rivals, "other condition") + named;
  return `But ${others} cannot be told apart from it, so these runs do not show which lives longest.`;
}

function cappedFinding(subject: Subject): string[] {
  const { plan, summary, best } = subject;
  const share = percent(summary[best].limit / summary[best].runs);
  if (plan.conditions === 1) {
    const median = summary[0].lifespan_median;
    return [
      `The mean lifespan is unknown, because ${share} of the runs were still going at the cap.`,
      median === undefined ? "" : `The median is ${rounded(median)} generations.`,
    ];
  }
  const unknown = summary.filter(({ limit }) => limit > 0).length;
  return [
    `The mean lifespan is unknown in ${withCommas(unknown)} of the ${withCommas(plan.conditions)} conditions,`,
    "so these runs do not show which lives longest.",
    `The largest share of runs still going at the cap is ${share}, for ${subject.describe(best)}.`,
  ];
}
