// Puts the sections together.
import { basename, resolve } from "node:path";
import { hasRowForEachCondition } from "../analysis/means_table.ts";
import type { SectionName } from "../analysis/measures.ts";
import type { Study } from "../analysis/study.ts";
import { writeReportFile } from "../store/report_file.ts";
import { boardsTable } from "./boards_table.ts";
import type { Chart } from "./charts/figure.ts";
import { firstScreen } from "./first_screen.ts";
import { type Html, markup, page, paragraph } from "./page.ts";
import { catalogueSection } from "./sections/catalogue.ts";
import { finalsSection, outcomesSection } from "./sections/endings.ts";
import { exampleRunSections, featuredRunSections } from "./sections/featured_runs.ts";
import { lifespansSection, openingCharts } from "./sections/main_charts.ts";
import { methodsSection } from "./sections/methods.ts";
import { objectsSection } from "./sections/objects.ts";
import { overTimeSection } from "./sections/over_time.ts";
import { scalingSection } from "./sections/scaling.ts";
import { settingsSection } from "./sections/settings.ts";
import { statisticsSection } from "./sections/statistics.ts";
import { type Program, type Section, type Subject, subjectOf } from "./subject.ts";

export async function writeReport(study: Study, program: Program): Promise<void> {
  const { results, plan } = study;
  const title = plan.experiment.description || `Game of Life experiment: ${basename(resolve(results.folder))}`;
  const html = page(title, await drawBody(subjectOf(study, program)));
  results.confirm();
  await writeReportFile(results.folder, html);
}

/** Each chart of the report as SVG, by a name for its file. */
export async function drawCharts(study: Study): Promise<Map<string, string>> {
  const subject = subjectOf(study, { inFolder: "lifesweep", anywhere: "lifesweep" });
  await drawBody(subject);
  return subject.figures.drawn;
}

/** Each gives no section where it has nothing to show. */
const SECTIONS: Record<SectionName, (subject: Subject) => Section | undefined | Promise<Section[]>> = {
  lifespans: lifespansSection,
  objects: objectsSection,
  scaling: scalingSection,
  overTime: overTimeSection,
  outcomes: outcomesSection,
  finals: finalsSection,
  runs: featuredRunSections,
  example: exampleRunSections,
  catalogue: catalogueSection,
};

async function drawBody(subject: Subject): Promise<Html[]> {
  const { figures, isSample, measure } = subject;
  const first = await firstScreen(subject, openingCharts(subject));
  const hasBoardsBelow = !isSample && !hasRowForEachCondition(subject);
  const sections = [
    hasBoardsBelow ? { heading: "Each run", sentences: [], rest: boardsTable(subject) } : undefined,
    ...(await Array.fromAsync(measure.sections, (name) => SECTIONS[name](subject))).flat(),
    isSample ? statisticsSection(subject) : undefined,
    settingsSection(subject),
    methodsSection(subject),
  ].filter((section) => section !== undefined);
  const links = sections.map(({ heading }) => markup`<a href="#${idOf(heading)}">${heading}</a> `);
  return [
    markup`<nav>${links}</nav>`,
    first,
    ...await Array.fromAsync(sections, async (section) => {
      const { heading, sentences, lead, charts = [], rest } = section;
      const figure = await Array.fromAsync(
        inRows(charts),
        async (row) => markup`<div class="charts">${await Array.fromAsync(row, (chart) => figures.draw(chart))}</div>`,
      );
      const content = markup`<h2>${heading}</h2>${paragraph(sentences)}${lead}${figure}${rest}`;
      return markup`<section id="${idOf(heading)}">${content}</section>\n`;
    }),
  ];
}

function idOf(heading: string): string {
  return heading.toLowerCase().replaceAll(" ", "-");
}

/** The panels of one chart stand apart from any other chart, so that those side by side differ in one key. */
function inRows(charts: Chart[]): Chart[][] {
  const families = [...Map.groupBy(charts, ({ title }) => title).values()];
  return families.every(({ length }) => length === 1) && charts.length > 0 ? [charts] : families;
}
