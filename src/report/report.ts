import { basename, join, resolve } from "node:path";
import { describeSettings } from "../experiment/describe.ts";
import type { Plan } from "../experiment/plan.ts";
import { counted, withCommas } from "../messages/wording.ts";
import { replaceFile } from "../results/disk.ts";
import { MANIFEST, REPORT } from "../results/files.ts";
import { VERSION } from "../results/manifest.ts";
import { totalOf } from "../results/read.ts";
import type { Statistics } from "../results/tables.ts";
import { type Html, markup } from "./html.ts";
import { longestSection } from "./longest.ts";
import { type CommandLine, page } from "./page.ts";
import { chartSections } from "./sections.ts";
import { summarySection } from "./summary_table.ts";
import { surveyRuns } from "./survey.ts";

export async function writeReport(
  folder: string,
  plan: Plan,
  summary: Statistics[],
  commandLine: CommandLine,
): Promise<void> {
  const survey = surveyRuns(folder, plan, summary);
  const name = basename(resolve(folder));
  const again = commandLine(
    "run",
    asArgument(join(folder, MANIFEST)),
    "--out",
    asArgument(join(folder, "..", `${name}-again`)),
  );
  await replaceFile(
    join(folder, REPORT),
    page(plan.experiment.description || `Game of Life experiment: ${name}`, [
      overview(plan, totalOf(summary, "limit"), again),
      await chartSections(folder, plan, summary, survey),
      await longestSection(plan, survey.longest, commandLine),
      summarySection(plan, summary),
    ]),
  );
}

/** A path that starts with a dash would be taken for a flag. */
function asArgument(path: string): string {
  return path.startsWith("-") ? `./${path}` : path;
}

function overview(plan: Plan, capped: number, command: string): Html {
  const size = `${counted(plan.runs, "run")} in ${counted(plan.conditions, "condition")}`;
  const cap = withCommas(plan.experiment.maxGenerations);
  const warning = markup`<p class="warning">${counted(capped, "run")} reached the cap of ${cap} generations, so the
    lifespan figures that depend on them are unknown. Raise <code>maxGenerations</code> and run again.</p>`;
  return markup`<p>${size}. Report by lifesweep ${VERSION}.</p>
    ${capped > 0 && warning}
    <dl>${describeSettings(plan).map(([name, values]) => markup`<dt>${name}</dt><dd>${values}</dd>`)}</dl>
    <p>The manifest holds the whole experiment. This runs it again, to the same bytes:</p>
    <pre><code>${command}</code></pre>\n`;
}
