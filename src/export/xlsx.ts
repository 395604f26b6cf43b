// A workbook. Its cells have types, so numbers are numbers in any language and text is never a formula.
import writeXlsxFile, { type Feature, type Image } from "write-excel-file/node";
import type { Cell, Row } from "write-excel-file/node";
import { getCellAddress } from "write-excel-file/utility";
import { allOffsets, type Dimension, dimensionsOf, NO_DIMENSION, otherAxes } from "../analysis/grid.ts";
import { counted, inProse, withCommas } from "../messages/wording.ts";
import { describeCondition, describeSettings } from "../plan/describe.ts";
import { sum } from "../plan/sampling.ts";
import { filesOf } from "../store/manifest.ts";
import type { Results } from "../store/results.ts";
import type { Column, Table } from "../tables/columns.ts";
import { linesIn } from "../tables/csv.ts";
import { columnsOf, SPREADSHEET_ROWS } from "../tables/layout.ts";
import { NEWLINE } from "../tables/row_buffer.ts";
import { SUMMARY } from "../tables/summaries.ts";
import {
  type Export,
  type ExportOptions,
  type OnProgress,
  piecesWithProgress,
  stemOf,
  typedFieldReader,
} from "./outputs.ts";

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
  const repairs: Feature<Image["content"]> = {
    files: {
      transform: {
        "xl/worksheets/sheet{id}.xml": { transform: (xml, _, { sheetIndex }) => repairSheet(xml, sheets[sheetIndex]) },
        "xl/workbook.xml": { transform: (xml) => xml.split("<definedNames/>").join(filterNames(sheets)) },
        "xl/styles.xml": { transform: withDefaultStyle },
      },
    },
  };
  return await writeXlsxFile(sheets, { features: [repairs] }).toBuffer();
}

function lastCellOf({ data }: Sheet): string {
  return getCellAddress(data.length - 1, data[0].length - 1);
}

function repairSheet(xml: string, sheet: Sheet): string {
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

// What each sheet of the workbook holds.

const SPREADSHEET_COLUMNS = 16_384;
const MAX_CELL_CHARACTERS = 32_767;
/** From here on, a spreadsheet's general format would show an exponent. */
const LONG_INTEGER = 1e10;

export interface Sheet {
  sheet: string;
  data: Row[];
  /** The widths are in characters. */
  columns: { width: number }[];
  stickyRowsCount?: number;
  stickyColumnsCount?: number;
  hasFilter?: boolean;
}

// With no font named, LibreOffice gives bold cells a serif. Naming one for the whole workbook costs 100 MB.
const heading = (value: string): Cell => ({ value, type: String, fontWeight: "bold", fontFamily: "Arial" });

async function tableSheet(results: Results, table: Table, onProgress: OnProgress): Promise<Sheet> {
  const typedFieldsOf = typedFieldReader(results.plan);
  const columns = columnsOf(table);
  const data: Row[] = [columns.map(({ name }) => heading(name))];
  // A heading needs room for its filter's button.
  const widths = columns.map(({ name }) => name.length + 3);
  for await (const piece of piecesWithProgress(results, table, onProgress)) {
    for (const line of linesIn(piece)) {
      const fields = typedFieldsOf(line);
      fields.forEach(({ length }, at) => widths[at] = Math.max(widths[at], length));
      data.push(fields.map((field, at) => cellOf(field, columns[at])));
    }
  }
  const padded = widths.map((width) => ({ width: width + 2 }));
  return { sheet: stemOf(table), data, columns: padded, stickyRowsCount: 1, hasFilter: true };
}

function cellOf(field: string, { type }: Column): Cell {
  if (field === "") return null;
  if (type === "text") return field;
  const value = Number(field);
  return value >= LONG_INTEGER && type === "integer" ? { value, type: Number, format: "0" } : value;
}

/** The means of the summary that get a sheet of their own. */
const GRIDS = ["lifespan", "final_density"] as const;

/** Each as a grid that can be selected and charted. None if they are too wide for a sheet. */
function gridSheets(results: Results): Sheet[] {
  return GRIDS.flatMap((name) => gridSheet(results, name) ?? []);
}

function gridSheet({ plan, summary }: Results, name: typeof GRIDS[number]): Sheet | undefined {
  const along: Dimension = dimensionsOf(plan)[0] ?? NO_DIMENSION;
  const { axis } = along;
  const others = otherAxes(plan, axis);
  const series = allOffsets(others);
  if (series.length >= SPREADSHEET_COLUMNS) return undefined;

  const headings = series.map((offset) => describeCondition(others, offset) || `mean ${name.replace("_", " ")}`);
  const titles = [axis?.name ?? "condition", ...headings];
  const rows = along.levels.map(({ offset, label, value }): Row => [
    along.isNumeric ? value! : label || "all runs",
    ...series.map((more) => summary[offset + more][`${name}_mean`] ?? null),
  ]);
  const labelWidth = along.levels.reduce((most, { label }) => Math.max(most, label.length), 0);
  const columns = titles.map(({ length }, at) => ({ width: 3 + Math.max(10, length, at === 0 ? labelWidth : 0) }));
  return { sheet: name, data: [titles.map(heading), ...rows], columns, stickyRowsCount: 1, stickyColumnsCount: 1 };
}

function aboutSheet({ plan, manifest }: Results, tables: Table[], leftOut: string[]): Sheet {
  const columns = (table: Table): Row[] => columnsOf(table).map(({ name, about }) => [name, about]);
  const runs = `${counted(manifest.runs, "run")} in ${counted(plan.conditions, "condition")}`;
  const data: Row[] = [
    [heading("Experiment"), plan.experiment.description.slice(0, MAX_CELL_CHARACTERS) || "A Game of Life experiment"],
    ["runs", `${runs}, by lifesweep ${manifest.version}`],
    ...describeSettings(plan),
    ["censusEvery", String(plan.experiment.censusEvery)],
    ["empty cells", "An empty cell is unknown, or does not apply. It is never 0."],
    ...leftOut.map((what): Row => [heading("Left out"), `${what}. Its data is in the results folder.`]),
    [],
    ...GRIDS.map((name) => [
      heading(`Sheet ${name}`),
      `${name}_mean, with a row for each value of one swept key and a column for the rest`,
    ]),
    ...tables.flatMap((table): Row[] => [[], [heading(`Sheet ${stemOf(table)}`), table.about], ...columns(table)]),
  ];
  return { sheet: "about", data, columns: [{ width: 24 }, { width: 110 }], stickyRowsCount: 1 };
}
