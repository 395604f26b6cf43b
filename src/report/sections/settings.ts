// The settings, and what each means.
import { runsInEach } from "../../analysis/study.ts";
import type { KeyName } from "../../config/keys.ts";
import { BOUNDARIES } from "../../life/boundaries.ts";
import { LIFE } from "../../life/rule.ts";
import type { Stop } from "../../life/run.ts";
import { withCommas } from "../../messages/wording.ts";
import { describeSettings } from "../../plan/describe.ts";
import { markup } from "../page.ts";
import type { Section, Subject } from "../subject.ts";

const MEANINGS: Partial<Record<KeyName, string>> = {
  rule:
    "A dead cell is born with as many live neighbours, of eight, as a digit after B, and a live one survives with a digit after S.",
  size: "The width and height, in cells, of the board, or on the plane of the box in which a run starts.",
  density: "The chance that each cell of the random start, the soup, is alive.",
  pattern: "The file whose cells a run starts from, in the middle unless it names a place.",
  symmetry: "C1 is none. C2 and C4 are turns, and D2, D4 and D8 have mirrors along the sides (+) or the diagonals (x).",
  window: "For how many generations the population must stay the same, under the stop rule “unchanged”.",
  seeds: "Each gives one soup, the same one every time.",
  precision: "A condition takes no more seeds once the error of its mean lifespan is this small.",
  keep: "The statistics are of every run, but only the longest lives and the first finds have rows.",
  maxGenerations: "The cap. A run that has not ended by then is stopped, and the tables say “limit”.",
};

const STOP_RULES: Record<Stop, string> = {
  unchanged:
    "Under “unchanged”, a run ends when it dies out, keeps one population for a whole window, or repeats exactly.",
  repeat: "Under “repeat”, a run ends when it dies out or repeats exactly.",
  never: "Under “never”, a run goes on to the cap.",
};

export function settingsSection({ plan, rows, runs }: Subject): Section {
  const { experiment, conditions } = plan;
  const isLife = experiment.rule.every((rule) => rule === LIFE);
  const game = isLife ? "Conway's Game of Life" : "cellular automata of the same kind as Conway's Game of Life";
  const start = experiment.pattern ? "a given pattern" : "a soup of random cells";
  const meanings = {
    ...MEANINGS,
    boundary: experiment.boundary.map((name) => BOUNDARIES[name].meaning).join(" "),
    stop: experiment.stop.map((name) => STOP_RULES[name]).join(" "),
    ...plan.hasFixedLength &&
      { maxGenerations: "The length of every run. If it has not settled by then, the tables say “limit”." },
  };
  const terms = [...describeSettings(plan)].map(([name, values]) =>
    markup`<dt>${name}</dt><dd>${values} <small>${meanings[name]}</small></dd>`
  );
  const times = runs === 1 ? "once," : `${withCommas(runs)} times, each time`;
  return {
    heading: "What was run",
    sentences: [
      `This experiment ran ${game} ${times} from ${start}.`,
      "In each generation the cells of a grid are born, survive or die, by the number of their live neighbours.",
      "A run's lifespan is the generation at which it died out, or at which its final steady population or cycle began.",
      conditions > 1 &&
      `These settings make ${withCommas(conditions)} conditions, and the runs in each are ${runsInEach(rows)}.`,
    ],
    rest: markup`<dl>${terms}</dl>`,
  };
}
