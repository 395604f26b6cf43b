import { wholeNumber } from "../../config/values.ts";
import { simulateInPlace } from "../../engine/engine.ts";
import { refuseIfTaken } from "../../export/allowed_paths.ts";
import { encodeGif, framesOf } from "../../export/gif.ts";
import { describeEnding, type Ending } from "../../life/outcomes.ts";
import type { Run } from "../../life/run.ts";
import { counted } from "../../messages/wording.ts";
import { note, print } from "../terminal/output.ts";
import { StepProgress } from "../terminal/progress.ts";
import { writingFiles } from "../writing_files.ts";

/** A GIF counts in hundredths of a second, and browsers slow down any frame shorter than two. */
const FPS = wholeNumber(1, 50);

async function writeAnimation(
  run: Run,
  target: string,
  fps: number,
  force: boolean,
): Promise<{ ending: Ending; frames: number[] }> {
  using progress = new StepProgress();
  progress.update("run simulated", 0, 1);
  const ending = simulateInPlace(run);
  const frames = framesOf(ending);
  const bytes = encodeGif(run, frames, fps, progress.update);
  const output = { path: target, write: (path: string): Promise<void> => Deno.writeFile(path, bytes) };
  await writingFiles(force, progress.update, async (writer) => writer.moveIn(await writer.stage([output])));
  return { ending, frames };
}

export async function animate(run: Run, target: string, { fps = "20", force = false }): Promise<void> {
  const speed = FPS.parse(fps, "--fps");
  refuseIfTaken(target, force);
  const { ending, frames } = await writeAnimation(run, target, speed, force);
  note(describeEnding(ending, run.condition));
  const skips = frames[1] > 1 ? `, one for every ${frames[1]} generations` : "";
  print(`${target}: ${counted(frames.length, "frame")}${skips}\n`);
}
