// The settings, and what each means.
import { runsInEach } from "../../analysis/study.ts";
import type { KeyName } from "../../config/keys.ts";
import { LIFE } from "../../life/rule.ts";
import { withCommas } from "../../messages/wording.ts";
import { describeSettings } from "../../plan/describe.ts";
import { KEY_WORDS } from "../../plan/key_words.ts";
import { markup } from "../page.ts";
import type { Section, Subject } from "../subject.ts";

const MEANINGS: Partial<Record<KeyName, string>> = {
  seeds: "Each gives one run, the same one every time.",
  precision: "A condition takes no more seeds once the error of its mean lifespan is this small.",
  keep: "The statistics are of every run, but only a few have rows.",
};

export function settingsSection({ plan, rows, runs, measure }: Subject): Section {
  const { experiment, conditions } = plan;
  const isLife = experiment.rule.every((rule) => rule === LIFE);
  const game = isLife ? "Conway's Game of Life" : "cellular automata of the same kind as Conway's Game of Life";
  const start = experiment.pattern ? "a given pattern" : "a soup of random cells";
  const meanings = {
    ...MEANINGS,
    ...Object.fromEntries(plan.axes.map(({ name }) => [name, KEY_WORDS[name].meaning(experiment)])),
    maxGenerations: measure.meaningOfCap,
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
      measure.hasOutcomes &&
      "A run's lifespan is the generation at which it died out, or at which its final steady population or cycle began.",
      conditions > 1 &&
      `These settings make ${withCommas(conditions)} conditions, and the runs in each are ${runsInEach(rows)}.`,
    ],
    rest: markup`<dl>${terms}</dl>`,
  };
}
