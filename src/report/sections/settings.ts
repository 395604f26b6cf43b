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
  seeds: "Each seed gives one run, and always the same one.",
  precision: "A condition takes no more seeds once the error of its mean lifespan is this small.",
  keep: "The statistics cover every run, but only the longest runs and the first finds have rows of their own.",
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
      conditions > 1 &&
      `Each combination of these settings is a condition. There are ${withCommas(conditions)} conditions, ` +
        `with ${runsInEach(rows)} ${runs > conditions ? "runs" : "run"} each.`,
    ],
    rest: markup`<dl>${terms}</dl>`,
  };
}
