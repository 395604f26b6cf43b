// Where each condition is a single run: a row for each, with pictures of its first board and its last.
import { offsetsOf, thinned, thinnedGrid } from "../analysis/grid.ts";
import { captionOf, listColumns } from "../analysis/means_table.ts";
import type { ObjectRow } from "../analysis/objects.ts";
import type { Row } from "../analysis/row.ts";
import { MAX_NAMES_SHOWN } from "../analysis/study.ts";
import { noteOnLeftOut } from "../analysis/text_table.ts";
import { Camera } from "../engine/camera.ts";
import { endingUnderRepeat, evolutionAt } from "../engine/engine.ts";
import { type Evolution, shadesIn } from "../engine/evolution.ts";
import { emptyBoard, formatSize, sizeOf } from "../life/board.ts";
import type { Run } from "../life/run.ts";
import { boundsOf, type Segment } from "../life/segments.ts";
import { counted, withCommas } from "../messages/wording.ts";
import { OBJECT_SUMMARY } from "../tables/objects.ts";
import { SUMMARY } from "../tables/summaries.ts";
import { UNKNOWN } from "../tables/tally.ts";
import { type Content, type Html, imageOf, markup } from "./page.ts";
import { Budget, replayCommand, type Subject, whereToReplay } from "./subject.ts";
import { type MarkupColumn, textTables } from "./tables.ts";

const MAX_PICTURED = 80;
const PICTURE_PIXELS = 120;
const MARGIN = 1;
/** In letters: what a picture takes on paper, and what a cell of words is given. */
const PICTURE_LETTERS = 21;
const PROSE_LETTERS = 12;
const MAX_KINDS_NAMED = 6;

export function boardsTable(subject: Subject, warnings?: Content): Html {
  const { plan, rows, anchors, measure } = subject;
  const shown = offsetsOf(thinnedGrid(plan.swept, MAX_NAMES_SHOWN, anchors)).map((condition) => rows[condition]);
  const pictured = new Set(thinned(shown, MAX_PICTURED, anchors.map((condition) => rows[condition])));
  // Most of a board soon settles, and then costs nothing to step.
  const budget = new Budget(10);
  const pictures = shown.map((row) => {
    const run = plan.run(row.only!.run_id);
    const { generations } = row.only!;
    return pictured.has(row) && budget.affords(run.condition, row.only!) ? picturesOf(run, generations) : [];
  });
  const { labels, columns } = listColumns(subject, shown);
  const withPictures = pictures.filter(({ length }) => length > 0).length;
  const notes = [
    ...measure.notes(shown),
    "Each picture is cropped to the box around the live cells, whose size is given below it.",
    ...withPictures < shown.length
      ? [`To keep this page small and quick, only ${withPictures} of these ${shown.length} runs have pictures.`]
      : [],
    ...noteOnLeftOut(shown.length, rows.length, SUMMARY.file),
  ];
  const commands = shown.map(({ only }) => replayCommand(subject, only!.run_id, "--watch"));
  const more: MarkupColumn[] = [
    ...subject.objects
      ? [{ heading: "objects", cells: objectsOf(subject, shown), letters: PROSE_LETTERS, isProse: true }]
      : [],
    { heading: "first board", cells: pictures.map(([first]) => first), letters: PICTURE_LETTERS },
    { heading: "last board", cells: pictures.map(([, last]) => last), letters: PICTURE_LETTERS },
    { heading: "to watch it", cells: commands, letters: PROSE_LETTERS, isProse: true },
  ];
  const table = textTables({ caption: captionOf(subject), labels, tables: [columns], notes }, more, warnings);
  return markup`${table}<small>${whereToReplay(subject)}</small>`;
}

/** Commonest first. */
function objectsOf({ results, plan }: Subject, shown: Row[]): string[] {
  const wanted = new Set(shown.map(({ condition }) => condition));
  const found = Map.groupBy(results.rows<ObjectRow>(OBJECT_SUMMARY, wanted), ({ condition }) => condition);
  return shown.map(({ condition, only }) => {
    const kinds = (found.get(condition) ?? []).map(({ apgcode, name = apgcode, count }) =>
      apgcode === UNKNOWN ? UNKNOWN : `${name} ×\u00a0${withCommas(count)}`
    );
    const more = kinds.length - MAX_KINDS_NAMED;
    const named = [...kinds.slice(0, MAX_KINDS_NAMED), ...more > 0 ? [`and ${counted(more, "more kind")}`] : []];
    // Objects are counted once the board repeats, which an unchanged population does not prove.
    const settled = only!.outcome === "unchanged" && endingUnderRepeat(plan.run(only!.run_id)).lifespan || 0;
    const when = settled > only!.generations ? `, counted at generation ${withCommas(settled)}` : "";
    return (named.join(", ") || "none") + when;
  });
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
  const scale = Math.ceil(Math.max(box.width, box.height) / (PICTURE_PIXELS - 2 * MARGIN));
  const image = imageOf(
    withMargin(shadesIn(evolution, box, scale)),
    `The cells at generation ${evolution.generation}`,
    PICTURE_PIXELS,
  );
  return markup`<figure>${image}<figcaption>${formatSize(box)}${gone}</figcaption></figure>`;
}

function withMargin(shades: Uint8Array[]): Uint8Array[] {
  const { width, height } = sizeOf(shades);
  const wider = emptyBoard({ width: width + 2 * MARGIN, height: height + 2 * MARGIN });
  for (const [row, cells] of shades.entries()) wider[row + MARGIN].set(cells, MARGIN);
  return wider;
}
