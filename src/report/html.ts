import { escapeUTF8 } from "entities/escape";
import { encode as encodePng } from "fast-png";
import { sizeOf } from "../life/board.ts";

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
