import { wholeNumber } from "../../config/values.ts";
import { simulateInPlace } from "../../engine/engine.ts";
import { refuseIfTaken } from "../../export/allowed_paths.ts";
import { encodeGif, framesOf } from "../../export/gif.ts";
import { describeEnding } from "../../life/outcomes.ts";
import type { Run } from "../../life/run.ts";
import { counted } from "../../messages/wording.ts";
import { note, print } from "../terminal/output.ts";
import { writingFiles } from "../writing_files.ts";

/** A GIF counts in hundredths of a second, and browsers slow down any frame shorter than two. */
const FPS = wholeNumber(1, 50);

export async function animate(run: Run, target: string, { fps = "20", force = false }): Promise<void> {
  const speed = FPS.parse(fps, "--fps");
  const { ending, frames } = await writingFiles(force, async (writer) => {
    refuseIfTaken(target, force);
    const ending = simulateInPlace(run);
    const frames = framesOf(ending);
    const write = async (path: string): Promise<void> =>
      Deno.writeFile(path, await encodeGif(run, frames, speed, writer.onProgress));
    await writer.moveIn(await writer.stage([{ path: target, write }]));
    return { ending, frames };
  });
  note(describeEnding(ending, run.condition));
  const skips = frames[1] > 1 ? `, one for every ${frames[1]} generations` : "";
  print(`${target}: ${counted(frames.length, "frame")}${skips}\n`);
}
