import { InputError, quoted } from "../messages/errors.ts";

/** The neighbour counts at which a dead cell is born and a live one survives, ascending. */
export interface Rule {
  birth: number[];
  survival: number[];
}

export const LIFE = "B3/S23";

const SPELLINGS = [
  /^b(?<birth>[0-8]*)\/?s(?<survival>[0-8]*)$/,
  /^s(?<survival>[0-8]*)\/?b(?<birth>[0-8]*)$/,
  /^(?<survival>[0-8]*)\/(?<birth>[0-8]*)$/,
];

export function parseRule(text: string): Rule {
  const compact = text.toLowerCase().replace(/\s/g, "");
  if (compact === "life") return parseRule(LIFE);
  const digits = SPELLINGS.map((spelling) => spelling.exec(compact)?.groups).find(Boolean);
  if (!digits) {
    throw new InputError(`rule ${quoted(text)} is not Life-like: write birth and survival counts 0 to 8, as in B3/S23`);
  }
  const counts = (written: string): number[] => [...new Set(written)].map(Number).sort();
  const rule = { birth: counts(digits.birth), survival: counts(digits.survival) };
  if (rule.birth.includes(0)) {
    throw new InputError(`rule ${quoted(text)} has B0, under which an empty board comes alive: use a rule without B0`);
  }
  return rule;
}

/** The one spelling that output uses, such as `B3/S23`. */
export function canonicalRule(text: string): string {
  const { birth, survival } = parseRule(text);
  return `B${birth.join("")}/S${survival.join("")}`;
}
