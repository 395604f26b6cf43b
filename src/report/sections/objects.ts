// What the runs leave behind: the commonest objects, their shares along the sweep, and the rarest finds.
import { interval95 } from "../../findings/measures.ts";
import { percent, withError } from "../../findings/numbers.ts";
import { boardOfCode } from "../../life/objects/shape.ts";
import { counted, withCommas } from "../../messages/wording.ts";
import { type AllObjects, explainCodes, type Find } from "../../results/read/objects.ts";
import { UNKNOWN } from "../../results/tally/object_tally.ts";
import { inLines } from "../charts/encodings.ts";
import type { Chart } from "../charts/figure.ts";
import { type Point, trendSpec } from "../charts/trend.ts";
import { type Content, type Html, imageOf, markup } from "../html.ts";
import { readShares, type Share, type Shares } from "../object_shares.ts";
import { paragraph, type Section } from "../page.ts";
import type { Subject } from "../subject.ts";
import { conditionsIn, type View } from "../view.ts";

const COMMONEST = 12;
const CHARTED = 5;
const RAREST = 8;

export function objectsSection(subject: Subject): Section | undefined {
  const { plan, tables, objects, sides: [along] } = subject;
  if (!objects) return undefined;
  const { finds, total } = objects;
  const commonest = finds.slice(0, COMMONEST);
  const view = subject.view(along, undefined, { along: 50, series: 1, panels: 4 });
  const { overall, byCondition } = readShares(tables, commonest.map(({ apgcode }) => apgcode), conditionsIn(view));

  const unknown = objects.unknown.values().reduce((sum, runs) => sum + runs, 0);
  const pooled = plan.conditions > 1 ? " over all conditions together" : "";
  return {
    heading: "What is left",
    sentences: [
      `Once settled, the boards hold ${counted(total, "object")} of ${counted(finds.length, "kind")}.`,
      total > 0 &&
      `The commonest follow, each with its share${pooled}${subject.isSample ? " and one standard error" : ""}.`,
      total > 0 && "In a code, xs is a still life, xp an oscillator and xq a spaceship, with its cells or its period.",
      ...explainCodes(commonest.map(({ apgcode }) => apgcode)),
    ],
    warning: unknown > 0 && subject.warningWithRemedy(
      `The objects of ${counted(unknown, "run")} are unknown, and are left out, which may bias the shares. ` +
        explainCodes([UNKNOWN]).join(" "),
    ),
    lead: markup`<div class="objects">${commonest.map((find) => card(find, overall.of(find.apgcode)!))}</div>`,
    charts: along && total > 0 ? shareCharts(view, objects, byCondition) : [],
    rest: rarestFinds(subject, finds.slice(COMMONEST)),
  };
}

function pictureOf({ apgcode }: Find): Html {
  const board = boardOfCode(apgcode, 1);
  return board
    ? imageOf(board.map((cells) => cells.map((alive) => 255 * alive)), `The object ${apgcode}`)
    : markup`<small>No picture</small>`;
}

function card(find: Find, { value, error }: Share): Html {
  const share = error ? `${withError(100 * value, 100 * error)}%` : percent(value);
  const caption = markup`<b>${find.name ?? "unnamed"}</b><br>${find.apgcode}<br>${share}`;
  return markup`<figure>${pictureOf(find)}<figcaption>${caption}</figcaption></figure>`;
}

function shareCharts(view: View, { finds, unknown }: AllObjects, byCondition: Map<number, Shares>): Chart[] {
  const charted = finds.slice(0, CHARTED).map(({ apgcode, name }) => ({ apgcode, label: name ?? apgcode, offset: 0 }));
  const panels = view.panels.map(({ offset, caption }) => {
    const points = charted.flatMap(({ apgcode, label }) =>
      view.along.places.map((place): Point => {
        const shares = byCondition.get(offset + place.offset)!;
        const share = shares.of(apgcode);
        const [low = null, high = null] = interval95(share?.value, share?.error, shares.batches) ?? [];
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
  const series = { title: "Object", isNumeric: false, places: charted };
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

function rarestFinds(subject: Subject, finds: Find[]): Content {
  // Many are found just once. Of those, what moves or blinks is the better find, and what needs the border the worse.
  const dullness = ({ apgcode }: Find): number => /^x[pq]/.test(apgcode) ? 0 : /^xs/.test(apgcode) ? 1 : 2;
  const rarest = finds.toSorted((a, b) => a.count - b.count || dullness(a) - dullness(b)).slice(0, RAREST);
  if (rarest.length === 0) return undefined;
  const entries = rarest.map((find) => {
    const runId = find.first_run_id;
    const where = subject.describe(subject.plan.conditionIndexOf(runId));
    const name = markup`<b>${find.name ?? find.apgcode}</b>${find.name && ` (${find.apgcode})`}`;
    const sightings = `${withCommas(find.count)} in all, first in run ${runId}${where && `, ${where}`}`;
    const command = settledBoardCommand(subject, runId);
    return markup`<div class="find">${pictureOf(find)}<div><p>${name}: ${sightings}.</p>${command}</div></div>`;
  });
  const advice = paragraph([
    markup`Typed in the folder that holds this report, each command prints the settled board that the object is on.
        Write <code>--rle</code> for <code>--cells</code> to print it for Golly.`,
    ...explainCodes(rarest.map(({ apgcode }) => apgcode)),
  ]);
  return markup`<h3>The rarest finds</h3>${advice}${entries}`;
}

/** The run's own end may come before its cycle does, but the cap cannot. */
function settledBoardCommand(subject: Subject, runId: number): Html {
  return subject.command(
    "replay",
    ".",
    String(runId),
    "--cells",
    "--at",
    String(subject.plan.experiment.maxGenerations),
  );
}
