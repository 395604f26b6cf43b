// The results folder of a run with keys as flags. Users' scripts find their results by it: it must never change.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { type Experiment, flagOf, type KeyName } from "../config/keys.ts";
import { seedsAsFlag } from "../config/seed_words.ts";
import { listedSeeds } from "../config/stored_config.ts";

const MAX_VALUES = 4;
const MAX_CHARACTERS = 100;
/** The longest name on Linux. */
const MAX_BYTES = 255;

/** Such as `density_seeds-1..500_size-30+40x20`. Where it cannot show every value, it ends in a hash of them. */
export function folderName(configName: string, experiment: Experiment, flagged: KeyName[], ending = ""): string {
  const keys = flagged.filter((name) => name !== "description").sort();
  if (keys.length === 0) return configName + ending;
  const nameWith = (shorten: (words: string[]) => string): string =>
    [configName, ...keys.map((key) => `${flagOf(key).slice(2)}-${shorten(wordsFor(key, experiment))}`)].join("_");

  const whole = nameWith((words) => words.join("+"));
  const short = nameWith((words) => words.length > MAX_VALUES ? `${words[0]}..${words.at(-1)}` : words.join("+"));
  const safe = [...short.replace(/[^\p{L}\p{N}.+_-]/gu, "-")].slice(0, MAX_CHARACTERS).join("");
  // Windows drops a final dot, and takes a name such as con.x for a device.
  const valid = safe.replace(/\.$/, "-").replace(/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i, "$1-");
  if (valid === whole && Buffer.byteLength(whole + ending) <= MAX_BYTES) return whole + ending;

  const hash = `_${createHash("sha256").update(whole).digest("hex").slice(0, 8)}${ending}`;
  const { read: fitting } = new TextEncoder().encodeInto(valid, new Uint8Array(MAX_BYTES - hash.length));
  return valid.slice(0, fitting) + hash;
}

function wordsFor(key: KeyName, experiment: Experiment): string[] {
  if (key === "pattern") return experiment.pattern!.map(({ name }) => name);
  const value = experiment[key as keyof Experiment];
  if (key === "seeds") {
    return [listedSeeds(experiment.seeds!)].flat().map((item) =>
      typeof item === "number" ? String(item) : seedsAsFlag([item])
    );
  }
  const shortened = (word: string): string => word.replace("/", "").replace(/^(\d+)x\1$/, "$1");
  return [value].flat().map(String).map(shortened);
}
