import { InputError } from "../messages/problems.ts";
import { quoted } from "../messages/wording.ts";

/** The neighbour counts at which a dead cell is born and a live one survives, ascending. */
export interface Rule {
  birth: number[];
  survival: number[];
}

export const LIFE = "B3/S23";

const NAMED_RULES: Record<string, string> = {
  "Life": LIFE,
  "HighLife": "B36/S23",
  "Day & Night": "B3678/S34678",
  "Seeds": "B2/S",
  "Maze": "B3/S12345",
  "Mazectric": "B3/S1234",
  "2x2": "B36/S125",
  "34 Life": "B34/S34",
  "Diamoeba": "B35678/S5678",
  "Morley": "B368/S245",
  "Replicator": "B1357/S1357",
  "Anneal": "B4678/S35678",
  "Life without Death": "B3/S012345678",
};

/** As in Golly, one letter decides what both halves are. With none, survival comes first. */
const SPELLINGS = [
  /^b(?<birth>[0-8]*)(?:[/_]?s|\/)(?<survival>[0-8]*)$/,
  /^s(?<survival>[0-8]*)(?:[/_]?b|\/)(?<birth>[0-8]*)$/,
  /^(?<birth>[0-8]*)\/s(?<survival>[0-8]*)$/,
  /^(?<survival>[0-8]*)\/b?(?<birth>[0-8]*)$/,
];

const compact = (text: string): string => text.toLowerCase().replace(/\s/g, "");
const RULES_BY_NAME = new Map(Object.entries(NAMED_RULES).map(([name, rule]) => [compact(name), compact(rule)]));

let latest: { text: string; rule: Rule } | undefined;

/** The latest rule is kept, because naming each new object asks for it several times. */
export function parseRule(text: string): Rule {
  if (latest?.text !== text) latest = { text, rule: readRule(text) };
  return latest.rule;
}

function readRule(text: string): Rule {
  const spelt = RULES_BY_NAME.get(compact(text)) ?? compact(text);
  const digits = SPELLINGS.map((spelling) => spelling.exec(spelt)?.groups).find(Boolean);
  if (!digits) {
    const advice = "write birth and survival counts 0 to 8, as in B3/S23, or a name such as HighLife";
    throw new InputError(`rule ${quoted(text)} is not Life-like: ${advice}`);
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
  return textOf(parseRule(text));
}

function textOf({ birth, survival }: Rule): string {
  return `B${birth.join("")}/S${survival.join("")}`;
}

/** Every rule with all the counts of one and only counts of another, counting in binary over those that are optional. */
export function rulesBetween(from: string, to: string): string[] {
  const least = parseRule(from);
  const most = parseRule(to);
  const choicesOf = (half: keyof Rule): number[][] => {
    if (least[half].some((count) => !most[half].includes(count))) {
      throw new InputError(`${from} has a digit that ${to} lacks: a range of rules goes from fewer digits to more`);
    }
    const withCount = (choices: number[][], count: number): number[][] =>
      choices.flatMap((choice) => least[half].includes(count) ? [[...choice, count]] : [choice, [...choice, count]]);
    return most[half].reduce(withCount, [[]]);
  };
  const survivals = choicesOf("survival");
  return choicesOf("birth").flatMap((birth) => survivals.map((survival) => textOf({ birth, survival })));
}

/** Pattern files may also give the births alone. Typed, `B323` would more likely be a slip. */
export function ruleInFile(text: string): string {
  return canonicalRule(/^\s*b\d+\s*$/i.test(text) ? `${text}/` : text);
}

export function nameOfRule(rule: string): string | undefined {
  return Object.keys(NAMED_RULES).find((name) => NAMED_RULES[name] === rule);
}
