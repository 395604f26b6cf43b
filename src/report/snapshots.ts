// Pictures of one board, all of about the same size.
import { Camera, centredOn, describeEscaped } from "../engine/camera.ts";
import { type Evolution, shadesIn } from "../engine/evolution.ts";
import { formatSize } from "../life/board.ts";
import { isBounded } from "../life/boundaries.ts";
import type { Condition } from "../life/run.ts";
import type { Box } from "../life/segments.ts";
import { counted, withCommas } from "../messages/wording.ts";
import { type Html, imageOf, markup } from "./page.ts";

const PIXELS = 256;
const CLOSE_UP_CELLS = 64;

/** On the plane it frames a square that fills the picture. */
export function snapshotCamera(condition: Condition): Camera {
  return new Camera(condition, (action) => {
    const needed = Math.max(action.width, action.height);
    const side = needed > PIXELS ? PIXELS * Math.ceil(needed / PIXELS) : 2 ** Math.ceil(Math.log2(needed));
    return centredOn(action, { width: side, height: side });
  });
}

/** On the plane, a view too wide for its objects to be recognised comes with a close-up. */
export function snapshots(evolution: Evolution, camera: Camera): Html[] {
  const shot = camera.aim(evolution);
  const title = `Generation ${withCommas(evolution.generation)}: ${counted(evolution.population, "live cell")}`;
  if (isBounded(camera.condition)) return [picture(evolution, shot.window, title)];
  const gone = shot.escaped > 0 ? `. ${describeEscaped(shot)}.` : "";
  const whole = picture(evolution, shot.window, `${title}, in a view of ${formatSize(shot.window)}`, gone);
  const closeUp = shot.window.width > 2 * CLOSE_UP_CELLS && fullestSquare(evolution, shot.window);
  return closeUp
    ? [whole, picture(evolution, closeUp, `A close-up of ${formatSize(closeUp)} of those cells`)]
    : [whole];
}

function picture(evolution: Evolution, window: Box, title: string, more = ""): Html {
  const scale = Math.ceil(Math.max(window.width, window.height) / PIXELS);
  const image = imageOf(shadesIn(evolution, window, scale), `The cells at generation ${evolution.generation}`, PIXELS);
  const ofScale = scale > 1 && `, ${scale}x${scale} cells to a pixel`;
  return markup`<figure>${image}<figcaption>${title}${ofScale}${more}</figcaption></figure>`;
}

/** The square of a window that has the most live cells, if it has any. */
function fullestSquare(evolution: Evolution, window: Box): Box | undefined {
  const across = Math.ceil(window.width / CLOSE_UP_CELLS);
  const counts = new Map<number, number>();
  evolution.visitCells(window, (row, col) => {
    const square = Math.floor((row - window.row) / CLOSE_UP_CELLS) * across +
      Math.floor((col - window.col) / CLOSE_UP_CELLS);
    counts.set(square, (counts.get(square) ?? 0) + 1);
  });
  if (counts.size === 0) return undefined;
  const [fullest] = counts.entries().reduce((most, each) => each[1] > most[1] ? each : most);
  return {
    row: window.row + CLOSE_UP_CELLS * Math.floor(fullest / across),
    col: window.col + CLOSE_UP_CELLS * (fullest % across),
    width: CLOSE_UP_CELLS,
    height: CLOSE_UP_CELLS,
  };
}
