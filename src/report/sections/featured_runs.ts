// Single runs, simulated again for their pictures: the longest-lived, and the first that kept growing.
import { totalCutShort } from "../../analysis/row.ts";
import { longestRuns, runsThatDidNotEnd } from "../../analysis/single_runs.ts";
import { evolutionAt } from "../../engine/engine.ts";
import { PopulationLog } from "../../engine/population_log.ts";
import { explainEnding } from "../../life/outcomes.ts";
import { capitalised, counted, withCommas } from "../../messages/wording.ts";
import { describeRun, describeStart } from "../../plan/describe.ts";
import type { StoredRun } from "../../store/reading/stored_rows.ts";
import { totalOf } from "../../tables/statistics.ts";
import { censusChart } from "../charts/curves.ts";
import { type Html, markup } from "../page.ts";
import { snapshotCamera, snapshots } from "../snapshots.ts";
import { Budget, replayCommand, type Section, type Subject, whereToReplay } from "../subject.ts";

const RUNS_SHOWN = 3;
const ABOUT_COMMANDS = markup`Each command prints that run's population in every generation. Add <code>--watch</code>
  to see the run move, or <code>--rle</code> to print its start for Golly.`;

/** With noise no run is longer than another, so this shows the first one of a condition that has noise. */
export async function exampleRunSections(subject: Subject): Promise<Section[]> {
  const { plan, rows, results, isSample, anchors } = subject;
  if (!isSample) return [];
  const condition = [...anchors, ...rows.keys()].find((index) => plan.condition(index).noise > 0)!;
  const rest = await articlesOn(subject, results.runsOf(condition).take(1).toArray());
  return [{ heading: "One of the runs", sentences: [ABOUT_COMMANDS, whereToReplay(subject)], rest }];
}

export async function featuredRunSections(subject: Subject): Promise<Section[]> {
  const [capped, growing] = [totalCutShort(subject.rows), totalOf(subject.rows, "growing")];
  const ofLongest = [
    capped > RUNS_SHOWN &&
    `These are the first ${RUNS_SHOWN} of the ${withCommas(capped)} runs that reached the cap.`,
    capped > 1 && "Nobody knows which of the runs at the cap would live longest.",
    totalOf(subject.rows, "limit") > capped && "Runs of a fixed length that had not settled by its end are left out.",
    growing > 0 && "Runs that were still growing come next.",
    ABOUT_COMMANDS,
  ];
  const ofGrowing = [
    subject.measure.meaningOfGrowing,
    "This is judged from the population alone, and a few such runs would settle later.",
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
    const story = `${capitalised(explainEnding(stored, condition, subject.measure.nameOfLimit))}.`;
    return markup`<article><h3>${describeRun(plan, runId)}</h3><p>${story}</p>${pictures}${command}</article>`;
  });
}

async function picturesOf({ plan, figures }: Subject, { run_id: runId, generations }: StoredRun): Promise<Html> {
  const run = plan.run(runId);
  const evolution = evolutionAt(run, 0);
  const camera = snapshotCamera(run.condition);
  const log = new PopulationLog();
  const first = snapshots(evolution, camera);
  if (generations === 0) return markup`<div class="boards">${first}</div>`;
  log.begin(evolution.population);
  evolution.step(generations, log);
  const curve = await figures.draw(censusChart(describeStart(plan, runId), log.values.subarray(0, log.length)));
  return markup`<div class="run"><div class="boards">${first}${snapshots(evolution, camera)}</div>${curve}</div>`;
}
