// The page: one file that asks nothing of the network, and in which users' text stays text.
import { escapeUTF8 } from "entities/escape";
import { encode as encodePng } from "fast-png";
import type { Statement } from "../analysis/statements.ts";
import { sizeOf } from "../life/board.ts";
import { counted, withCommas } from "../messages/wording.ts";
import { REPORT_START } from "../store/publish.ts";

/** Markup that is safe to include as it is. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | undefined | Content[];

/** A template in which everything but `Html` is escaped, so users' text stays text. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(parts.reduce((all, part, index) => all + render(contents[index - 1]) + part));
}

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join("");
  return content === false || content === undefined ? "" : escapeUTF8(String(content));
}

/** An image of shades, from 0 for white to 255 for black. */
export function imageOf(shades: Uint8Array[], description: string): Html {
  const data = Uint8Array.from(shades.flatMap((row) => [...row]), (shade) => 255 - shade);
  const png = encodePng({ ...sizeOf(shades), data, channels: 1 }).toBase64();
  return markup`<img src="data:image/png;base64,${png}" alt="${description}">`;
}

const SAVE_BUTTONS = new Html(`
for (const figure of document.querySelectorAll(".chart")) {
  figure.querySelector("button").onclick = () => {
    const svg = new XMLSerializer().serializeToString(figure.querySelector("svg"));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    link.download = figure.dataset.name + ".svg";
    link.click();
  };
}`);

export function page(title: string, body: Content): string {
  return markup`${new Html(REPORT_START)}
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
<h1>${title}</h1>
${body}
<script>${SAVE_BUTTONS}</script>
</body>
</html>
`.markup;
}

export function paragraph(sentences: Content[]): Html {
  return markup`<p>${sentences.filter(Boolean).map((sentence) => [sentence, " "])}</p>`;
}

/** A topic is named once, before the first of its statements. */
export function statementsBox(statements: Statement[]): Content {
  const paragraphs = statements.map(({ topic, text }, at) =>
    markup`<p>${topic !== statements[at - 1]?.topic && markup`<b>${topic}.</b> `}${text}</p>`
  );
  return statements.length > 0 && markup`<div class="finding">${paragraphs}</div>`;
}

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

/** Only the page darkens its charts. Their own colours are light, so they stay light when saved or printed. */
const STYLE = new Html(`
:root { --ink: #1a1a1a; --faint: #555; --paper: white; --tint: #f4f4f4; --rule: #ccc; --alert: #fdf1e7; --link: #005a8c; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e8e8e8; --faint: #b0b0b0; --paper: #1b1b1b; --tint: #292929; --rule: #555; --alert: #382a1e; --link: #7cc4ee; color-scheme: dark; }
  .chart svg > rect { fill: var(--paper); }
  .chart :is(.role-axis, .role-legend, .role-title) text { fill: var(--ink); }
  .chart .role-title-subtitle text { fill: var(--faint); }
  .chart .role-axis-grid line { stroke: #383838; }
  .chart [fill="#0072b2"] { fill: #3d9bff; }
  .chart [stroke="#0072b2"] { stroke: #3d9bff; }
  .chart [fill="#56b4e9"] { fill: #c9e9fb; }
  .chart [stroke="#56b4e9"] { stroke: #c9e9fb; }
  img { filter: invert(0.9); }
}
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 1200px; margin: 0 auto; padding: 1rem; }
h1 { margin: 0.3rem 0; font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 1.8rem 0 0.4rem; border-bottom: 1px solid var(--rule); }
h3 { margin: 1.6rem 0 0; font-size: 1.05rem; }
h1, h3, p, dd, figcaption, caption { overflow-wrap: anywhere; }
p { margin: 0.4rem 0 0.8rem; }
small, figcaption { display: block; font-size: 0.85em; color: var(--faint); }
dl { display: grid; grid-template-columns: fit-content(30%) 1fr; gap: 0.3rem 1.2rem; }
dt { font-weight: 600; }
dd, figure { margin: 0; }
dd small { display: inline; margin-left: 0.6em; }
pre { background: var(--tint); padding: 0.6rem 0.8rem; white-space: pre-wrap; overflow-x: auto; user-select: all; }
pre span { display: inline-block; max-width: 100%; overflow-wrap: anywhere; }
a { color: var(--link); }
code { font: 0.85em ui-monospace, monospace; }
p code { white-space: nowrap; }
.first-screen { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr)); gap: 0 2rem; align-items: start; }
.first-screen p { font-size: 0.92rem; line-height: 1.4; }
.finding, .warning { border-left: 4px solid #0072b2; background: var(--tint); padding: 0.4rem 0.8rem; margin: 0.8rem 0; }
.finding p, .warning p { margin: 0.4rem 0; }
.methods { user-select: all; }
.warning { border-color: #d55e00; background: var(--alert); }
.warning pre { background: var(--paper); margin: 0 0 0.6rem; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 400px), 1fr)); gap: 1.2rem 2rem; }
.chart svg { display: block; max-width: 100%; height: auto; }
.chart .mark-text { pointer-events: none; }
.chart button { font: inherit; font-size: 0.8rem; color: var(--link); background: none; border: 0; padding: 0.3rem; cursor: pointer; }
img { display: block; object-fit: contain; image-rendering: pixelated; }
.boards { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; align-content: start; max-width: 480px; }
.boards img { width: 100%; max-height: 260px; outline: 1px solid var(--rule); }
.objects { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(9.5em, 45%), 1fr)); gap: 1rem; margin: 1rem 0; }
.objects img, .find img { width: 64px; height: 64px; background: white; outline: 1px solid var(--rule); }
.objects b { color: var(--ink); }
.find { display: grid; grid-template-columns: 64px minmax(0, 1fr); gap: 1rem; margin: 0.8rem 0; }
.find p, .find pre { margin: 0 0 0.3rem; }
.scrolls { overflow: auto; max-height: 80vh; margin: 0.8rem 0; }
@media screen and (max-width: 800px) {
  .scrolls::before { content: "Scroll sideways for more columns →"; display: block; position: sticky; left: 0; font-size: 0.8rem; color: var(--faint); }
}
table { border-spacing: 0; font: 0.8rem/1.5 Helvetica, Arial, sans-serif; }
caption { text-align: left; color: var(--faint); }
th, td { padding: 0.05rem 0.4rem; text-align: right; background: var(--paper); }
td { white-space: nowrap; }
thead { position: sticky; top: 0; z-index: 2; vertical-align: bottom; }
th[scope] { position: sticky; left: 0; z-index: 1; text-align: left; min-width: 7em; max-width: min(18em, 36vw); overflow-wrap: break-word; }

tbody tr:nth-child(odd) > * { background: var(--tint); }
@page { margin: 14mm; }
@media print {
  body { font-size: 10pt; padding: 0; }
  .charts, .first-screen { grid-template-columns: 1fr 1fr; }
  .chart button { display: none; }
  figure, article, tr, p, .warning, .find { break-inside: avoid; }
  h2, h3, h2 + p { break-after: avoid; }
  .scrolls { overflow: visible; max-height: none; }
  thead, th[scope] { position: static; }
  table { font-size: 6.5pt; }
  .summary { width: 100%; }
  /* Where a table is still too wide, its cells wrap. Nothing is cut. */
  th, td { padding: 0.1rem 0.15rem; white-space: normal; overflow-wrap: anywhere; }
  .summary th[scope] { width: 28mm; min-width: 28mm; max-width: 28mm; }
  .summary thead th { overflow-wrap: normal; font-weight: normal; }
}`);
