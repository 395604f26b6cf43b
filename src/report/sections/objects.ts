// What the runs leave behind: the commonest objects, their shares along the sweep, and the rarest finds.
import type { Dimension } from "../../analysis/grid.ts";
import type { Estimate, Measure } from "../../analysis/measures.ts";
import { explainCodes, KINDS_WITH_SHARES, type ObjectSurvey } from "../../analysis/objects.ts";
import { counted, percent, withError } from "../../messages/wording.ts";
import type { Chart } from "../charts/figure.ts";
import { trendCharts } from "../charts/trend.ts";
import { markup } from "../page.ts";
import type { Section, Subject } from "../subject.ts";
import { viewOf } from "../view.ts";
import { linkedCode, pictureOf, rarestFinds } from "./rarest_finds.ts";

const CHARTED = 5;

export function objectsSection(subject: Subject): Section | undefined {
  const { plan, objects, dimensions: [along] } = subject;
  if (!objects) return undefined;
  const { finds, total } = objects;
  if (total === 0) return { heading: "Objects", sentences: ["No run is known to leave any."] };
  const commonest = finds.slice(0, KINDS_WITH_SHARES);
  const cards = commonest.map((find) => {
    const { error } = plan.conditions === 1 ? objects.shareOf(find.apgcode, 0) : {};
    const share = error ? `${withError(100 * find.count / total, 100 * error)}%` : percent(find.count / total);
    const caption = markup`<b>${find.name ?? "unnamed"}</b><br>${linkedCode(plan, find)}<br>${share}`;
    return markup`<figure>${pictureOf(find)}<figcaption>${caption}</figcaption></figure>`;
  });
  const ofWhat = plan.conditions > 1 ? " of all conditions' objects together" : ", and a standard error if it has one";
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
    charts: along ? objectCharts(subject, objects, along) : [],
    rest: rarestFinds(subject, finds.slice(KINDS_WITH_SHARES)),
  };
}

function objectCharts(subject: Subject, objects: ObjectSurvey, along: Dimension): Chart[] {
  const view = viewOf(subject, along, undefined, { along: 50, panels: 4 });
  const charted = new Map(objects.finds.slice(0, CHARTED).map(({ apgcode, name }) => [name ?? apgcode, apgcode]));
  const series = {
    title: "Object",
    isNumeric: false,
    levels: [...charted.keys()].map((label) => ({ label, offset: 0 })),
  };
  const unsure = new Set(objects.unknown.map(({ condition }) => condition));
  const ofShares = (axisTitle: string, read: (condition: number, label: string) => Estimate): Measure => ({
    noun: "share",
    axisTitle,
    rangeName: "95% interval",
    isShare: true,
    read: ({ condition }, _plan, label) => ({ ...read(condition, label!), isUnsettled: unsure.has(condition) }),
  });
  const shares = ofShares("Share of objects", (condition, label) => objects.shareOf(charted.get(label)!, condition));
  const rare = ofShares("Share of runs", (condition) => {
    const { runs, runsWithRare } = objects.inCondition(condition);
    return runs > 0 ? { value: runsWithRare / runs } : {};
  });
  const charts = [
    trendCharts(subject, { ...view, series }, shares, "The commonest objects"),
    trendCharts(subject, view, rare, "Runs with a rare oscillator or spaceship"),
  ];
  // A sweep of names, such as symmetries, is most often a hunt.
  return (along.isNumeric ? charts : charts.reverse()).flat();
}
