import { basename, join, resolve } from "node:path";
import { replaceFile } from "../results/disk/files.ts";
import { MANIFEST, REPORT } from "../results/disk/names.ts";
import { VERSION } from "../results/folder/manifest.ts";
import { REPORT_CREDIT } from "../results/folder/ownership.ts";
import type { StoredTables } from "../results/read/stored_tables.ts";
import type { Statistics } from "../results/tally/statistics.ts";
import { type Html, markup } from "./html.ts";
import { drawSection, page, type Section } from "./page.ts";
import { longestSection } from "./sections/longest.ts";
import { objectsSection } from "./sections/objects.ts";
import { opening } from "./sections/opening.ts";
import { scalingSection } from "./sections/scaling.ts";
import { summarySection } from "./sections/summary_table.ts";
import { finalDensitySection, lifespanSection, outcomesSection, overTimeSection } from "./sections/sweep_sections.ts";
import { Subject, surveyRuns } from "./subject.ts";

/** `program` is how the user starts lifesweep in the results folder. */
export async function writeReport(tables: StoredTables, summary: Statistics[], program: string): Promise<void> {
  const subject = new Subject(tables, summary, program);
  const title = tables.plan.experiment.description || `Game of Life experiment: ${basename(resolve(tables.folder))}`;
  await replaceFile(join(tables.folder, REPORT), page(title, [opening(subject), await drawSections(subject)]));
}

/** Each chart of the report as SVG, by a name for its file. */
export async function drawCharts(tables: StoredTables, summary: Statistics[]): Promise<Map<string, string>> {
  const subject = new Subject(tables, summary, "lifesweep");
  await drawSections(subject);
  return subject.figures.drawn;
}

async function drawSections(subject: Subject): Promise<Html[]> {
  const survey = surveyRuns(subject);
  const sections = [
    lifespanSection(subject, survey),
    objectsSection(subject),
    scalingSection(subject),
    overTimeSection(subject),
    outcomesSection(subject),
    finalDensitySection(subject, survey),
    await longestSection(subject, survey.longest),
    summarySection(subject),
    reproducingSection(subject),
  ];
  return await Array.fromAsync(
    sections.filter((section) => section !== undefined),
    (section) => drawSection(subject.figures, section),
  );
}

function reproducingSection(subject: Subject): Section {
  return {
    heading: "Running it again",
    sentences: [
      markup`<code>${MANIFEST}</code> holds the whole experiment. Typed in a terminal, in the folder that holds this report,
        this writes the same tables again, byte for byte, in a new folder inside it:`,
    ],
    rest: markup`${subject.command("run", MANIFEST, "--out", "again")}
      <p><small>${REPORT_CREDIT} ${VERSION}. The command is <code>lifesweep</code> once that is installed, and
      <code>deno task</code> anywhere inside a clone of it.</small></p>`,
  };
}
