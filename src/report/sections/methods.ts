// A paragraph to copy into a paper, and the command that runs the experiment again.
import { BOUNDARIES } from "../../life/boundaries.ts";
import { abridged, counted, inProse, percent, withCommas } from "../../messages/wording.ts";
import { describeSeeds } from "../../plan/seeds.ts";
import { VERSION } from "../../store/manifest.ts";
import { MANIFEST } from "../../store/names.ts";
import { REPORT_CREDIT } from "../../store/publish.ts";
import { markup } from "../page.ts";
import { commandFor, type Section, type Subject, whereToType } from "../subject.ts";

export function methodsSection(subject: Subject): Section {
  return {
    heading: "Methods",
    sentences: [markup`<span class="methods">${describeMethods(subject).filter(Boolean).join(" ")}</span>`],
    rest: markup`<p><code>${MANIFEST}</code> holds the whole experiment. This writes the same tables again, byte for
      byte, in a new folder. ${whereToType(subject)}</p>${commandFor(subject, "run", MANIFEST, "--out", "again")}
      <p><small>${REPORT_CREDIT} ${VERSION}.</small></p>`,
  };
}

function describeMethods({ plan, version, isSample }: Subject): (string | false | undefined)[] {
  const { experiment, hasPlane } = plan;
  const { rule, size, density, symmetry, stop, window, seeds, precision, minSeeds, maxGenerations } = experiment;
  const oneOf = (values: (string | number)[]): string =>
    values.length > 12 ? abridged(values, 12) : inProse(values.map(String), "or");
  const boundaries = experiment.boundary!.map((boundary) => BOUNDARIES[boundary].phrase);
  const start = experiment.pattern
    ? `Each run started from the pattern ${oneOf(experiment.pattern.map(({ name }) => name))}.`
    : `In each soup, every cell started alive with probability ${oneOf(density!)}, ` +
      `drawn row by row by the Alea generator from one of the seeds ${describeSeeds(seeds!)}.`;
  const endings = {
    unchanged: `when it died out, when its population had been unchanged for ${oneOf(window!)} generations, ` +
      "or, if neither would ever happen, when it first repeated exactly",
    repeat: "when it died out or first repeated exactly",
  };
  return [
    `We ran the rule ${oneOf(rule!)} with lifesweep ${version}, at size ${oneOf(size!)} (${oneOf(boundaries)}).`,
    start,
    symmetry && `Soups were then given the symmetry ${oneOf(symmetry)}.`,
    `A run ended ${stop!.map((name) => endings[name]).join("; or, in other conditions, only ")}.`,
    "Its lifespan is the generation at which it died out, or at which its final steady stretch or cycle began.",
    hasPlane &&
    "On the plane a repeat allows for spaceships, and runs that kept growing were left out of the statistics.",
    `Runs were capped at ${counted(maxGenerations, "generation")}.`,
    precision !== undefined &&
    `Each condition took the seeds in order, at least ${withCommas(Math.min(minSeeds!, plan.seeds))}, and stopped at ` +
      "the first of a fixed series of checks where the standard error of its mean lifespan was at most " +
      `${percent(experiment.precision!)} of it.`,
    isSample && "Intervals are 95% intervals from Student's t.",
    isSample && plan.conditions > 1 &&
    "Conditions shared their seeds and were compared seed by seed, with Bonferroni's correction for each key.",
  ];
}
