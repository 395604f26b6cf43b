// What a swept key may hold: one value, a range, or a list of both.
import { withCommas } from "../messages/wording.ts";
import { type Input, type Problems, readValue, refuse } from "./input.ts";
import { type KeyName, keyNamed } from "./keys.ts";
import { MAX_CONDITIONS } from "./limits.ts";
import { readRange, readSeedRange, tooManyValues } from "./ranges.ts";
import { refuseTangled, type SeedRange, seedRange, type Seeds, seedsOf } from "./seeds.ts";

export function itemsOf(input: Input, name: KeyName): Input[] {
  if (input.items?.length === 0) refuse(input, `${name} is an empty list: give a value or leave the key out`);
  if (name !== "seeds" && input.items && input.items.length > MAX_CONDITIONS) {
    refuse(input, `this list is longer than the limit of ${withCommas(MAX_CONDITIONS)} conditions`);
  }
  return input.items ?? [input];
}

/** A value that a range shares with another item is kept in its first place. */
export function readSweep(input: Input, name: KeyName, problems: Problems): unknown[] {
  const values = new Set<unknown>();
  const readValues = (item: Input): unknown[] => readRange(item, name, problems);
  for (const some of readItems(input, name, problems, readValues, (value) => [value])) {
    for (const value of some) values.add(value);
    if (values.size > MAX_CONDITIONS) refuse(input, tooManyValues(name));
  }
  return [...values];
}

/** Each item of a list, which is a range or one value. A value that is written twice is a slip. */
function* readItems<Values>(
  input: Input,
  name: KeyName,
  problems: Problems,
  ofRange: (item: Input) => Values,
  ofValue: (value: unknown) => Values,
): Generator<Values> {
  const written = new Set<unknown>();
  for (const item of itemsOf(input, name)) {
    if (problems.isFull) return;
    const values = problems.attempt(item, () => {
      if (item.fields) return ofRange(item);
      const value = readValue(item, name, keyNamed(name).type);
      if (written.has(value)) refuse(item, `${name} lists ${value} twice: remove one`);
      written.add(value);
      return ofValue(value);
    });
    if (values) yield values;
  }
}

export function readSeeds(input: Input, problems: Problems): Seeds {
  if (input.items || input.fields) {
    const ofRange = (item: Input): SeedRange => readSeedRange(item, problems);
    const ranges = [...readItems(input, "seeds", problems, ofRange, (seed) => seedRange(seed as number, 1))];
    refuseTangled(ranges);
    return seedsOf(ranges);
  }
  const n = /^\d+$/.test(input.text ?? "") ? input.text : "N";
  const [many, one] = input.origin.isFlag ? [`1..${n}`, `${n}..${n}`] : [`{"count": ${n}}`, `[${n}]`];
  if (Number(n) <= 1) refuse(input, `seeds takes a list or a range: write ${one} for that one seed`);
  refuse(input, `seeds is ambiguous: write ${many} for seeds 1 to ${n}, or ${one} for one`);
}
