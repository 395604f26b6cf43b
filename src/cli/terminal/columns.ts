// Text in columns, by its width in a terminal.
import { widthOfText } from "../../messages/width.ts";

/** The first `textColumns` are aligned left, and the rest right. */
export function formatTable(rows: string[][], textColumns: number, gap = "  "): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => widthOfText(row[column]))));
  const pad = (cell: string, column: number): string => {
    const spaces = " ".repeat(widths[column] - widthOfText(cell));
    return column < textColumns ? cell + spaces : spaces + cell;
  };
  return rows.map((row) => `${row.map(pad).join(gap).trimEnd()}\n`).join("");
}
