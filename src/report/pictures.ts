import { encode as encodePng } from "fast-png";
import { type Board, sizeOf } from "../life/board.ts";
import { shrink } from "../life/shrink.ts";
import { type Html, markup } from "./html.ts";

/** Black cells on white, with a pixel for each `scale` by `scale` square. */
export function boardImage(board: Board, description: string, scale = 1): Html {
  const shades = shrink(board, scale);
  const data = Uint8Array.from(shades.flatMap((row) => [...row]), (shade) => 255 - shade);
  const png = encodePng({ ...sizeOf(shades), data, channels: 1 }).toBase64();
  return markup`<img src="data:image/png;base64,${png}" alt="${description}">`;
}
