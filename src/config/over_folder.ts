// Reads flags over the experiment of a results folder. A folder stores every key, including defaults that the user never
// chose. Those that do not suit the flags are dropped here, so that `readConfig` can treat the rest as any config.
import { type Input, Problems } from "./input.ts";
import { type Experiment, type Given, hasAsynchrony, hasNoise, hasRandomness, KEYS } from "./keys.ts";
import { type Config, givenKeys, readConfig, readKey } from "./read.ts";
import { inputOfExperiment } from "./stored_config.ts";

export function readOverFolder(stored: Experiment, flags: Input[], problems: Problems): Config {
  // `readConfig` reports whatever is wrong with the flags, so this first look keeps its problems to itself.
  const typed = givenKeys(flags, new Problems());
  const asked = { ...stored };
  for (const name of ["boundary", "stop", "synchrony", "noise", "keep"] as const) {
    if (typed[name]) Object.assign(asked, { [name]: readKey(name, typed[name], new Problems()) });
  }
  if (!typed.stop) refuseUnsuitableStopRule(stored, asked, typed, problems);
  return readConfig([inputOfExperiment(keysThatStay(stored, asked)), ...flags], problems);
}

function keysThatStay(stored: Experiment, asked: Experiment): Experiment {
  const staying: Partial<Experiment> = { ...stored };
  if (asked.keep === "notable") delete staying.census;
  if (stored.pattern && !hasRandomness(asked)) delete staying.seeds;
  if (asked.stop.includes("never") && !stored.stop.includes("never")) {
    // No flag could take these off.
    delete staying.precision;
    delete staying.minSeeds;
    // The length of every run has to be chosen.
    if (stored.maxGenerations === KEYS.maxGenerations.default) delete staying.maxGenerations;
  }
  return staying as Experiment;
}

function refuseUnsuitableStopRule(stored: Experiment, asked: Experiment, typed: Given, problems: Problems): void {
  if (!stored.stop.includes("unchanged") || hasNoise(asked)) return;
  const gainsPlane = asked.boundary.includes("plane") && !stored.boundary.includes("plane");
  const gainsAsynchrony = hasAsynchrony(asked) && !hasAsynchrony(stored);
  if (!gainsPlane && !gainsAsynchrony) return;
  const runs = gainsPlane ? "runs on the plane" : "asynchronous runs";
  const stop = [...new Set([...stored.stop, "repeat"])].join(",");
  problems.add(
    gainsPlane ? typed.boundary : typed.synchrony,
    `these results have the stop rule "unchanged", which ends ${runs} too early: ` +
      `add --stop ${stop} to run both rules, or --stop unchanged if you mean that one`,
    { stop },
  );
}
