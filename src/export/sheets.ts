// What each sheet of the workbook holds.
import type { Cell, Row } from "write-excel-file/node";
import { allOffsets, type Dimension, dimensionsOf, NO_DIMENSION, otherAxes } from "../analysis/grid.ts";
import { counted } from "../messages/wording.ts";
import { describeCondition, describeSettings } from "../plan/describe.ts";
import type { Results } from "../store/reading/results.ts";
import type { Column, Table } from "../tables/columns.ts";
import { linesIn } from "../tables/csv.ts";
import { columnsOf } from "../tables/layout.ts";
import type { OnProgress } from "./export.ts";
import { piecesWithProgress, stemOf, typedFieldReader } from "./table_reading.ts";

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

export async function tableSheet(results: Results, table: Table, onProgress: OnProgress): Promise<Sheet> {
  const typedFieldsOf = typedFieldReader(results.plan);
  const columns = columnsOf(table, results.plan.experiment);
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

/** The columns of the summary that get a sheet of their own. */
const GRIDS = [
  { sheet: "lifespan", column: "lifespan_mean", title: "mean lifespan" },
  { sheet: "lifespan_se", column: "lifespan_se", title: "standard error" },
  { sheet: "final_density", column: "final_density_mean", title: "mean final density" },
  { sheet: "final_density_se", column: "final_density_se", title: "standard error" },
] as const;

function gridsWithValues({ summary }: Results): typeof GRIDS[number][] {
  return GRIDS.filter(({ column }) => summary.some((row) => row[column] !== undefined));
}

/** Each as a grid that can be selected and charted. Gives nothing if they are too wide for a sheet. */
export function gridSheets(results: Results): Sheet[] | undefined {
  const { plan } = results;
  const along: Dimension = dimensionsOf(plan)[0] ?? NO_DIMENSION;
  if (plan.conditions / along.levels.length >= SPREADSHEET_COLUMNS) return undefined;
  return gridsWithValues(results).map((grid) => gridSheet(results, along, grid));
}

function gridSheet(
  { plan, summary }: Results,
  along: Dimension,
  { sheet, column, title }: typeof GRIDS[number],
): Sheet {
  const { axis } = along;
  const others = otherAxes(plan, axis);
  const series = allOffsets(others);

  const headings = series.map((offset) => describeCondition(others, offset) || title);
  const titles = [axis?.name ?? "condition", ...headings];
  const rows = along.levels.map(({ offset, label, value }): Row => [
    along.isNumeric ? value! : label || "all runs",
    ...series.map((more) => summary[offset + more][column] ?? null),
  ]);
  const labelWidth = along.levels.reduce((most, { label }) => Math.max(most, label.length), 0);
  const columns = titles.map(({ length }, at) => ({ width: 3 + Math.max(10, length, at === 0 ? labelWidth : 0) }));
  return { sheet, data: [titles.map(heading), ...rows], columns, stickyRowsCount: 1, stickyColumnsCount: 1 };
}

export function aboutSheet(results: Results, tables: Table[], leftOut: string[]): Sheet {
  const { plan, manifest } = results;
  const columns = (table: Table): Row[] => columnsOf(table, plan.experiment).map(({ name, about }) => [name, about]);
  const runs = `${counted(manifest.runs, "run")} in ${counted(plan.conditions, "condition")}`;
  const data: Row[] = [
    [heading("Experiment"), plan.experiment.description.slice(0, MAX_CELL_CHARACTERS) || "A Game of Life experiment"],
    ["runs", `${runs}, by lifesweep ${manifest.version}`],
    ...describeSettings(plan),
    ["censusEvery", String(plan.experiment.censusEvery)],
    ["empty cells", "An empty cell is unknown, or does not apply. It is never 0."],
    ...leftOut.map((what): Row => [heading("Left out"), `${what}. Its data is in the results folder.`]),
    [],
    ...gridsWithValues(results).map(({ sheet, column }) => [
      heading(`Sheet ${sheet}`),
      `The summary's ${column}, with a row for each value of one swept key and a column for each choice of the others`,
    ]),
    ...tables.flatMap((table): Row[] => [[], [heading(`Sheet ${stemOf(table)}`), table.about], ...columns(table)]),
  ];
  return { sheet: "about", data, columns: [{ width: 24 }, { width: 110 }], stickyRowsCount: 1 };
}
