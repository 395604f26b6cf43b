// Tables in the page.
import type { TextColumn, TextTables } from "../analysis/text_table.ts";
import { counted, withCommas } from "../messages/wording.ts";
import { type Content, type Html, markup } from "./page.ts";

/** The first row is the headings, and the first column the rows' labels. It may scroll, so it says how many rows it has. */
export function tableOf([[corner, ...headings], ...rows]: Content[][], allRows = rows.length, kind = ""): Html {
  const body = rows.map(([label, ...cells]) =>
    markup`<tr><th scope="row">${label}</th>${cells.map((cell) => markup`<td>${cell ?? "–"}</td>`)}</tr>\n`
  );
  const count = rows.length < allRows ? `${rows.length} of ${withCommas(allRows)} rows` : counted(allRows, "row");
  return markup`<div class="scrolls"><table class="${kind}"><caption>${count}</caption>
    <thead><tr><th scope="col">${corner}</th>${headings.map((heading) => markup`<th>${heading}</th>`)}</tr></thead>
    <tbody>${body}</tbody></table></div>`;
}

/** `more` are further columns, which hold markup. */
export function textTables({ caption, labels, tables, notes }: TextTables, more: MarkupColumn[] = []): Html {
  const drawn = tables.map((columns) => {
    const all = [...[...labels, ...columns].map(inMarkup), ...more];
    const headings = all.map(({ heading }, at) => markup`<th class="${at < labels.length && "label"}">${heading}</th>`);
    const rows = labels[0].cells.map((_, row) => {
      const cells = all.map(({ cells }, at) =>
        at < labels.length ? markup`<th class="label">${cells[row]}</th>` : markup`<td>${cells[row]}</td>`
      );
      return markup`<tr>${cells}</tr>\n`;
    });
    return markup`<div class="wide"><table><thead><tr>${headings}</tr></thead><tbody>${rows}</tbody></table></div>`;
  });
  const below = notes.map((note) => markup`<small>${note}</small>`);
  return markup`<div class="tables"><p><b>${caption}</b></p>${drawn}${below}</div>`;
}

export interface MarkupColumn {
  heading: Content;
  cells: Content[];
}

function inMarkup({ heading, cells }: TextColumn): MarkupColumn {
  const hasMarks = cells.some(({ mark }) => mark);
  return {
    heading: heading.map((line, at) => [at > 0 && markup`<br>`, line]),
    cells: cells.map(({ text, mark }) => [text, hasMarks && markup` <span class="mark">${mark}</span>`]),
  };
}
