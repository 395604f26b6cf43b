// Where each condition is a single run: a row for each, with pictures of its first board and its last.
import { allOffsets, thinned } from "../analysis/grid.ts";
import { captionOf, listColumns } from "../analysis/means_table.ts";
import { MAX_NAMES_SHOWN } from "../analysis/study.ts";
import { noteOnLeftOut } from "../analysis/text_table.ts";
import { Camera } from "../engine/camera.ts";
import { evolutionAt } from "../engine/engine.ts";
import { type Evolution, shadesIn } from "../engine/evolution.ts";
import { emptyBoard, formatSize, sizeOf } from "../life/board.ts";
import type { Run } from "../life/run.ts";
import { boundsOf, type Segment } from "../life/segments.ts";
import { counted } from "../messages/wording.ts";
import { SUMMARY } from "../tables/summaries.ts";
import { type Html, imageOf, markup } from "./page.ts";
import { Budget, type Subject } from "./subject.ts";
import { textTables } from "./tables.ts";

const MAX_PICTURED = 60;
const MAX_PIXELS_A_SIDE = 208;
const MARGIN = 1;

export function boardsTable(subject: Subject): Html {
  const { plan, rows, anchors } = subject;
  const all = allOffsets(plan.swept).map((condition) => rows[condition]);
  const wanted = anchors.map((condition) => rows[condition]);
  const shown = thinned(all, MAX_NAMES_SHOWN, wanted);
  const pictured = new Set(thinned(shown, MAX_PICTURED, wanted));
  // Most of a board soon settles, and then costs nothing to step.
  const budget = new Budget(10);
  const pictures = shown.map((row) => {
    const run = plan.run(row.only!.run_id);
    const { generations } = row.only!;
    return pictured.has(row) && budget.affords(run.condition, generations) ? picturesOf(run, generations) : [];
  });
  const { labels, columns } = listColumns(subject, shown);
  const withPictures = pictures.filter(({ length }) => length > 0).length;
  const notes = [
    "Each picture is cropped to its live cells, and the size below it is theirs.",
    ...withPictures < shown.length
      ? [`There is room and time to draw ${withPictures} of these ${shown.length} runs.`]
      : [],
    ...noteOnLeftOut(shown.length, all.length, SUMMARY.file),
  ];
  const more = ["first board", "last board"].map((heading, at) => ({
    heading,
    cells: pictures.map((pair) => pair[at]),
  }));
  return textTables({ caption: captionOf(subject), labels, tables: [columns], notes }, more);
}

function picturesOf(run: Run, generations: number): Html[] {
  const evolution = evolutionAt(run, 0);
  const camera = new Camera(run.condition);
  const first = croppedPicture(evolution, camera);
  evolution.step(generations);
  return [first, croppedPicture(evolution, camera)];
}

function croppedPicture(evolution: Evolution, camera: Camera): Html {
  const { window, escaped } = camera.aim(evolution);
  const rows: Segment[] = [];
  // The two ends of each row are enough for the box.
  evolution.visitCells(window, (row, col) => {
    const latest = rows.at(-1);
    if (latest?.row === row) latest.length = col - latest.col + 1;
    else rows.push({ row, col, length: 1 });
  });
  const box = boundsOf(rows);
  const gone = escaped > 0 && markup`<br>${counted(escaped, "ship")} gone`;
  if (box.width === 0) return markup`<small>no cells${gone}</small>`;
  const scale = Math.ceil(Math.max(box.width, box.height) / MAX_PIXELS_A_SIDE);
  const image = imageOf(withMargin(shadesIn(evolution, box, scale)), `The cells at generation ${evolution.generation}`);
  return markup`<figure>${image}<figcaption>${formatSize(box)}${gone}</figcaption></figure>`;
}

function withMargin(shades: Uint8Array[]): Uint8Array[] {
  const { width, height } = sizeOf(shades);
  const wider = emptyBoard({ width: width + 2 * MARGIN, height: height + 2 * MARGIN });
  for (const [row, cells] of shades.entries()) wider[row + MARGIN].set(cells, MARGIN);
  return wider;
}
