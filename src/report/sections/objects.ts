// What the runs leave behind: the commonest objects, their numbers along the sweep, and the rarest finds.
import type { Dimension } from "../../analysis/grid.ts";
import { type Measure, twoErrorsAround } from "../../analysis/measures.ts";
import { explainCodes, type ObjectSurvey, rowFinder } from "../../analysis/objects.ts";
import { counted, percent } from "../../messages/wording.ts";
import type { Chart } from "../charts/figure.ts";
import { trendCharts } from "../charts/trend.ts";
import { markup } from "../page.ts";
import type { Section, Subject } from "../subject.ts";
import { viewOf } from "../view.ts";
import { linkedCode, pictureOf, rarestFinds } from "./rarest_finds.ts";

const PICTURED = 12;
const CHARTED = 5;

export function objectsSection(subject: Subject): Section | undefined {
  const { plan, objects, dimensions: [along] } = subject;
  if (!objects) return undefined;
  const { finds, total } = objects;
  if (total === 0) return { heading: "Objects", sentences: ["No run is known to leave any."] };
  const commonest = finds.slice(0, PICTURED);
  const cards = commonest.map((find) => {
    const share = percent(find.count / total);
    const caption = markup`<b>${find.name ?? "unnamed"}</b><br>${linkedCode(plan, find)}<br>${share}`;
    return markup`<figure>${pictureOf(find)}<figcaption>${caption}</figcaption></figure>`;
  });
  const ofWhat = plan.conditions > 1 ? " of all conditions' objects together" : "";
  return {
    heading: "Objects",
    sentences: [
      `Once settled, the runs leave ${counted(total, "object")} of ${counted(finds.length, "kind")}.`,
      plan.experiment.stop.includes("unchanged") &&
      "They are counted when everything repeats exactly, which may be after a run's own end, as when a glider goes on to hit something.",
      `The commonest follow, each with its share${ofWhat}.`,
      "In a code, xs is a still life, xp an oscillator and xq a spaceship, with its cells or its period.",
      ...explainCodes(commonest.map(({ apgcode }) => apgcode)),
    ],
    lead: markup`<div class="objects">${cards}</div>`,
    charts: objectCharts(subject, objects, along),
    rest: rarestFinds(subject, finds.slice(PICTURED)),
  };
}

/** With one condition there is no key to chart them along, so the kinds are listed in rows. */
function objectCharts(subject: Subject, { finds, unknown }: ObjectSurvey, along?: Dimension): Chart[] {
  const kinds = finds.slice(0, along ? CHARTED : PICTURED);
  const apgcodes = new Map(kinds.map(({ apgcode, name }) => [name ?? apgcode, apgcode]));
  const objects = {
    title: "Object",
    isNumeric: false,
    levels: [...apgcodes.keys()].map((label) => ({ label, offset: 0 })),
  };
  const view = viewOf(subject, along, undefined, { along: 50, panels: 4 });
  const rowOf = rowFinder(subject.results, kinds);
  const unknownRuns = new Map(unknown.map(({ condition, runs_with }) => [condition, runs_with]));
  const perRun: Measure = {
    noun: "count",
    axisTitle: "Objects per run",
    rangeName: "two standard errors",
    read({ condition, runs }, _plan, labels) {
      if (unknownRuns.get(condition) === runs) return {};
      const apgcode = apgcodes.get(along ? labels!.series : labels!.along)!;
      const { mean_per_run: value = 0, se_per_run: error } = rowOf(apgcode, condition) ?? {};
      const range = subject.isSample ? twoErrorsAround(value, error ?? 0) : undefined;
      return { value, error, range, isUnsettled: unknownRuns.has(condition) };
    },
  };
  const title = subject.isSample ? "Mean count of the commonest objects" : "The commonest objects";
  return trendCharts(subject, along ? { ...view, series: objects } : { ...view, along: objects }, perRun, title);
}
