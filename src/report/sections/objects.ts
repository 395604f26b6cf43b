// What the runs leave behind: the commonest objects, their shares along the sweep, and the rarest finds.
import type { Plan } from "../../experiment/plan.ts";
import { type Average, errorOf } from "../../findings/averages.ts";
import { interval95 } from "../../findings/measures.ts";
import { percent, withError } from "../../findings/numbers.ts";
import { describeRun } from "../../findings/study.ts";
import { isBounded } from "../../life/boundaries.ts";
import { boardOfCode } from "../../life/objects/shape.ts";
import { counted, withCommas } from "../../messages/wording.ts";
import { type AllObjects, explainCodes, type Find, rarestOf } from "../../results/read/objects.ts";
import { inLines } from "../charts/encodings.ts";
import type { Chart } from "../charts/figure.ts";
import { type Point, trendSpec } from "../charts/trend.ts";
import { type Content, type Html, imageOf, markup } from "../html.ts";
import { readShares, type Shares } from "../object_shares.ts";
import { paragraph, type Section } from "../page.ts";
import { type Sighting, sightingOf } from "../sighting.ts";
import { Budget, commandFor, type Subject, whereToType } from "../subject.ts";
import { conditionsIn, type View, viewOf } from "../view.ts";

const COMMONEST = 12;
const CHARTED = 5;
const RAREST = 6;

export function objectsSection(subject: Subject): Section | undefined {
  const { plan, tables, objects, sides: [along] } = subject;
  if (!objects) return undefined;
  const { finds, total } = objects;
  if (total === 0) return { heading: "Objects", sentences: ["No run is known to leave any."] };
  const commonest = finds.slice(0, COMMONEST);
  const view = viewOf(subject, along, undefined, { along: 50, panels: 4 });
  const { overall, byCondition } = readShares(tables, commonest.map(({ apgcode }) => apgcode), conditionsIn(view));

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
    lead: markup`<div class="objects">${commonest.map((find) => card(plan, find, overall.of(find.apgcode)!))}</div>`,
    charts: along ? shareCharts(view, objects, byCondition) : [],
    rest: rarestFinds(subject),
  };
}

function pictureOf({ apgcode }: Find, board = boardOfCode(apgcode, 1)): Html {
  return board
    ? imageOf(board.map((cells) => cells.map((alive) => 255 * alive)), `The object ${apgcode}`)
    : markup`<small>No picture</small>`;
}

/** Catagolue has a page for each code of its own kind, under each rule. */
function linkedCode(plan: Plan, { apgcode, first_run_id }: Find): Content {
  const rule = plan.run(first_run_id).condition.rule.toLowerCase().replace("/", "");
  if (!apgcode.startsWith("x")) return apgcode;
  return markup`<a href="https://catagolue.hatsya.com/object/${apgcode}/${rule}">${apgcode}</a>`;
}

function card(plan: Plan, find: Find, share: Average): Html {
  const error = errorOf(share);
  const figure = error ? `${withError(100 * share.value, 100 * error)}%` : percent(share.value);
  const caption = markup`<b>${find.name ?? "unnamed"}</b><br>${linkedCode(plan, find)}<br>${figure}`;
  return markup`<figure>${pictureOf(find)}<figcaption>${caption}</figcaption></figure>`;
}

function shareCharts(view: View, { finds, unknown }: AllObjects, byCondition: Map<number, Shares>): Chart[] {
  const charted = finds.slice(0, CHARTED).map(({ apgcode, name }) => ({ apgcode, label: name ?? apgcode }));
  const panels = view.panels.map(({ offset, caption }) => {
    const points = charted.flatMap(({ apgcode, label }) =>
      view.along.places.map((place): Point => {
        const share = byCondition.get(offset + place.offset)!.of(apgcode);
        const [low = null, high = null] = (share && interval95(share.value, errorOf(share), share.batches)) ?? [];
        const within = low === null || high === null
          ? ""
          : ` (95% interval ${percent(low)} to ${percent(Math.min(high, 1))})`;
        return {
          series: inLines(label),
          at: view.along.isNumeric ? place.value! : inLines(place.label),
          value: share?.value ?? null,
          low,
          high: high && Math.min(high, 1),
          isUnsettled: unknown.has(offset + place.offset),
          about: `${label}, ${place.label}: ${percent(share?.value ?? 0)}${within}`,
        };
      })
    );
    return { caption, points };
  });

  const all = panels.flatMap(({ points }) => points);
  const series = { title: "Object", places: charted };
  const spec = trendSpec({ along: view.along, series }, all, { axisTitle: "Share of objects", isShare: true }, {});
  return panels.filter(({ points }) => points.some(({ value }) => value !== null)).map(({ caption, points }) => ({
    title: `The commonest objects${all.some(({ low }) => low !== null) ? ", with 95% interval" : ""}`,
    caption,
    notes: [
      finds.length > CHARTED && `These are ${CHARTED} of ${withCommas(finds.length)} kinds.`,
      points.some(({ value }) => value === null) && "Where no object is left, there is no point.",
      points.some(({ isUnsettled }) => isUnsettled) && "Hollow points leave out runs whose objects are unknown.",
      view.leftOut,
    ],
    values: points,
    spec,
  }));
}

function rarestFinds(subject: Subject): Content {
  const rarest = rarestOf(subject.objects!.finds.slice(COMMONEST), RAREST);
  if (rarest.length === 0) return undefined;
  const budget = new Budget();
  const advice = paragraph([
    markup`Each command prints the cells that the object is among, in the phase of its picture: as rows with
        <code>--cells</code>, or for Golly with <code>--rle</code>.`,
    whereToType(subject),
    ...explainCodes(rarest.map(({ apgcode }) => apgcode)),
  ]);
  return markup`<h3>The rarest finds</h3>${advice}${rarest.map((find) => rareFind(subject, find, budget))}`;
}

function rareFind(subject: Subject, find: Find, budget: Budget): Html {
  const { plan, summary } = subject;
  const runId = find.first_run_id;
  const run = plan.run(runId);
  const { maxGenerations } = run.condition;
  const longest = summary[plan.conditionIndexOf(runId)].lifespan_max ?? maxGenerations;
  const sighting = budget.affords(run.condition, 3 * longest) ? sightingOf(run, find.apgcode) : undefined;
  // The run's own end may come before its cycle does, but the cap cannot.
  const at = String(sighting?.generation ?? maxGenerations);
  const isOnBoard = isBounded(run.condition);
  const text = paragraph([
    markup`<b>${find.name ?? "unnamed"}</b> (${linkedCode(plan, find)}): ${withCommas(find.count)} in all.`,
    `${describeRun(plan, runId)}, has the first.`,
    ...sighting ? describeSighting(sighting, isOnBoard) : [],
  ]);
  const command = commandFor(subject, "replay", ".", String(runId), isOnBoard ? "--cells" : "--rle", "--at", at);
  return markup`<div class="find">${pictureOf(find, sighting?.picture)}<div>${text}${command}</div></div>`;
}

function describeSighting({ corner: { row, col }, wraps, ended }: Sighting, isOnBoard: boolean): (string | false)[] {
  const place = isOnBoard ? `row ${row + 1}, column ${col + 1}, counting from 1` : `x ${col}, y ${row} in Golly`;
  return [
    `Its top left is at ${place}.`,
    wraps && "It goes on round the edge.",
    ended !== undefined && `It was counted after the run's own end, which came at generation ${withCommas(ended)}.`,
  ];
}
