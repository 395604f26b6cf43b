// The page: one file that asks nothing of the network, and in which users' text stays text.
import { Buffer } from "node:buffer";
import { escapeUTF8 } from "entities/escape";
import { encode as encodePng } from "fast-png";
import { sizeOf } from "../life/board.ts";
import { REPORT_START } from "../store/report_file.ts";
import { STYLE } from "./style.ts";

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

/**
 * An image of shades, from 0 for white to 255 for black. It is enlarged by a whole factor towards a side of so many
 * pixels, and never shrunk, since that would drop cells.
 */
export function imageOf(shades: Uint8Array[], description: string, side: number): Html {
  const { width, height } = sizeOf(shades);
  const zoom = Math.max(1, Math.floor(side / Math.max(width, height)));
  const data = new Uint8Array(Buffer.concat(shades)).map((shade) => 255 - shade);
  const png = encodePng({ width, height, data, channels: 1 }).toBase64();
  return markup`<img src="data:image/png;base64,${png}" width="${zoom * width}" height="${
    zoom * height
  }" alt="${description}">`;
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

/** Without it, every table says that it scrolls. */
const FITTING_TABLES = new Html(`
for (const frame of document.querySelectorAll(".frame")) {
  const table = frame.querySelector("table");
  const measure = () => {
    const fits = () => table.offsetWidth <= frame.clientWidth;
    // A table that is only a little too wide gets smaller type.
    frame.classList.remove("tight");
    frame.classList.toggle("tight", !fits());
    if (!fits()) frame.classList.remove("tight");
    frame.classList.toggle("fits", fits());
    frame.classList.toggle("short", table.offsetHeight <= table.parentElement.offsetHeight);
  };
  const scrolls = table.parentElement;
  scrolls.onscroll = () => frame.classList.toggle("at-end", scrolls.scrollLeft + scrolls.clientWidth >= scrolls.scrollWidth - 1);
  measure();
  addEventListener("resize", measure);
}`);

export function page(title: string, body: Content): string {
  return markup`${new Html(REPORT_START)}
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${new Html(STYLE)}</style>
</head>
<body>
<h1>${title}</h1>
${body}
<script>${SAVE_BUTTONS}${FITTING_TABLES}</script>
</body>
</html>
`.markup;
}

export function paragraph(sentences: Content[]): Html {
  return markup`<p>${sentences.filter(Boolean).map((sentence) => [sentence, " "])}</p>`;
}
