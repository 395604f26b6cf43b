// Seeds in a sentence, and as a flag.
import { counted } from "../messages/wording.ts";
import { countSeeds, type SeedRange, type Seeds } from "./seeds.ts";

const MAX_RANGES_DESCRIBED = 25;

export function describeSeeds(seeds: Seeds): string {
  const describe = ({ from, to, step }: SeedRange): string =>
    from === to ? String(from) : `${from} to ${to}${step > 1 ? ` by ${step}` : ""}`;
  if (seeds.length <= MAX_RANGES_DESCRIBED) return seeds.map(describe).join(", ");
  const first = seeds.slice(0, 3).map(describe).join(", ");
  return `${first}, ..., ${describe(seeds.at(-1)!)} (${counted(countSeeds(seeds), "seed")})`;
}

/** A lone seed is written as a range too, since a bare number after a comma could be read as its thousands. */
export function seedsAsFlag(seeds: SeedRange[]): string {
  return seeds.map(({ from, to, step }) => step === 1 ? `${from}..${to}` : `${from}..${to}..${step}`).join(",");
}
