// What was found and what was run, for a reader who has never seen the manual.
import { findingsOf } from "../../analysis/findings.ts";
import { TITLES } from "../../analysis/sides.ts";
import { KEYS } from "../../config/keys.ts";
import { LIFE } from "../../life/rule.ts";
import { abridged, counted, fromTo, percent, withCommas } from "../../messages/wording.ts";
import type { Plan } from "../../plan/plan.ts";
import { describeSeeds } from "../../plan/seeds.ts";
import { type Html, markup, paragraph } from "../page.ts";
import { commandFor, type Subject, whereToType } from "../subject.ts";

export function opening(subject: Subject): Html {
  const found = findingsOf(subject);
  const findings = found.map(({ topic, sentence }) => markup`<p><b>${topic}:</b> ${sentence}</p>`);
  const pairs = found.some(({ sentence }) => sentence.includes("like pairs")) &&
    "A like pair is two conditions that differ in one setting only.";
  const warnings = subject.caveats.map(({ text, remedy }) => {
    const command = remedy && commandFor(subject, "run", ".", ...remedy.flags, "--extend");
    const advice = remedy && [whereToType(subject), ` ${remedy.purpose}:`];
    return markup`<div class="warning">${paragraph([text, advice])}${command}</div>`;
  });
  const terms = settings(subject.plan).map(([name, values, meaning]) =>
    markup`<dt>${name}</dt><dd>${values} <small>${meaning}</small></dd>`
  );
  const summary = paragraph([...whatWasRun(subject), pairs]);
  return markup`<div class="finding">${findings}</div>${summary}${warnings}<dl>${terms}</dl>\n`;
}

function whatWasRun({ plan: { experiment, conditions }, summary, runs }: Subject): (string | false)[] {
  const isLife = experiment.rule!.every((rule) => rule === LIFE);
  const game = isLife ? "Conway's Game of Life" : "cellular automata of the same kind as Conway's Game of Life";
  const start = experiment.pattern ? "a given pattern" : "a soup of random cells";
  const each = fromTo(summary.map((row) => row.runs), withCommas);
  return [
    `This experiment ran ${game} ${runs === 1 ? "once, from" : `${withCommas(runs)} times, each time from`} ${start}.`,
    "In each generation the cells of a grid are born, survive or die, by the number of their live neighbours.",
    "A run's lifespan is the generation at which it died out, or at which its final steady stretch or cycle began.",
    conditions > 1 &&
    `The settings below make ${withCommas(conditions)} conditions of ${each} ${each === "1" ? "run" : "runs"} each.`,
  ];
}

function settings({ axes, experiment }: Plan): string[][] {
  const hasWindow = experiment.stop!.includes("unchanged") || experiment.window!.length > 1;
  const rows = axes.filter(({ name }) => name !== "window" || hasWindow).map((
    { name, labels },
  ) => [TITLES[name], abridged(labels), KEYS[name].about]);
  const { seeds, precision, maxGenerations } = experiment;
  if (seeds) rows.push(["Seeds", describeSeeds(seeds), "Each gives one soup, the same one every time."]);
  if (precision) {
    const meaning = "A condition takes no more seeds once the standard error of its mean lifespan is this small.";
    rows.push(["Precision", percent(experiment.precision!), meaning]);
  }
  const cap =
    "A run that has not ended by then is stopped. A config calls it maxGenerations, and the tables say “limit”.";
  return [...rows, ["Cap", counted(maxGenerations, "generation"), cap]];
}
