// What was run and what was found, for a reader who has never seen the manual.
import { axisNamed, labelOf } from "../../experiment/axes.ts";
import type { Plan } from "../../experiment/plan.ts";
import { describeSeeds } from "../../experiment/seeds.ts";
import { percent } from "../../findings/numbers.ts";
import { LIFE } from "../../life/rule.ts";
import { abridged, counted, inProse, withCommas } from "../../messages/wording.ts";
import { type Html, markup } from "../html.ts";
import { paragraph } from "../page.ts";
import type { Subject } from "../subject.ts";
import { mainFinding } from "./finding.ts";

export function opening(subject: Subject): Html {
  const { plan, capped, cap } = subject;
  const warning = `${counted(capped, "run")} of ${withCommas(subject.runs)} reached ${cap} without ending. ` +
    "Their lifespans are unknown, and so is every figure that depends on them.";
  const terms = settings(plan).map(([name, values, meaning]) =>
    markup`<dt>${name}</dt><dd>${values}<small>${meaning}</small></dd>`
  );
  return markup`${paragraph(whatWasRun(plan))}
    <div class="finding">${paragraph([...mainFinding(subject), objectsFinding(subject)])}</div>
    ${subject.capWarning(warning)}
    <dl>${terms}</dl>\n`;
}

function objectsFinding({ objects }: Subject): string | undefined {
  if (!objects?.total) return undefined;
  const commonest = objects.finds.slice(0, 3).map(({ name, apgcode, count }) =>
    `${name ?? apgcode} (${percent(count / objects.total)})`
  );
  const kinds = counted(objects.finds.length, "kind");
  return `The settled boards hold ${kinds} of object, most often ${inProse(commonest)}.`;
}

function whatWasRun({ experiment, runs, conditions, seeds, swept }: Plan): string[] {
  const isLife = experiment.rule!.every((rule) => rule === LIFE);
  const game = isLife ? "Conway's Game of Life" : "cellular automata of the same kind as Conway's Game of Life";
  const start = experiment.pattern ? "a given pattern" : "a random board";
  const varied = inProse(swept.map(({ name }) => axisNamed(name).title.toLowerCase().replace(/ \(.*/, "")));
  return [
    `This experiment ran ${game} ${runs === 1 ? "once, from" : `${withCommas(runs)} times, each time from`} ${start}.`,
    "A board is a grid of cells that are born, survive or die in each generation, by the number of their live neighbours.",
    conditions > 1
      ? `It varied the ${varied}, which makes ${withCommas(conditions)} conditions of ${counted(seeds, "run")} each.`
      : "",
    "A run's lifespan is the generation at which it died out, or at which its final steady stretch or cycle began.",
  ];
}

function settings({ axes, experiment }: Plan): [name: string, values: string, meaning: string][] {
  const rows = axes.map(({ name, values }): [string, string, string] => {
    const axis = axisNamed(name);
    return [axis.title, abridged(values.map((value) => labelOf(name, value))), axis.explain(values)];
  });
  if (experiment.seeds) {
    rows.push(["Seeds", describeSeeds(experiment.seeds), "Each gives one random board, the same one every time."]);
  }
  const cap =
    "A run still going then is stopped. A config calls it maxGenerations, and the tables mark such runs “limit”.";
  return [...rows, ["Cap", counted(experiment.maxGenerations, "generation"), cap]];
}
