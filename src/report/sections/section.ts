import type { Chart } from "../charts/figure.ts";
import { type Content, type Html, markup } from "../html.ts";
import type { Subject } from "../subject.ts";

export interface Section {
  heading: string;
  /** How to read what follows. */
  sentences: Content[];
  warning?: Content;
  /** What comes before the charts, and after them. */
  lead?: Content;
  charts?: Chart[];
  rest?: Content;
}

export async function drawSection({ figures }: Subject, section: Section): Promise<Html> {
  const { heading, sentences, warning, lead, charts = [], rest } = section;
  const drawn = await Array.fromAsync(charts, (chart) => figures.draw(chart));
  return markup`<section><h2>${heading}</h2>${paragraph(sentences)}${warning}${lead}
    ${drawn.length > 0 && markup`<div class="charts">${drawn}</div>`}${rest}</section>\n`;
}

export function paragraph(sentences: Content[]): Html {
  return markup`<p>${sentences.filter(Boolean).map((sentence) => [sentence, " "])}</p>`;
}
