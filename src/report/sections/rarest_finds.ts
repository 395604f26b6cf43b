// The rarest objects, and where each lies among the settled cells of its run.
import { explainCodes, type Find, rarestOf } from "../../analysis/objects.ts";
import { isBounded } from "../../life/boundaries.ts";
import { boardOfCode } from "../../life/objects/shape.ts";
import { withCommas } from "../../messages/wording.ts";
import { describeRun } from "../../plan/describe.ts";
import type { Plan } from "../../plan/plan.ts";
import { type Content, type Html, imageOf, markup, paragraph } from "../page.ts";
import { type Sighting, sightingOf } from "../sighting.ts";
import { Budget, commandFor, type Subject, whereToType } from "../subject.ts";

const RAREST = 6;

export function rarestFinds(subject: Subject, finds: Find[]): Content {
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

export function pictureOf({ apgcode }: Find, board = boardOfCode(apgcode, 1)): Html {
  return board
    ? imageOf(board.map((cells) => cells.map((alive) => 255 * alive)), `The object ${apgcode}`)
    : markup`<small>No picture</small>`;
}

/** Catagolue has a page for each code of its own kind, under each rule. */
export function linkedCode(plan: Plan, { apgcode, first_run_id }: Find): Content {
  const rule = plan.run(first_run_id).condition.rule.toLowerCase().replace("/", "");
  if (!apgcode.startsWith("x")) return apgcode;
  return markup`<a href="https://catagolue.hatsya.com/object/${apgcode}/${rule}">${apgcode}</a>`;
}
