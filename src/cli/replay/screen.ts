// Draws a board for a terminal, two cells to a character.
import { type Board, sizeOf } from "../../life/board.ts";
import { shrink } from "../../life/shrink.ts";

const HALF_BLOCKS = [" ", "▀", "▄", "█"];
/** The 256-colour palette ends with 24 greys, from black to white. */
const FIRST_GREY = 232;
const GREYS = 24;

/** The lines of a board that fits `columns` by `rows` characters, and the cells to a side of each dot. */
export function drawBoard(board: Board, columns: number, rows: number): { lines: string[]; scale: number } {
  const { width, height } = sizeOf(board);
  const scale = Math.ceil(Math.max(1, width / columns, height / (2 * rows)));
  // Scaled down, on-or-off dots would make a large board one solid block, so those are shaded.
  const dots = scale === 1 ? board : shrink(board, scale);
  const grey = (shade: number): number => FIRST_GREY + Math.ceil(Math.min(1, shade / 160) * (GREYS - 1));
  const character = (top: number, bottom: number): string =>
    scale === 1 ? HALF_BLOCKS[top + 2 * bottom] : `\x1b[38;5;${grey(top)};48;5;${grey(bottom)}m▀`;

  const lines: string[] = [];
  for (let row = 0; row < dots.length; row += 2) {
    const characters = Array.from(dots[row], (top, col) => character(top, dots[row + 1]?.[col] ?? 0));
    lines.push(characters.join("") + (scale === 1 ? "" : "\x1b[0m"));
  }
  return { lines, scale };
}
