// What the runs leave behind: the commonest objects, their numbers along the sweep, and the rarest finds.
import type { Dimension } from "../../analysis/grid.ts";
import { around, type Measure, withRange } from "../../analysis/measures.ts";
import { oscillatorTable } from "../../analysis/object_tables.ts";
import { describeCounted, explainCodes, type ObjectSurvey, rowFinder } from "../../analysis/objects.ts";
import { counted, percent, withCommas } from "../../messages/wording.ts";
import { tooManyUnknown } from "../../tables/statistics.ts";
import type { Chart } from "../charts/figure.ts";
import { trendCharts } from "../charts/trend.ts";
import { markup } from "../page.ts";
import type { Section, Subject } from "../subject.ts";
import { textTables } from "../tables.ts";
import { viewOf } from "../view.ts";
import { linkedCode, pictureOf } from "./catalogue.ts";

const PICTURED = 12;
const CHARTED = 5;
/** About so many letters fit across the page. */
const LETTERS = 140;

export function objectsSection(subject: Subject): Section | undefined {
  const { plan, objects, dimensions: [along] } = subject;
  if (!objects) return undefined;
  const { finds, total } = objects;
  if (total === 0) return { heading: "Objects", sentences: ["No run is known to leave any."] };
  const commonest = finds.slice(0, PICTURED);
  const cards = commonest.map((find) => {
    const share = objects.hasShares ? percent(find.count / total) : withCommas(find.count);
    const caption = markup`<b>${find.name ?? "unnamed"}</b><br>${linkedCode(plan, find)}<br>${share}`;
    return markup`<figure>${pictureOf(find)}<figcaption>${caption}</figcaption></figure>`;
  });
  // Where each condition is one run, its row has its objects.
  const oscillators = subject.isSample && oscillatorTable(subject, objects, LETTERS);
  const ofWhat = plan.conditions > 1 ? " of all conditions' objects together" : "";
  return {
    heading: "Objects",
    sentences: [
      `In ${describeCounted(objects, subject.runs)}, we counted ${counted(total, "object")} of ${
        counted(finds.length, "kind")
      }.`,
      plan.experiment.stop.includes("unchanged") &&
      "Objects are counted once the board repeats exactly. That may be after the run's own end, as when a glider goes on to hit something.",
      `The commonest follow, each with its ${objects.hasShares ? `share${ofWhat}` : "count"}.`,
      "A code starts with xs and the number of cells for a still life. It starts with xp and the period for an oscillator, and with xq for a spaceship.",
      ...explainCodes(commonest.map(({ apgcode }) => apgcode)),
    ],
    lead: markup`<div class="objects">${cards}</div>${oscillators && textTables(oscillators)}`,
    charts: objectCharts(subject, objects, along),
  };
}

/** With one condition there is no key to chart them along, so the kinds are listed in rows. */
function objectCharts(subject: Subject, { finds, runsCounted }: ObjectSurvey, along?: Dimension): Chart[] {
  const kinds = finds.slice(0, along ? CHARTED : PICTURED);
  const apgcodes = new Map(kinds.map(({ apgcode, name }) => [name ?? apgcode, apgcode]));
  const objects = {
    title: "Object",
    isNumeric: false,
    levels: [...apgcodes.keys()].map((label) => ({ label, offset: 0 })),
  };
  const view = viewOf(subject, along, undefined, { along: 50, panels: 4 });
  const rowOf = rowFinder(subject.results, kinds);
  const perRun: Measure = {
    noun: "count",
    axisTitle: "Objects per run",
    rangeName: "two standard errors",
    whyUnknown: "the objects of over 1% of their runs are unknown",
    describe: withRange,
    read({ condition, runs }, _plan, labels) {
      if (tooManyUnknown(runs, runs - runsCounted[condition])) return {};
      const apgcode = apgcodes.get(along ? labels!.series : labels!.along)!;
      const { mean_per_run: value = 0, se_per_run: error } = rowOf(apgcode, condition) ?? {};
      const range = subject.isSample ? around(value, 2 * (error ?? 0)) : undefined;
      return { value, error, range };
    },
  };
  const title = subject.isSample ? "Mean count of the commonest objects" : "The commonest objects";
  return trendCharts(subject, along ? { ...view, series: objects } : { ...view, along: objects }, perRun, title);
}
