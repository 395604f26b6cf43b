import { basename, join, resolve } from "node:path";
import type { Study } from "../analysis/study.ts";
import { replaceFile } from "../store/files.ts";
import { REPORT } from "../store/names.ts";
import type { Figures } from "./charts/figure.ts";
import { type Html, markup, page, paragraph } from "./page.ts";
import { methodsSection } from "./sections/methods.ts";
import { objectsSection } from "./sections/objects.ts";
import { opening } from "./sections/opening.ts";
import { scalingSection } from "./sections/scaling.ts";
import { growingSection, longestSection } from "./sections/single_runs.ts";
import { summarySection } from "./sections/summary_table.ts";
import { endingsSection, lifespanSection, overTimeSection } from "./sections/sweep_sections.ts";
import { type Section, type Subject, subjectOf } from "./subject.ts";

/** `program` is how the user starts lifesweep in the results folder. */
export async function writeReport(study: Study, program: string): Promise<void> {
  const { folder } = study.tables;
  const subject = subjectOf(study, program);
  const title = study.plan.experiment.description || `Game of Life experiment: ${basename(resolve(folder))}`;
  await replaceFile(join(folder, REPORT), page(title, [opening(subject), await drawSections(subject)]));
}

/** Each chart of the report as SVG, by a name for its file. */
export async function drawCharts(study: Study): Promise<Map<string, string>> {
  const subject = subjectOf(study, "lifesweep");
  await drawSections(subject);
  return subject.figures.drawn;
}

async function drawSections(subject: Subject): Promise<Html[]> {
  const sections = [
    lifespanSection(subject),
    objectsSection(subject),
    scalingSection(subject),
    overTimeSection(subject),
    endingsSection(subject),
    await longestSection(subject),
    await growingSection(subject),
    summarySection(subject),
    methodsSection(subject),
  ];
  const present = sections.filter((section) => section !== undefined);
  return await Array.fromAsync(present, (section) => drawSection(subject.figures, section));
}

async function drawSection(figures: Figures, section: Section): Promise<Html> {
  const { heading, sentences, warning, lead, charts = [], rest } = section;
  const drawn = await Array.fromAsync(charts, (chart) => figures.draw(chart));
  const alert = warning && markup`<p class="warning">${warning}</p>`;
  const figure = drawn.length > 0 && markup`<div class="charts">${drawn}</div>`;
  return markup`<section><h2>${heading}</h2>${paragraph(sentences)}${alert}${lead}${figure}${rest}</section>\n`;
}
