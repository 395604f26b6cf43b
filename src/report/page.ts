// The page around the sections: one file that asks nothing of the network.
import { REPORT_START } from "../results/folder/ownership.ts";
import { type Content, Html, markup } from "./html.ts";
import { STYLE } from "./style.ts";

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
