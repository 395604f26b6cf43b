// What the runs leave behind: the commonest objects, their shares along the sweep, and the rarest finds.
import type { Dimension } from "../../analysis/grid.ts";
import type { Estimate, Measure } from "../../analysis/measures.ts";
import { explainCodes, type Find, KINDS_WITH_SHARES, type ObjectSurvey, rarestOf } from "../../analysis/objects.ts";
import { endingUnderRepeat, engineFor, evolutionAt } from "../../engine/engine.ts";
import { boardIn } from "../../engine/evolution.ts";
import { type Board, MAX_SIDE, sizeOf } from "../../life/board.ts";
import { BOUNDARIES, isBounded } from "../../life/boundaries.ts";
import { boardOfCode } from "../../life/objects/shape.ts";
import type { Run } from "../../life/run.ts";
import type { Corner } from "../../life/segments.ts";
import { counted, percent, withCommas, withError } from "../../messages/wording.ts";
import { describeRun } from "../../plan/describe.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Chart } from "../charts/figure.ts";
import { trendCharts } from "../charts/trend.ts";
import { type Content, type Html, imageOf, markup, paragraph } from "../page.ts";
import { Budget, commandFor, type Section, type Subject, viewOf, whereToType } from "../subject.ts";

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

// The rarest objects, and where each lies among the settled cells of its run.

const RAREST = 6;

interface Sighting {
  /** A generation in which it is in the phase that its code draws. */
  generation: number;
  /** Where it lies on the board or the plane, and whether it goes on round a torus's edge. */
  corner: Corner;
  wraps: boolean;
  /** The object the way round that it lies, with a dead margin. */
  picture: Board;
  /** The run's own last generation, if it settled only after that. */
  ended?: number;
}

function rarestFinds(subject: Subject, finds: Find[]): Content {
  const { rarest, ties } = rarestOf(finds, RAREST);
  if (rarest.length === 0) return undefined;
  // A run that leaves objects has settled, and a settled part of the board costs nothing to step.
  const budget = new Budget(50);
  const advice = paragraph([
    ties,
    markup`Each command prints the cells that the object is among, in the phase of its picture: as rows with
        <code>--cells</code>, or for Golly with <code>--rle</code>.`,
    whereToType(subject),
    ...explainCodes(rarest.map(({ apgcode }) => apgcode)),
  ]);
  return markup`<h3>The rarest finds</h3>${advice}${rarest.map((find) => rareFind(subject, find, budget))}`;
}

function rareFind(subject: Subject, find: Find, budget: Budget): Html {
  const { plan, rows } = subject;
  const runId = find.first_run_id;
  const run = plan.run(runId);
  const { maxGenerations } = run.condition;
  const longest = rows[plan.conditionIndexOf(runId)].lifespan_max ?? maxGenerations;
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

/** Nothing for a code that draws no picture, or where the cells spread too far to be searched. */
function sightingOf(run: Run, apgcode: string): Sighting | undefined {
  const drawn = boardOfCode(apgcode, 1);
  const { generations } = engineFor(run.condition).simulate({ ...run, countsObjects: false });
  const { lifespan } = endingUnderRepeat(run);
  if (!drawn || lifespan === undefined) return undefined;

  const evolution = evolutionAt(run, lifespan);
  const period = Number(/x[pq](\d+)/.exec(apgcode)?.[1] ?? 1);
  for (; evolution.generation < lifespan + period; evolution.step(1)) {
    const bounds = evolution.bounds();
    if (Math.max(bounds.width, bounds.height) > MAX_SIDE) return undefined;
    const board = boardIn(evolution);
    for (const picture of orientationsOf(drawn)) {
      const corner = placeOf(picture, board, BOUNDARIES[run.condition.boundary].wraps);
      if (!corner) continue;
      const wraps = corner.row + picture.length - 2 > bounds.height ||
        corner.col + picture[0].length - 2 > bounds.width;
      const place = { row: bounds.row + corner.row, col: bounds.col + corner.col };
      const ended = lifespan > generations ? generations : undefined;
      return { generation: evolution.generation, corner: place, wraps, picture, ended };
    }
  }
}

function orientationsOf(board: Board): Board[] {
  const transposed = Array.from(board[0], (_, col) => Uint8Array.from(board, (cells) => cells[col]));
  return [board, transposed]
    .flatMap((each) => [each, each.toReversed()])
    .flatMap((each) => [each, each.map((cells) => cells.toReversed())]);
}

/** The first place where the board has the picture's live cells, and no other cell touches them. */
function placeOf(picture: Board, board: Board, wraps: boolean): Corner | undefined {
  const { width, height } = sizeOf(board);
  const cellOf = (row: number, col: number): number =>
    wraps ? board.at(row % height)!.at(col % width)! : board[row]?.[col] ?? 0;
  const isNearLife = (y: number, x: number): boolean =>
    [y - 1, y, y + 1].some((row) => picture[row]?.subarray(Math.max(0, x - 1), x + 2).includes(1));
  const checked = picture.flatMap((cells, y) => Array.from(cells, (alive, x) => ({ y, x, alive })))
    .filter(({ y, x }) => isNearLife(y, x))
    .sort((a, b) => b.alive - a.alive);

  const [anchor] = checked;
  for (const [row, cells] of board.entries()) {
    for (let col = cells.indexOf(1); col >= 0; col = cells.indexOf(1, col + 1)) {
      const [top, left] = [row - anchor.y, col - anchor.x];
      if (!checked.every(({ y, x, alive }) => cellOf(top + y, left + x) === alive)) continue;
      return { row: (top + 1 + height) % height, col: (left + 1 + width) % width };
    }
  }
}
