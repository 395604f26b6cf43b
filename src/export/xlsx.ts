// A workbook. Its cells have types, so numbers are numbers in any language and text is never a formula.
import { sum } from "../life/arithmetic.ts";
import { inProse, withCommas } from "../messages/wording.ts";
import { filesOf } from "../store/manifest.ts";
import type { Results } from "../store/reading/results.ts";
import type { Table } from "../tables/columns.ts";
import { columnsOf, SPREADSHEET_ROWS } from "../tables/layout.ts";
import { NEWLINE } from "../tables/row_buffer.ts";
import { SUMMARY } from "../tables/summaries.ts";
import { refuseIfTaken } from "./allowed_paths.ts";
import type { Export, ExportOptions, OnProgress } from "./export.ts";
import { aboutSheet, gridSheets, type Sheet, tableSheet } from "./sheets.ts";
import { piecesWithProgress, stemOf } from "./table_reading.ts";
import { pack } from "./xlsx_package.ts";

const MAX_CELLS = 2_000_000;

export default async function exportWorkbook(
  results: Results,
  target: string,
  { force, onProgress }: ExportOptions,
): Promise<Export> {
  // The workbook is packed before any file is written, and that takes a while.
  refuseIfTaken(target, force);
  const fitting = gridSheets(results);
  const grids = fitting ?? [];
  const leftOut = fitting ? [] : ["lifespan and final_density, which have more columns than a sheet"];
  const aboutCells = cellsIn(aboutSheet(results, results.tables, filesOf(results.plan.experiment)));
  const summaryCells = (results.plan.conditions + 1) * columnsOf(SUMMARY, results.plan.experiment).length;
  let room = MAX_CELLS - aboutCells - summaryCells - sum(grids.map(cellsIn));

  const tables: Table[] = [];
  for (const { table, rows, cells } of await smallestFirst(results, onProgress)) {
    if (rows >= SPREADSHEET_ROWS) leftOut.push(`${stemOf(table)}, which has more rows than a sheet`);
    else if (cells > room) leftOut.push(`${stemOf(table)}, which would take it past ${withCommas(MAX_CELLS)} cells`);
    else {
      tables.push(table);
      room -= cells;
    }
  }

  const first = [aboutSheet(results, [SUMMARY, ...tables], leftOut), await tableSheet(results, SUMMARY, onProgress)];
  const ofTables = await Array.fromAsync(tables, (table) => tableSheet(results, table, onProgress));
  const sheets = [...first, ...grids.slice(0, 1), ...ofTables, ...grids.slice(1)];
  onProgress("sheets packed", 0, sheets.length);
  const bytes = await pack(sheets);
  const write = (path: string): Promise<void> => Deno.writeFile(path, bytes);
  const names = sheets.map(({ sheet }) => sheet);
  const warnings = leftOut.map((what) => `the workbook leaves out ${what}: --parquet has no such limit`);
  return { outputs: [{ path: target, write }], summary: `${target}: ${inProse(names)}`, warnings };
}

function cellsIn({ data }: Sheet): number {
  return data.reduce((cells, row) => cells + row.length, 0);
}

/** The tables after the summary. One that is too long for a sheet is counted no further. */
async function smallestFirst(
  results: Results,
  onProgress: OnProgress,
): Promise<{ table: Table; rows: number; cells: number }[]> {
  const sizes = await Array.fromAsync(results.tables.filter((table) => table !== SUMMARY), async (table) => {
    let rows = 0;
    for await (const piece of piecesWithProgress(results, table, onProgress)) {
      for (let at = 0; at < piece.length; at++) if (piece[at] === NEWLINE) rows++;
      if (rows >= SPREADSHEET_ROWS) break;
    }
    return { table, rows, cells: (rows + 1) * columnsOf(table, results.plan.experiment).length };
  });
  return sizes.sort((a, b) => a.cells - b.cells);
}
