// Single runs, simulated again for their pictures: the longest-lived, and the first that kept growing.
import { totalCutShort } from "../../analysis/row.ts";
import { longestRuns, runsThatDidNotEnd } from "../../analysis/single_runs.ts";
import { nameOfOutcome } from "../../analysis/study.ts";
import { Camera, describeEscaped } from "../../engine/camera.ts";
import { evolutionAt } from "../../engine/engine.ts";
import { type Evolution, shadesIn } from "../../engine/evolution.ts";
import { PopulationLog } from "../../engine/population_log.ts";
import { formatSize } from "../../life/board.ts";
import { isBounded } from "../../life/boundaries.ts";
import { explainEnding } from "../../life/outcomes.ts";
import { capitalised, counted, withCommas } from "../../messages/wording.ts";
import { describeRun, describeStart } from "../../plan/describe.ts";
import type { StoredRun } from "../../store/reading/stored_rows.ts";
import { totalOf } from "../../tables/statistics.ts";
import { censusChart } from "../charts/curves.ts";
import { type Html, imageOf, markup } from "../page.ts";
import { Budget, replayCommand, type Section, type Subject, whereToReplay } from "../subject.ts";

const MAX_PIXELS_A_SIDE = 256;

const RUNS_SHOWN = 3;

export async function featuredRunSections(subject: Subject): Promise<Section[]> {
  const [capped, growing] = [totalCutShort(subject.rows), totalOf(subject.rows, "growing")];
  const ofLongest = [
    capped > RUNS_SHOWN &&
    `These are merely the first ${RUNS_SHOWN} of ${withCommas(capped)}, in the order of the tables.`,
    capped > 1 && "Which of those at the cap lives longest is unknown.",
    totalOf(subject.rows, "limit") > capped && "Runs of a fixed length that had not settled by its end are left out.",
    growing > 0 && "Runs that were still growing come next.",
    markup`Each command prints that run's population in every generation. Add <code>--watch</code> to see the run
      move, or <code>--rle</code> to print its start for Golly.`,
  ];
  const ofGrowing = [
    subject.measure.meaningOfGrowing,
    "That is read from its census, and some such runs do settle later.",
    growing > RUNS_SHOWN && `These are the first ${RUNS_SHOWN} of ${withCommas(growing)}.`,
  ];
  const atTheCap = runsThatDidNotEnd(subject, "limit").take(RUNS_SHOWN).toArray();
  const longest = [...atTheCap, ...longestRuns(subject, RUNS_SHOWN - atTheCap.length)];
  const stillGrowing = runsThatDidNotEnd(subject, "growing").take(RUNS_SHOWN).toArray();
  const sections = [
    {
      heading: capped >= longest.length ? "Runs at the cap" : "The longest-lived runs",
      sentences: ofLongest,
      runs: longest,
    },
    { heading: "Runs that were still growing", sentences: ofGrowing, runs: stillGrowing },
  ];
  return await Array.fromAsync(sections.filter(({ runs }) => runs.length > 0), async ({ heading, sentences, runs }) => (
    { heading, sentences: [...sentences, whereToReplay(subject)], rest: await articlesOn(subject, runs) }
  ));
}

function articlesOn(subject: Subject, runs: StoredRun[]): Promise<Html[]> {
  const { plan } = subject;
  const budget = new Budget();
  return Array.fromAsync(runs, async (stored) => {
    const { run_id: runId, final_population } = stored;
    const { condition } = plan.run(runId);
    const command = replayCommand(subject, runId);
    const pictures = budget.affords(condition, stored)
      ? await picturesOf(subject, stored)
      : markup`<p>It ended with ${counted(final_population, "live cell")}, and would take too long to draw.</p>`;
    const story = `${capitalised(explainEnding(stored, condition, nameOfOutcome(stored.outcome, subject)))}.`;
    return markup`<article><h3>${describeRun(plan, runId)}</h3><p>${story}</p>${pictures}${command}</article>`;
  });
}

async function picturesOf({ plan, figures }: Subject, { run_id: runId, generations }: StoredRun): Promise<Html> {
  const run = plan.run(runId);
  const evolution = evolutionAt(run, 0);
  const camera = new Camera(run.condition);
  const log = new PopulationLog();
  const first = snapshot(evolution, camera);
  if (generations === 0) return markup`<div class="boards">${first}</div>`;
  log.push(evolution.population);
  evolution.step(generations, log);
  const curve = await figures.draw(censusChart(describeStart(plan, runId), log.values.subarray(0, log.length)));
  return markup`<div class="charts"><div class="boards">${first}${snapshot(evolution, camera)}</div>${curve}</div>`;
}

function snapshot(evolution: Evolution, camera: Camera): Html {
  const { generation, population } = evolution;
  const shot = camera.aim(evolution);
  const scale = Math.ceil(Math.max(shot.window.width, shot.window.height) / MAX_PIXELS_A_SIDE);
  const caption = [
    `Generation ${withCommas(generation)}: ${counted(population, "live cell")}`,
    !isBounded(camera.condition) && `in a view of ${formatSize(shot.window)}`,
    scale > 1 && `${scale}x${scale} cells to a pixel`,
  ].filter(Boolean).join(", ");
  const image = imageOf(
    shadesIn(evolution, shot.window, scale),
    `The cells at generation ${generation}`,
    MAX_PIXELS_A_SIDE,
  );
  const gone = shot.escaped > 0 && `. ${describeEscaped(shot)}.`;
  return markup`<figure>${image}<figcaption>${caption}${gone}</figcaption></figure>`;
}
