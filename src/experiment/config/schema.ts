// The JSON Schema that editors use. `deno task schema` writes it to experiments/schema.json.
import type { Key } from "../axes.ts";
import { MAX_RUNS } from "../experiment.ts";
import { KEYS } from "../keys.ts";
import { type JsonSchema, wholeNumber } from "../values.ts";
import { COUNT, SCALE } from "./range.ts";

export function configSchema(): JsonSchema {
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "lifesweep experiment",
    allowComments: true,
    allowTrailingCommas: true,
    ...objectOf(Object.fromEntries(Object.entries(KEYS).map(([name, key]) => [name, keySchema(name, key)])), []),
  };
}

function keySchema(name: string, { about, type, sweeps, range, default: byDefault }: Key<unknown>): JsonSchema {
  const forms = [name === "seeds" ? objectOf({ count: wholeNumber(1, MAX_RUNS).schema }, ["count"]) : type.schema];
  if (sweeps) forms.push({ type: "array", items: type.schema, minItems: 1, uniqueItems: true });
  if (range) {
    const { schema } = range.type;
    const ends = { from: schema, to: schema };
    forms.push(objectOf({ ...ends, step: schema }, ["from", "to", ...(range.step ? [] : ["step"])]));
    const byCount = objectOf({ ...ends, count: COUNT.schema, scale: SCALE.schema }, ["from", "to", "count"]);
    if (name !== "seeds") forms.push(byCount);
  }
  return { description: about, default: byDefault, anyOf: forms };
}

function objectOf(properties: Record<string, JsonSchema>, required: string[]): JsonSchema {
  return { type: "object", properties, required, additionalProperties: false };
}

if (import.meta.main) console.log(JSON.stringify(configSchema(), null, 2));
