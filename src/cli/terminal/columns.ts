// Text in columns, by its width in a terminal.
import { widthOfText } from "../../messages/width.ts";

/** The first `textColumns` are aligned left, and the rest right. */
export function formatTable(rows: string[][], textColumns: number): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => widthOfText(row[column] ?? ""))));
  const pad = (cell: string, column: number): string => padded(cell, widths[column], column < textColumns);
  return rows.map((row) => `${row.map(pad).join("  ").trimEnd()}\n`).join("");
}

export function padded(text: string, width: number, isToTheLeft: boolean): string {
  const spaces = " ".repeat(Math.max(0, width - widthOfText(text)));
  return isToTheLeft ? text + spaces : spaces + text;
}
