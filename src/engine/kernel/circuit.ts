// Turns a rule into a few logic gates, so that every rule gets a kernel as good as a hand-written one.
import { parseRule } from "../../life/rule.ts";
import { and, andNot, type Line, local, not, or, xor, ZERO } from "./wat.ts";

/**
 * What a tile step knows of each cell and the 3x3 block around it. Each of the block's rows has a two-bit count.
 * Three bits add up to 0 or 3 if they are alike, and to 1 or 2 if they differ, and their parity says which.
 * That takes fewer gates than an adder's carry does.
 *
 * `mismatch` is whether the parity of the high bits is not `lowsDiffer`. In Life it rules a cell out at once.
 */
const INPUTS = ["alive", "lowParity", "mismatch", "lowsDiffer", "highsDiffer"] as const;

const sumOfThree = (parity: number, differ: number): number => differ ? 2 - parity : 3 * parity;

/** A function of the five inputs: bit i is its value when the inputs are the binary digits of i. */
type TruthTable = number;

interface Circuit {
  code: Line;
  gates: number;
}

const ALWAYS: TruthTable = ~0;

function tabulate(value: (...inputs: number[]) => boolean): TruthTable {
  let table = 0;
  for (let i = 0; i < 32; i++) if (value(...INPUTS.map((_, digit) => i >> digit & 1))) table |= 1 << i;
  return table;
}

const INPUT_TABLES = INPUTS.map((_, index) => tabulate((...inputs) => inputs[index] === 1));

const MISMATCH = INPUTS.indexOf("mismatch");

/** An expression for the next state of some cells, over locals named as in `INPUTS`. Those outside the mask are dead. */
export type RuleCircuit = (mask?: Line) => Line;

export function ruleCircuit(rule: string): RuleCircuit {
  const { birth, survival } = parseRule(rule);
  const table = tabulate((alive, lowParity, mismatch, lowsDiffer, highsDiffer) => {
    const inBlock = sumOfThree(lowParity, lowsDiffer) + 2 * sumOfThree(mismatch ^ lowsDiffer, highsDiffer);
    return (alive ? survival : birth).includes(inBlock - alive);
  });
  const codeOf = (wanted: TruthTable): Line => smallest(wanted, new Map([[0, { code: ZERO, gates: 0 }]])).code;
  if (table & INPUT_TABLES[MISMATCH]) {
    const code = codeOf(table);
    return (mask) => mask ? and(code, mask) : code;
  }
  // A mismatch means death. The mask can then meet it early, and need not wait for the other gates.
  const ifMatching = codeOf(table | table << 2 ** MISMATCH);
  const mismatch = local("mismatch");
  return (mask) => mask ? and(ifMatching, andNot(mask, mismatch)) : andNot(ifMatching, mismatch);
}

/** Tries taking out each input in turn, in each way that one or two gates allow, and keeps the cheapest. */
function smallest(table: TruthTable, known: Map<TruthTable, Circuit>): Circuit {
  const remembered = known.get(table);
  if (remembered) return remembered;

  let best: Circuit = { code: not(ZERO), gates: table === ALWAYS ? 1 : Infinity };
  const consider = (ownGates: number, parts: TruthTable[], join: (...codes: Line[]) => Line): void => {
    const circuits = parts.map((part) => smallest(part, known));
    const gates = circuits.reduce((sum, circuit) => sum + circuit.gates, ownGates);
    if (gates < best.gates) best = { code: join(...circuits.map(({ code }) => code)), gates };
  };

  for (const [index, name] of INPUTS.entries()) {
    const input = local(name);
    const mask = INPUT_TABLES[index];
    const distance = 1 << index;
    const off = table & ~mask | (table & ~mask) << distance;
    const on = table & mask | (table & mask) >>> distance;
    if (off === on) continue;
    if (table === mask) consider(0, [], () => input);
    else if (table === ~mask) consider(1, [], () => not(input));
    else if (off === 0) consider(1, [on], (rest) => and(input, rest));
    else if (on === 0) consider(1, [off], (rest) => andNot(rest, input));
    else if (on === ALWAYS) consider(1, [off], (rest) => or(input, rest));
    else if (on === ~off) consider(1, [off], (rest) => xor(input, rest));
    else {
      consider(2, [off, off ^ on], (base, flip) => xor(base, and(input, flip)));
      consider(2, [on, off ^ on], (base, flip) => xor(base, andNot(flip, input)));
    }
  }
  known.set(table, best);
  return best;
}
