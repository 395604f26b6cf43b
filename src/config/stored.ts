// Reads an experiment back from a manifest.
import { z } from "zod";
import { MAX_SEED } from "../life/board.ts";
import { type Experiment, limitPassed } from "../plan/experiment.ts";
import { countSeeds } from "../plan/seeds.ts";
import { KEY_NAMES, type KeyName, keyNamed } from "./keys.ts";

const listOf = (item: z.ZodType): z.ZodType => z.array(item).min(1);
const seed = z.int().min(0).max(MAX_SEED);
const size = { width: z.int().positive(), height: z.int().positive() };

/** The keys that are not stored as they are typed. */
const SPECIAL: Partial<Record<KeyName, z.ZodType>> = {
  pattern: listOf(z.strictObject({
    name: z.string(),

    ...size,
    cells: z.string().regex(/^[\dbo$]*$/),
    anchor: z.strictObject({ ...size, row: z.int(), col: z.int() }).optional(),
  })).optional(),
  density: storedAsTyped("density").optional(),
  seeds: listOf(seed).or(z.strictObject({ from: seed, to: seed, step: seed.min(1) })).optional(),
  $schema: z.undefined().optional(),
};

/** A stored value is in its one spelling, so reading it as if it were typed must give it back. */
function storedAsTyped(name: KeyName): z.ZodType {
  const { type, sweeps } = keyNamed(name);
  const isOptional = ["symmetry", "precision", "minSeeds"].includes(name);
  const value = z.union([z.string(), z.number(), z.boolean()]).refine((value) => {
    try {
      return type.parse(String(value), name) === value;
    } catch {
      return false;
    }
  });
  const values = sweeps ? listOf(value) : value;
  return isOptional ? values.optional() : values;
}

const ORDER = ["description" as const, ...KEY_NAMES];

export const storedExperiment = z
  .strictObject(Object.fromEntries(ORDER.map((name) => [name, SPECIAL[name] ?? storedAsTyped(name)])))
  .transform((values) => values as Experiment)
  .refine(({ pattern, density, seeds }) => pattern ? !density && !seeds : density && seeds)
  .refine(({ precision, minSeeds, seeds }) => precision ? minSeeds && seeds : !minSeeds)
  .refine((experiment) => !limitPassed(experiment, countSeeds(experiment.seeds ?? [0])));
