// The page: one file that asks nothing of the network, and in which users' text stays text.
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
<style>${new Html(STYLE)}</style>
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
