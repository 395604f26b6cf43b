// Which stop rule an experiment gets, and what each of them cannot be used with.
import type { Problems } from "./input.ts";
import { type Experiment, type Given, hasAsynchrony, hasNoise, hasRandomness, KEYS } from "./keys.ts";

/** What is offered as a fixed length where none was chosen. */
const SOME_LENGTH = "1000";

export const NO_OBJECTS_WITH_NOISE =
  'with noise a board never settles, so it leaves no objects: set "objects" to false';

/** The default is that of `needsExactRepeat`, for the whole experiment if any of its conditions needs it. */
export function settleStopRule(given: Given, experiment: Experiment): void {
  const needsRepeat = experiment.boundary.includes("plane") || hasAsynchrony(experiment);
  if (needsRepeat && !given.stop && !given.window) experiment.stop = ["repeat"];
}

export function checkRandomness(given: Given, experiment: Experiment, problems: Problems): void {
  if (!hasRandomness(experiment)) return;
  if (experiment.boundary.includes("plane")) {
    const key = hasNoise(experiment) ? "noise" : "synchrony";
    const message =
      `${key} applies to every cell, and the plane has infinitely many: use the boundary "dead" or "torus"`;
    problems.add(given[key], message, { boundary: "torus" });
  }
  if (!hasNoise(experiment)) return;
  if (experiment.stop.some((stop) => stop !== "never")) {
    const advice = given.noise!.origin.isFlag
      ? "write --stop never, and give --max-generations"
      : 'set "stop" to "never", and give "maxGenerations"';
    const hasChosenCap = experiment.maxGenerations !== KEYS.maxGenerations.default;
    const cure = { stop: "never", ...!hasChosenCap && { maxGenerations: SOME_LENGTH } };
    problems.add(given.noise, `with noise a run never ends by itself, not even on an empty board: ${advice}`, cure);
  }
  if (experiment.objects) {
    problems.add(given.objects, NO_OBJECTS_WITH_NOISE, {
      objects: false,
    });
  }
}

/** Under `"stop": "never"` the cap is the length of every run, so it must have been chosen. */
export function checkFixedLength(given: Given, experiment: Experiment, problems: Problems): void {
  if (!experiment.stop.includes("never")) return;
  if (given.precision) {
    problems.add(given.precision, 'precision is that of the mean lifespan, so it cannot be used with "stop": "never"');
  }
  if (given.maxGenerations) return;
  const example = given.stop!.origin.isFlag ? "--max-generations 50" : '"maxGenerations": 50';
  problems.add(given.stop, `with "never", every run lasts as long as the cap, so give that too, as in ${example}`, {
    maxGenerations: SOME_LENGTH,
  });
}
