// Packs sheets into an .xlsx file.
import writeXlsxFile, { type Cell, type Feature, type Image } from "write-excel-file/node";
import { getCellAddress } from "write-excel-file/utility";
import type { Sheet } from "./sheets.ts";

/** The widest column that Excel allows, in characters. */
const WIDEST_COLUMN = 255;

/** The library leaves out parts of the format that spreadsheets expect, but lets a feature change its XML. */
export async function pack(sheets: Sheet[]): Promise<Uint8Array> {
  for (const column of sheets.flatMap(({ columns }) => columns)) column.width = Math.min(column.width, WIDEST_COLUMN);
  for (const { data } of sheets) for (const row of data) row.forEach((cell, at) => row[at] = escaped(cell));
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

/** In a workbook _x000D_ stands for a character, unless its own underscore is written so. */
function escaped(cell: Cell): Cell {
  if (typeof cell === "string") return cell.includes("_x") ? cell.replace(/_(?=x[\da-fA-F]{4}_)/g, "_x005F_") : cell;
  const hasText = cell && typeof cell === "object" && "value" in cell && typeof cell.value === "string";
  return hasText ? { ...cell, value: escaped(cell.value as string) as string } : cell;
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
