// What the runs leave behind: the commonest objects, their shares along the sweep, and the rarest finds.
import { type Average, averageOf, errorOf } from "../../analysis/averages.ts";
import { interval95 } from "../../analysis/measures.ts";
import { explainCodes, type Find } from "../../analysis/objects.ts";
import { counted, percent, withError } from "../../messages/wording.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Results } from "../../store/results.ts";
import { OBJECTS } from "../../tables/objects.ts";
import type { Chart } from "../charts/figure.ts";
import { trendCharts } from "../charts/trend.ts";
import { type Html, markup } from "../page.ts";
import type { Section, Subject } from "../subject.ts";
import { conditionsIn, type View, viewOf } from "../view.ts";
import { linkedCode, pictureOf, rarestFinds } from "./rare_finds.ts";

const COMMONEST = 12;
const CHARTED = 5;
const MAX_BATCHES = 100;
/** These stand for all objects together, and all conditions together. */
const ANY = "";
const POOLED = -1;

/** An object's share of all the objects. Nothing if there are none. */
type ShareOf = (apgcode: string, condition: number) => Average | undefined;

export function objectsSection(subject: Subject): Section | undefined {
  const { plan, tables, objects, sides: [along] } = subject;
  if (!objects) return undefined;
  const { finds, total } = objects;
  if (total === 0) return { heading: "Objects", sentences: ["No run is known to leave any."] };
  const commonest = finds.slice(0, COMMONEST);
  const view = viewOf(subject, along, undefined, { along: 50, panels: 4 });
  const shareOf = readShares(tables, commonest.map(({ apgcode }) => apgcode), conditionsIn(view));
  const cards = commonest.map((find) => card(plan, find, shareOf(find.apgcode, POOLED)!));

  const pooled = plan.conditions > 1 ? " over all conditions together" : "";
  return {
    heading: "Objects",
    sentences: [
      `Once settled, the runs leave ${counted(total, "object")} of ${counted(finds.length, "kind")}.`,
      plan.experiment.stop!.includes("unchanged") &&
      "They are counted when everything repeats exactly, which may be after a run's own end, as when a glider goes on to hit something.",
      `The commonest follow, each with its share${pooled}${subject.isSample ? " and one standard error" : ""}.`,
      "In a code, xs is a still life, xp an oscillator and xq a spaceship, with its cells or its period.",
      ...explainCodes(commonest.map(({ apgcode }) => apgcode)),
    ],
    lead: markup`<div class="objects">${cards}</div>`,
    charts: along ? shareCharts(subject, view, shareOf) : [],
    rest: rarestFinds(subject, finds.slice(COMMONEST)),
  };
}

function card(plan: Plan, find: Find, share: Average): Html {
  const error = errorOf(share);
  const figure = error ? `${withError(100 * share.value, 100 * error)}%` : percent(share.value);
  const caption = markup`<b>${find.name ?? "unnamed"}</b><br>${linkedCode(plan, find)}<br>${figure}`;
  return markup`<figure>${pictureOf(find)}<figcaption>${caption}</figcaption></figure>`;
}

function shareCharts({ summary, objects }: Subject, view: View, shareOf: ShareOf): Chart[] {
  const { finds, unknown } = objects!;
  const charted = new Map(finds.slice(0, CHARTED).map(({ apgcode, name }) => [name ?? apgcode, apgcode]));
  const places = [...charted.keys()].map((label) => ({ label, phrase: label, offset: 0 }));
  return trendCharts({ ...view, series: { title: "Object", isNumeric: false, places } }, summary, {
    title: "The commonest objects",
    axisTitle: "Share of objects",
    rangeName: "95% interval",
    isShare: true,
    causes: { unknown: "no object is known there", unsettled: "without the runs whose objects are unknown" },
    read(_row, condition, label) {
      const share = shareOf(charted.get(label!)!, condition);
      const range = share && interval95(share.value, errorOf(share), share.batches)?.map((end) => Math.min(end, 1));
      return { value: share?.value, range, isUnsettled: unknown.has(condition) };
    },
  });
}

function readShares(tables: Results, apgcodes: string[], conditions: number[]): ShareOf {
  const batches = Math.min(tables.plan.seeds, MAX_BATCHES);
  const newCounts = (): Map<string, Float64Array> =>
    new Map([...apgcodes, ANY].map((code) => [code, new Float64Array(batches)]));
  const byCondition = new Map([...conditions, POOLED].map((condition) => [condition, newCounts()]));
  for (const row of tables.rows<Find>(OBJECTS)) {
    const { condition, run_id: runId } = row;
    const batch = tables.plan.seedIndexOf(runId) % batches;
    for (const counts of [byCondition.get(condition), byCondition.get(POOLED)]) {
      for (const each of [counts?.get(row.apgcode!), counts?.get(ANY)]) if (each) each[batch] += row.count ?? 0;
    }
  }
  return (apgcode, condition) =>
    averageOf(byCondition.get(condition)!.get(apgcode)!, byCondition.get(condition)!.get(ANY)!);
}
