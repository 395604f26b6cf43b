// A workbook. Its cells have types, so numbers are numbers in any language and text is never a formula.
import writeXlsxFile, { type Feature, type Image } from "write-excel-file/node";
import { getCellAddress } from "write-excel-file/utility";
import { inProse, withCommas } from "../messages/wording.ts";
import { sum } from "../plan/sampling.ts";
import { filesOf } from "../store/manifest.ts";
import type { Results } from "../store/results.ts";
import type { Table } from "../tables/columns.ts";
import { columnsOf, SPREADSHEET_ROWS } from "../tables/layout.ts";
import { NEWLINE } from "../tables/row_buffer.ts";
import { SUMMARY } from "../tables/summaries.ts";
import type { Export, ExportOptions } from "./outputs.ts";
import { aboutSheet, gridSheets, type Sheet, tableSheet } from "./sheets.ts";
import { type OnProgress, piecesWithProgress, stemOf } from "./tables.ts";

const MAX_CELLS = 2_000_000;
/** The widest column that Excel allows, in characters. */
const WIDEST_COLUMN = 255;

export default async function exportWorkbook(
  results: Results,
  target: string,
  { onProgress }: ExportOptions,
): Promise<Export> {
  const grids = gridSheets(results);
  const leftOut = grids.length > 0 ? [] : ["lifespan and final_density, which have more columns than a sheet"];
  const aboutCells = cellsIn(aboutSheet(results, results.tables, filesOf(results.plan.experiment)));
  const summaryCells = (results.plan.conditions + 1) * columnsOf(SUMMARY).length;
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

  const inOrder = <T>(first: T[], [lifespan, ...last]: T[], rest: T[]): T[] =>
    [...first, lifespan, ...rest, ...last].filter((sheet) => sheet !== undefined);
  const write = async (path: string): Promise<void> => {
    const first = [aboutSheet(results, [SUMMARY, ...tables], leftOut), await tableSheet(results, SUMMARY, onProgress)];
    const sheets = inOrder(
      first,
      grids,
      await Array.fromAsync(tables, (table) => tableSheet(results, table, onProgress)),
    );
    onProgress("sheets packed", 0, sheets.length);
    await Deno.writeFile(path, await pack(sheets));
  };
  const names = inOrder(["about", "summary"], grids.map(({ sheet }) => sheet), tables.map(stemOf));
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
    return { table, rows, cells: (rows + 1) * columnsOf(table).length };
  });
  return sizes.sort((a, b) => a.cells - b.cells);
}

/** The library leaves out parts of the format that spreadsheets expect, but lets a feature change its XML. */
async function pack(sheets: Sheet[]): Promise<Uint8Array> {
  for (const column of sheets.flatMap(({ columns }) => columns)) column.width = Math.min(column.width, WIDEST_COLUMN);
  const mending: Feature<Image["content"]> = {
    files: {
      transform: {
        "xl/worksheets/sheet{id}.xml": { transform: (xml, _, { sheetIndex }) => mendSheet(xml, sheets[sheetIndex]) },
        "xl/workbook.xml": { transform: (xml) => xml.split("<definedNames/>").join(filterNames(sheets)) },
        "xl/styles.xml": { transform: withDefaultStyle },
      },
    },
  };
  return await writeXlsxFile(sheets, { features: [mending] }).toBuffer();
}

function lastCellOf({ data }: Sheet): string {
  return getCellAddress(data.length - 1, data[0].length - 1);
}

function mendSheet(xml: string, sheet: Sheet): string {
  // Below a frozen row alone, the pane that scrolls is the left one.
  const paned = sheet.stickyColumnsCount ? xml : xml.replace('activePane="bottomRight"', 'activePane="bottomLeft"');
  const filter = `<autoFilter ref="A1:${lastCellOf(sheet)}"/>`;
  return sheet.hasFilter ? paned.replace("</sheetData>", `</sheetData>${filter}`) : paned;
}

/** Each filter needs a hidden name for its range, or LibreOffice shows none. */
function filterNames(sheets: Sheet[]): string {
  const names = sheets.map((sheet, index) => {
    const range = `'${sheet.sheet}'!$A$1:${lastCellOf(sheet).replace(/[A-Z]+/, (column) => `$${column}$`)}`;
    const name = `<definedName name="_xlnm._FilterDatabase" localSheetId="${index}" hidden="1">${range}</definedName>`;
    return sheet.hasFilter ? name : "";
  });
  return `<definedNames>${names.join("")}</definedNames>`;
}

function withDefaultStyle(xml: string): string {
  const format = '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>';
  const style = '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>';
  return xml.replace("<cellXfs", `${format}<cellXfs`).replace("</cellXfs>", `</cellXfs>${style}`);
}
