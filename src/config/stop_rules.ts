// Which stop rule an experiment gets, and what each of them cannot be used with.
import type { Input, Problems } from "./input.ts";
import { type Experiment, type Given, hasAsynchrony, hasNoise, hasRandomness, type KeyName, KEYS } from "./keys.ts";

/** What is offered as a fixed length where none was chosen. */
const SOME_LENGTH = "1000";

/** The default is that of `needsExactRepeat`, for the whole experiment if any of its conditions needs it. */
export function settleStopRule(given: Given, experiment: Experiment, [first]: Input[], problems: Problems): void {
  const hasPlane = experiment.boundary.includes("plane");
  const isAsynchronous = hasAsynchrony(experiment);
  if (!hasPlane && !isAsynchronous) return;
  if (!given.stop && !given.window) experiment.stop = ["repeat"];

  // A folder's stop rule may have been a default that no longer suits.
  if (given.stop?.origin.kind !== "manifest" || !experiment.stop.includes("unchanged") || hasNoise(experiment)) return;
  const gainsPlane = hasPlane && !storedValues(first, "boundary").includes("plane");
  const gainsAsynchrony = isAsynchronous && storedValues(first, "synchrony").every((chance) => chance === "1");
  if (!gainsPlane && !gainsAsynchrony) return;
  const stop = [...new Set([...experiment.stop, "repeat"])].join(",");
  problems.add(
    gainsPlane ? given.boundary : given.synchrony,
    `these results have the stop rule "unchanged", which ends ${
      gainsPlane ? "runs on the plane" : "asynchronous runs"
    } ` +
      `too early: add --stop ${stop} to run both rules, or --stop unchanged if you mean that one`,
    { stop },
  );
}

export function checkRandomness(given: Given, experiment: Experiment, problems: Problems): void {
  if (!hasRandomness(experiment)) return;
  if (experiment.boundary.includes("plane")) {
    const key = hasNoise(experiment) ? "noise" : "synchrony";
    const message =
      `${key} draws a chance for every cell, and the plane has no end: use the boundary "dead" or "torus"`;
    problems.add(given[key], message, { boundary: "torus" });
  }
  if (!hasNoise(experiment)) return;
  if (experiment.stop.some((stop) => stop !== "never")) {
    const isFlag = given.noise!.origin.kind === "flag";
    const advice = isFlag
      ? "write --stop never, and give --max-generations"
      : 'set "stop" to "never", and give "maxGenerations"';
    const hasChosenCap = experiment.maxGenerations !== KEYS.maxGenerations.default;
    const cure = { stop: "never", ...!hasChosenCap && { maxGenerations: SOME_LENGTH } };
    problems.add(given.noise, `with noise nothing is final, not even an empty board: ${advice}`, cure);
  }
  if (experiment.objects) {
    problems.add(given.objects, 'with noise a board never settles, so it leaves no objects: set "objects" to false', {
      objects: false,
    });
  }
}

/** Under `"stop": "never"` the cap is the length of every run, so it must have been chosen. */
export function checkFixedLength(given: Given, experiment: Experiment, [first]: Input[], problems: Problems): void {
  if (!experiment.stop.includes("never")) return;
  if (given.precision?.origin.kind === "manifest") {
    // A folder's precision gives way, since no flag can take it off.
    experiment.precision = given.precision = undefined;
    if (given.minSeeds?.origin.kind === "manifest") given.minSeeds = undefined;
  } else if (given.precision) {
    problems.add(given.precision, 'precision is that of the mean lifespan, so it cannot be used with "stop": "never"');
  }
  const isDefaultOfFolder = given.maxGenerations?.origin.kind === "manifest" &&
    experiment.maxGenerations === KEYS.maxGenerations.default &&
    !storedValues(first, "stop").includes("never");
  if (given.maxGenerations && !isDefaultOfFolder) return;
  const example = given.stop!.origin.kind === "flag" ? "--max-generations 50" : '"maxGenerations": 50';
  problems.add(given.stop, `with "never", every run lasts as long as the cap, so give that too, as in ${example}`, {
    maxGenerations: SOME_LENGTH,
  });
}

/** Of a manifest's config, which has each swept key as a list, or leaves it out. */
function storedValues(stored: Input, name: KeyName): (string | undefined)[] {
  const [, values] = stored.fields!.find(([key]) => key.text === name) ?? [];
  return values?.items?.map(({ text }) => text) ?? [];
}
