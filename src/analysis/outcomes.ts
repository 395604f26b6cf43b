// The outcomes as people are shown them. The tables have fewer names: a frozen board is a `cycle` there.
import { type Ending, isFrozen, type Outcome, OUTCOME_NAMES, OUTCOMES } from "../life/outcomes.ts";
import type { Condition } from "../life/run.ts";
import type { Row } from "./row.ts";
import type { Study } from "./study.ts";

export interface ShownOutcome {
  name: string;
  /** A few words that explain the name, if it needs any. */
  gloss?: string;
  colour: string;
  countIn(row: Row): number;
}

const GLOSSES: Partial<Record<Outcome, string>> = {
  extinct: "died out",
  unchanged: "steady population",
  cycle: "repeating board",
};

/** Those that any run had. */
export function outcomesSeen({ rows, plan, measure }: Study): ShownOutcome[] {
  const frozenIn = ({ cycle, condition }: Row): number =>
    cycle > 0 && isFrozen("cycle", plan.condition(condition)) ? cycle : 0;
  const all = OUTCOME_NAMES.flatMap((outcome): ShownOutcome[] => {
    const name = outcome === "limit" ? measure.nameOfLimit : outcome;
    const shown = { name, gloss: GLOSSES[outcome], colour: OUTCOMES[outcome].colour };
    if (outcome !== "cycle") return [{ ...shown, countIn: (row) => row[outcome] }];
    return [
      { name: "frozen", gloss: "no cell can change", colour: "#56b4e9", countIn: frozenIn },
      { ...shown, countIn: (row) => row.cycle - frozenIn(row) },
    ];
  });
  return all.filter(({ countIn }) => rows.some(countIn));
}

export function nameOfOutcome({ outcome }: Ending, condition: Condition, { measure }: Study): string {
  if (outcome === "limit") return measure.nameOfLimit;
  return isFrozen(outcome, condition) ? "frozen" : outcome;
}
