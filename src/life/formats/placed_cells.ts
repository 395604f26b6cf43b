// From cells with coordinates to a shape.
import type { Shape } from "../pattern.ts";
import { boundsOf, type Box, type Corner, encodeCells, type Segment } from "../segments.ts";
import { anchorOn, refuseOversized } from "./pattern_file.ts";

/** The cells in a box, by default the one around them. They may come in any order, and more than once. */
export function shapeOfCells(cells: Corner[], box: Box = boundsOf(asSegments(cells))): Shape {
  refuseOversized(box);
  const sorted = cells.toSorted((a, b) => a.row - b.row || a.col - b.col);
  const distinct = sorted.filter(({ row, col }, at) => row !== sorted[at - 1]?.row || col !== sorted[at - 1].col);
  return { width: box.width, height: box.height, cells: encodeCells(asSegments(distinct), box) };
}

/** On a bounded grid that the file names, the cells keep their coordinates, as in Golly. */
export function shapeOnGrid(cells: Corner[], grid: string | undefined): Shape {
  const bounds = boundsOf(asSegments(cells));
  const anchor = anchorOn(grid, bounds);
  return { ...shapeOfCells(cells, bounds), ...anchor && { anchor } };
}

function asSegments(cells: Corner[]): Iterable<Segment> {
  return cells.values().map(({ row, col }) => ({ row, col, length: 1 }));
}
