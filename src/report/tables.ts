// Tables in the page. One that is too wide for the screen scrolls under its headings and labels, and says so. On paper
// it gets smaller type, so that no figure is ever broken or cut.
import { type TextColumn, type TextTables, widthOf } from "../analysis/text_table.ts";
import { sum } from "../life/arithmetic.ts";
import { withCommas } from "../messages/wording.ts";
import { type Content, type Html, markup } from "./page.ts";

/** A longer label may break anywhere. */
const LABEL_LETTERS = 20;

export interface MarkupColumn {
  heading: string;
  cells: Content[];
  /** How many letters wide it must be at least. */
  letters: number;
  isProse?: boolean;
}

/** The first row is the headings, and the first column the rows' labels. Unknown is absent. */
export function tableOf(
  [headings, ...rows]: (string | number | undefined)[][],
  allRows = rows.length,
  kind = "",
): Html {
  const [labels, ...columns] = headings.map((heading, at) => ({
    heading: [String(heading)],
    cells: rows.map((row) => textOf(row[at])),
  }));
  const count = rows.length < allRows && markup`<small>${rows.length} of ${withCommas(allRows)} rows</small>`;
  return markup`<div class="${kind}">${table([labels], columns, [])}${count}</div>`;
}

function textOf(cell: string | number | undefined): string {
  return typeof cell === "number" ? withCommas(cell) : cell ?? "–";
}

/** `more` are further columns, which hold markup. `warnings` stand directly under the figures. */
export function textTables(
  { caption, labels, tables, notes }: TextTables,
  more: MarkupColumn[] = [],
  warnings?: Content,
): Html {
  const drawn = tables.map((columns) => table(labels, columns, more));
  const below = notes.map((note) => markup`<small>${note}</small>`);
  return markup`<div class="tables"><p><b>${caption}</b></p>${drawn}${warnings}${below}</div>`;
}

function table(labels: TextColumn[], columns: TextColumn[], more: MarkupColumn[]): Html {
  const widths = labels.map((label) => Math.min(LABEL_LETTERS, widthOf(label)));
  // All of a row's labels are in one cell, which stays in sight. They stand in columns where there is room.
  const labelCell = (texts: string[]): Content =>
    texts.map((text, at) => [
      at > 0 && " ",
      markup`<span class="${text.length > LABEL_LETTERS && "long"}" style="min-width: ${
        widths[at] + 1
      }ch">${text}</span>`,
    ]);
  const all = [...columns.map(inMarkup), ...more];
  const corner = labelCell(labels.map(({ heading }) => heading.join(" ")));
  const headings = all.map(({ heading, isProse }) => markup`<th class="${isProse && "prose"}">${heading}</th>`);
  const rows = labels[0].cells.map((_, row) => {
    const cells = all.map(({ cells, isProse }) =>
      isProse ? markup`<td class="prose">${cells[row]}</td>` : markup`<td>${cells[row]}</td>`
    );
    return markup`<tr><th scope="row">${labelCell(labels.map(({ cells }) => cells[row]))}</th>${cells}</tr>\n`;
  });
  const letters = sum([Math.max(...widths) + 1, ...all.map((column) => column.letters)].map((width) => width + 1));
  return markup`<div class="frame" style="--letters: ${letters}">
    <small class="hint">Scroll sideways for more columns →<span> and down for more rows ↓</span></small>
    <div class="scrolls"><table><thead><tr><th scope="col">${corner}</th>${headings}</tr></thead>
    <tbody>${rows}</tbody></table></div></div>`;
}

function inMarkup({ heading, cells }: TextColumn): MarkupColumn {
  const words = [...heading, ...cells].flatMap((text) => text.split(" "));
  return { heading: heading.join("\n"), cells, letters: Math.max(...words.map(({ length }) => length)) };
}
