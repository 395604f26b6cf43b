// The options that the library's functions take, and the refusal of any others.
import { FOR_A_FIXED_LENGTH } from "../config/input.ts";
import { RUN_KEYS } from "../config/keys.ts";
import type { Physics, ReadonlyBoard } from "../life/board.ts";
import type { Run, Stop } from "../life/run.ts";
import { InputError } from "../messages/problems.ts";
import { quoted } from "../messages/wording.ts";
import { singleRun } from "../plan/single_run.ts";

/** One run's settings. Each means what it does in a config, and has the same default. */
export interface SimulateOptions extends Physics {
  /** The seed of the soup, and of a random run's draws. It is 1 by default. */
  seed?: number;
  /** The chance that a cell starts alive. */
  density?: number;
  /** The soup's symmetry, such as `"C2"` or `"D4_+"`. */
  symmetry?: string;
  /** A board to start from, in place of a soup. It is centred if `size` is larger. */
  board?: ReadonlyBoard;
  /** A side, or `"WIDTHxHEIGHT"`. */
  size?: number | string;
  /**
   * What ends a run. On the plane, or with a `synchrony` below 1, the default is `"repeat"`, unless `window` is given.
   * `"never"` needs `maxGenerations`.
   */
  stop?: Stop;
  /** The unchanged generations that end a run. */
  window?: number;
  /** The chance that a cell follows the rule in a generation. Otherwise it stays as it is. */
  synchrony?: number;
  /** The chance that a cell is then flipped. Any noise needs the stop rule `"never"`. */
  noise?: number;
  /** The cap on a run's length. */
  maxGenerations?: number;
  /** Whether the result has `objects`. */
  objects?: boolean;
  /** Whether the result has `births` and `deaths`. */
  activity?: boolean;
}

export const SIMULATE_OPTIONS: string[] = [
  "seed",
  "board",
  "objects",
  "activity",
  ...RUN_KEYS.filter((name) => name !== "pattern"),
];

/** `alsoAllowed` are accepted, but not worth naming. */
export function refuseUnknownOptions(options: object, known: string[], alsoAllowed: string[] = []): void {
  if (options === null || typeof options === "string") {
    throw new InputError(`options must be an object, such as { ${known[0]}: ... }, got ${JSON.stringify(options)}`);
  }
  const unknown = Object.keys(options).find((name) => !known.includes(name) && !alsoAllowed.includes(name));
  if (unknown === undefined) return;
  const isLength = unknown === "generations" && known.includes("maxGenerations");
  const advice = isLength ? FOR_A_FIXED_LENGTH : `the options are ${known.join(", ")}`;
  throw new InputError(`unknown option ${quoted(unknown)}: ${advice}`);
}

export function runOf(options: SimulateOptions): Run {
  refuseUnknownOptions(options, SIMULATE_OPTIONS);
  return singleRun(options).run;
}
