// The JSON Schema that editors use. `deno task schema` writes it to experiments/schema.json.
import { aboutInExperiment, type Key, KEYS } from "./keys.ts";
import { MAX_RUNS } from "./limits.ts";
import { COUNT, SCALE } from "./ranges.ts";
import { type JsonSchema, wholeNumber } from "./values.ts";

export function configSchema(): JsonSchema {
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "lifesweep experiment",
    allowComments: true,
    allowTrailingCommas: true,
    ...objectOf(Object.fromEntries(Object.entries(KEYS).map(([name, key]) => [name, keySchema(name, key)])), []),
  };
}

function keySchema(name: string, key: Key<unknown>): JsonSchema {
  const { type, sweeps } = key;
  const ranges = rangeSchemas(name, key);
  const list = { type: "array", items: { anyOf: [type.schema, ...ranges] }, minItems: 1, uniqueItems: true };
  const forms = [...name === "seeds" ? [] : [type.schema], ...sweeps ? [list] : [], ...ranges];
  return { description: aboutInExperiment(key), default: key.default, anyOf: forms };
}

function rangeSchemas(name: string, { type, range, between }: Key<unknown>): JsonSchema[] {
  if (between) return [objectOf({ from: type.schema, to: type.schema }, ["from", "to"])];
  if (!range) return [];
  const { schema } = range.type;
  const ends = { from: schema, to: schema };
  const byStep = objectOf({ ...ends, step: schema }, ["from", "to", ...(range.step ? [] : ["step"])]);
  if (name === "seeds") return [byStep, objectOf({ count: wholeNumber(1, MAX_RUNS).schema }, ["count"])];
  return [byStep, objectOf({ ...ends, count: COUNT.schema, scale: SCALE.schema }, ["from", "to", "count"])];
}

function objectOf(properties: Record<string, JsonSchema>, required: string[]): JsonSchema {
  return { type: "object", properties, required, additionalProperties: false };
}

if (import.meta.main) console.log(JSON.stringify(configSchema(), null, 2));
