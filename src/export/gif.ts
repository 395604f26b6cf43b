// One run as an animation.
// @ts-types="./gifenc.d.ts"
import gifenc from "gifenc";
import { evolutionAt } from "../engine/engine.ts";
import type { Ending } from "../life/outcomes.ts";
import type { Run } from "../life/run.ts";
import type { OnProgress } from "./export.ts";
import { FramePainter, PALETTE } from "./frame_painter.ts";

const MAX_FRAMES = 1000;
const LAST_FRAME_MILLISECONDS = 2000;
/** The periods of the common oscillators are made of these. */
const COMMON_FACTORS = [2, 3, 5, 7];

/** The generations to show. Where some are skipped, the step shares no factor with a period, so oscillators blink. */
export function framesOf({ generations, period = 1 }: Ending): number[] {
  const freezes = (step: number): boolean =>
    COMMON_FACTORS.some((factor) => step % factor === 0) || period > 1 && step % period === 0;
  let step = Math.max(1, Math.ceil(generations / (MAX_FRAMES - 1)));
  while (freezes(step)) step++;
  return Array.from({ length: Math.ceil(generations / step) + 1 }, (_, frame) => Math.min(frame * step, generations));
}

export function encodeGif(run: Run, frames: number[], fps: number, onProgress: OnProgress): Uint8Array {
  const evolution = evolutionAt(run, 0);
  const painter = new FramePainter(run.condition, frames.at(-1)!);
  const gif = gifenc.GIFEncoder();
  // A GIF counts in hundredths of a second, so the delays vary to keep their mean right.
  const startOf = (frame: number): number => 10 * Math.round(100 * frame / fps);
  for (const [index, generation] of frames.entries()) {
    onProgress("frames", index, frames.length);
    evolution.step(generation - evolution.generation);
    const pause = index === frames.length - 1 ? LAST_FRAME_MILLISECONDS : 0;
    const options = { palette: index === 0 ? PALETTE : undefined, delay: startOf(index + 1) - startOf(index) + pause };
    gif.writeFrame(painter.paint(evolution), painter.width, painter.height, options);
  }
  gif.finish();
  return gif.bytesView();
}
