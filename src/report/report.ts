// Puts the sections together. The first screen holds the findings, and the chart that bears them out.
import { basename, resolve } from "node:path";
import { caveatsOf } from "../analysis/caveats.ts";
import { MEANING_OF_RARE } from "../analysis/objects.ts";
import { objectTable, statementsOf } from "../analysis/statements.ts";
import type { Study } from "../analysis/study.ts";
import { writeReportFile } from "../store/report_file.ts";
import { type Content, type Html, markup, page, paragraph, statementsBox, tableOf } from "./page.ts";
import { objectsSection } from "./sections/objects.ts";
import { referenceSections } from "./sections/reference.ts";
import { singleRunSections } from "./sections/single_runs.ts";
import { endingsSection, lifespanSection, overTimeSection, scalingSection } from "./sections/sweep_sections.ts";
import { commandFor, type Section, type Subject, subjectOf, whereToType } from "./subject.ts";

/** `program` is how the user starts lifesweep in the results folder. */
export async function writeReport(study: Study, program: string): Promise<void> {
  const { results, plan } = study;
  const title = plan.experiment.description || `Game of Life experiment: ${basename(resolve(results.folder))}`;
  const html = page(title, await drawBody(subjectOf(study, program)));
  results.confirm();
  await writeReportFile(results.folder, html);
}

/** Each chart of the report as SVG, by a name for its file. */
export async function drawCharts(study: Study): Promise<Map<string, string>> {
  const subject = subjectOf(study, "lifesweep");
  await drawBody(subject);
  return subject.figures.drawn;
}

export function sweepSections(subject: Subject): (Section | undefined)[] {
  return [objectsSection, lifespanSection, scalingSection, overTimeSection, endingsSection].map((section) =>
    section(subject)
  );
}

async function drawBody(subject: Subject): Promise<Html[]> {
  const { figures, plan } = subject;
  const [objects, lifespan, ...others] = sweepSections(subject);
  // Rules and stop rules differ most in how runs end.
  const asksOfEndings = plan.swept.some(({ name }) => name === "rule" || name === "stop");
  const candidates = asksOfEndings ? [others.at(-1), lifespan] : [objects, lifespan, others.at(-1)];
  const leading = candidates.find((section) => section?.charts?.length)?.charts?.shift();
  const first = markup`<div class="first-screen"><div>${findingsBox(subject)}${objectsByCondition(subject)}</div>
    <div>${leading && await figures.draw(leading)}</div></div>\n`;

  const sections = [
    lifespan?.charts?.length ? lifespan : undefined,
    objects,
    ...others,
    ...await singleRunSections(subject),
    ...referenceSections(subject),
  ];
  return [
    first,
    ...await Array.fromAsync(sections.filter((section) => section !== undefined), async (section) => {
      const { heading, sentences, lead, charts = [], rest } = section;
      const drawn = await Array.fromAsync(charts, (chart) => figures.draw(chart));
      const figure = drawn.length > 0 && markup`<div class="charts">${drawn}</div>`;
      return markup`<section><h2>${heading}</h2>${paragraph(sentences)}${lead}${figure}${rest}</section>\n`;
    }),
  ];
}

function findingsBox(subject: Subject): Html {
  const warnings = caveatsOf(subject).map(({ text, remedy }) => {
    const command = remedy && commandFor(subject, "run", ".", ...remedy.flags, "--extend");
    const advice = remedy && [whereToType(subject), ` ${remedy.purpose}:`];
    return markup`<div class="warning">${paragraph([text, advice])}${command}</div>`;
  });
  return markup`${statementsBox(statementsOf(subject))}${warnings}`;
}

function objectsByCondition(subject: Subject): Content {
  const cells = objectTable(subject, 20);
  return cells && [tableOf(cells, subject.plan.conditions), markup`<small>${MEANING_OF_RARE}</small>`];
}
