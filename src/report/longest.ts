// The longest-lived runs, simulated again for their pictures.
import { encode as encodePng } from "fast-png";
import { PopulationLog } from "../engine/population_log.ts";
import { Engine } from "../engine/engine.ts";
import { describeEnding, replayFlags, sweptAxes } from "../experiment/describe.ts";
import type { Plan } from "../experiment/plan.ts";
import { type Board, sizeOf } from "../life/board.ts";
import type { Run } from "../life/run.ts";
import { shrink } from "../life/shrink.ts";
import type { StoredRun } from "../results/read.ts";
import { drawFigure } from "./figure.ts";
import { labelOf } from "./grid.ts";
import { type Html, markup } from "./html.ts";
import type { CommandLine } from "./page.ts";
import { censusChart } from "./time_charts.ts";

/** In cells stepped: a few seconds even if no part of the board ever settles. */
const BUDGET = 4e10;
/** What a generation costs beyond its cells, and what making the pictures costs in generations. */
const OVERHEAD_CELLS = 1000;
const PICTURE_GENERATIONS = 200;
const MOST_PIXELS_A_SIDE = 256;

export async function longestSection(plan: Plan, longest: StoredRun[], commandLine: CommandLine): Promise<Html> {
  const axes = sweptAxes(plan);
  let budget = BUDGET;
  const articles = await Array.fromAsync(longest, async (stored) => {
    const run = plan.run(stored.runId);
    const { condition } = run;
    const cost = (condition.width * condition.height + OVERHEAD_CELLS) * (stored.generations + PICTURE_GENERATIONS);
    const affordable = cost <= budget;
    if (affordable) budget -= cost;
    const title = [`Run ${stored.runId}`, labelOf(plan, condition, axes), !condition.pattern && `seed ${run.seed}`];
    return markup`<article><h3>${title.filter(Boolean).join(", ")}</h3><p>${describeEnding(stored)}</p>
      ${affordable ? await picturesOf(run, stored) : markup`<p>Not drawn: simulating it again would take too long.</p>`}
      <pre><code>${commandLine("replay", ...replayFlags(run))}</code></pre></article>`;
  });
  return markup`<section><h2>The longest-lived runs</h2>
    <p>Each command prints that run's census. Add <code>--watch</code> to see it move, or <code>--rle</code> for Golly.
    ${plan.experiment.pattern && "Pattern paths start from the folder where the experiment was run."}</p>
    ${articles}</section>\n`;
}

async function picturesOf(run: Run, { runId, generations }: StoredRun): Promise<Html> {
  const world = Engine.for(run.condition).worldAt(run, 0);
  const census = new PopulationLog();
  const first = boardFigure(world.board(), 0);
  census.push(world.population);
  world.step(generations, census);
  const curve = await drawFigure(censusChart(runId, census.values.subarray(0, census.length)));
  const last = boardFigure(world.board(), generations);
  return markup`<div class="charts"><div class="boards">${first}${last}</div>${curve}</div>`;
}

function boardFigure(board: Board, generation: number): Html {
  const scale = Math.ceil(Math.max(...Object.values(sizeOf(board))) / MOST_PIXELS_A_SIDE);
  const shades = shrink(board, scale);
  const size = sizeOf(shades);
  const data = Uint8Array.from(shades.flatMap((row) => [...row]), (shade) => 255 - shade);
  const png = encodePng({ ...size, data, channels: 1 }).toBase64();
  return markup`<figure><img src="data:image/png;base64,${png}" alt="The board at generation ${generation}">
    <figcaption>Generation ${generation}${scale > 1 && `, ${scale}x${scale} cells to a pixel`}</figcaption></figure>`;
}
