// The longest-lived runs, simulated again for their pictures.
import { evolutionAt } from "../../engine/engine.ts";
import { type Evolution, shadesIn } from "../../engine/evolution.ts";
import { PopulationLog } from "../../engine/population_log.ts";
import { replayFlags } from "../../experiment/describe.ts";
import { OUTCOMES } from "../../life/outcomes.ts";
import { counted, withCommas } from "../../messages/wording.ts";
import type { StoredRun } from "../../results/read/longest_runs.ts";
import { censusChart } from "../charts/curves.ts";
import { type Html, imageOf, markup } from "../html.ts";
import type { Section } from "../page.ts";
import type { Subject } from "../subject.ts";

/** The budget for pictures, in cells stepped: a few seconds even if no part of the board ever settles. */
const BUDGET = 4e10;
/** What a generation costs beyond its cells, and what making the pictures costs in generations. */
const OVERHEAD_CELLS = 1000;
const PICTURE_GENERATIONS = 200;
const MOST_PIXELS_A_SIDE = 256;

export async function longestSection(subject: Subject, longest: StoredRun[]): Promise<Section> {
  const { plan, capped } = subject;
  let budget = BUDGET;
  const articles = await Array.fromAsync(longest, async (stored) => {
    const { runId } = stored;
    const { condition, seed } = plan.run(runId);
    const cost = (condition.width * condition.height + OVERHEAD_CELLS) * (stored.generations + PICTURE_GENERATIONS);
    const isAffordable = cost <= budget;
    if (isAffordable) budget -= cost;
    const title = [
      `Run ${runId}`,
      subject.describe(plan.conditionIndexOf(runId)),
      !condition.pattern && `seed ${seed}`,
    ];
    // A soup's flags work anywhere. A pattern's cells are in the manifest, and its file's path is private.
    const command = subject.command("replay", ...condition.pattern ? [".", String(runId)] : replayFlags(plan, runId));
    const pictures = isAffordable
      ? await picturesOf(subject, stored)
      : markup`<p>Not drawn: it would take too long.</p>`;
    const heading = title.filter(Boolean).join(", ");
    return markup`<article><h3>${heading}</h3><p>${
      OUTCOMES[stored.outcome].story(stored)
    }</p>${pictures}${command}</article>`;
  });

  const areAllCapped = capped >= longest.length;
  const doubt = capped > 1 ? ", and which of them lives longest is unknown" : "";
  const order = capped > longest.length ? `These are merely the first ${longest.length}, by their numbers.` : "";
  return {
    heading: areAllCapped ? "Runs that reached the cap" : "The longest-lived runs",
    sentences: [
      markup`Each command prints that run's population in every generation. Type it in the folder that holds this report,
        and add <code>--watch</code> to see the run move, or <code>--rle</code> to print its board for Golly.`,
    ],
    warning: subject.capWarning(`${counted(capped, "run")} outlived the cap${doubt}. ${order}`),
    rest: articles,
  };
}

async function picturesOf({ plan, figures }: Subject, { runId, generations }: StoredRun): Promise<Html> {
  const run = plan.run(runId);
  const world = evolutionAt(run, 0);
  const log = new PopulationLog();
  const first = boardFigure(world, 0);
  log.push(world.population);
  world.step(generations, log);
  if (generations === 0) return markup`<div class="boards">${first}</div>`;
  const curve = await figures.draw(censusChart(runId, log.values.subarray(0, log.length)));
  const last = boardFigure(world, generations);
  return markup`<div class="charts"><div class="boards">${first}${last}</div>${curve}</div>`;
}

function boardFigure(world: Evolution, generation: number): Html {
  const window = world.bounds();
  const { width, height } = window;
  const scale = Math.ceil(Math.max(width, height) / MOST_PIXELS_A_SIDE);
  const shrunk = scale > 1 ? `, ${scale}x${scale} cells to a pixel` : "";
  const caption = `Generation ${withCommas(generation)}: ${counted(world.population, "live cell")}${shrunk}`;
  const image = imageOf(shadesIn(world, window, scale), `The board at generation ${generation}`);
  return markup`<figure>${image}<figcaption>${caption}</figcaption></figure>`;
}
