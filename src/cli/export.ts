// The commands that write files outside a results folder: `export`, and `replay --gif`.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { wholeNumber } from "../config/values.ts";
import { engineFor } from "../engine/engine.ts";
import type { Export } from "../export/export.ts";
import { EXPORTERS } from "../export/exporters.ts";
import { encodeGif, framesOf } from "../export/gif.ts";
import { OutputWriter } from "../export/outputs.ts";
import { describeEnding } from "../life/outcomes.ts";
import type { Run } from "../life/run.ts";
import { InputError } from "../messages/problems.ts";
import { counted, inProse } from "../messages/wording.ts";
import { namesIn } from "../store/files.ts";
import { lockFolder, refuseNonFolder, requireComplete } from "../store/folder.ts";
import { recover, stagedFolderIn } from "../store/publish.ts";
import { openResults } from "../store/results.ts";
import { interruptible } from "./terminal/interruption.ts";
import { note, print, warn } from "./terminal/output.ts";
import { StepProgress } from "./terminal/progress.ts";

const DEFAULT_BOARDS = 10;
const MAX_BOARDS = 10_000;

/** Beside these, each exporter's flag has its target. */
export interface ExportFlags extends Record<string, unknown> {
  top?: string;
  at?: number | "end";
  where?: string[];
  force?: boolean;
}

export async function exportResults(folder: string, flags: ExportFlags): Promise<void> {
  const { where = [], at = 0, force = false } = flags;
  const chosen = Object.keys(EXPORTERS).filter((name) => flags[name] !== undefined);
  if (chosen.length === 0) {
    throw new InputError(`say what to export: ${inProse(Object.keys(EXPORTERS).map((name) => `--${name}`), "or")}`);
  }
  const ofBoards = ["top", "where", "at"].find((name) => flags[name] !== undefined);
  if (ofBoards && !chosen.includes("boards")) throw new InputError(`--${ofBoards} chooses boards: add --boards FOLDER`);
  const top = flags.top === undefined ? DEFAULT_BOARDS : wholeNumber(1, MAX_BOARDS).parse(flags.top, "--top");
  if (stagedFolderIn(folder)) {
    using _lock = await lockFolder(folder);
    await recover(folder);
  }
  const results = await openResults(folder, requireComplete(folder));

  const exports = await writingFiles(force, (writer) =>
    results.reading(async () => {
      const planned = await Array.fromAsync(chosen, async (name) => {
        const { default: exporter } = await EXPORTERS[name].load();
        return await exporter(results, String(flags[name]), { top, where, at, onProgress: writer.onProgress });
      });
      const stale = planned.flatMap((each, at) => staleFiles(String(flags[chosen[at]]), each));
      await writer.writeAll(planned.flatMap(({ outputs }) => outputs), stale, () => results.confirm());
      return planned;
    }));
  for (const { warnings, summary } of exports) {
    warnings?.forEach(warn);
    print(`${summary}\n`);
  }
}

/** The files of an earlier export of the same kind that this one would not replace. */
function staleFiles(folder: string, { outputs, isOfThisKind }: Export): string[] {
  if (!isOfThisKind) return [];
  refuseNonFolder(folder);
  const written = new Set(outputs.map(({ path }) => path));
  const files = namesIn(folder).map((name) => join(folder, name)).filter((path) => lstatSync(path).isFile());
  return files.filter((path) => !written.has(path) && isOfThisKind(path));
}

/** A GIF counts in hundredths of a second, and browsers slow down any frame shorter than two. */
const FPS = wholeNumber(1, 50);

export async function animate(run: Run, target: string, { fps = "20", force = false }): Promise<void> {
  const speed = FPS.parse(fps, "--fps");
  const { ending, frames } = await writingFiles(force, async (writer) => {
    writer.refuseIfTaken(target);
    const ending = engineFor(run.condition).simulate(run);
    const frames = framesOf(ending);
    const write = async (path: string): Promise<void> =>
      Deno.writeFile(path, await encodeGif(run, frames, speed, writer.onProgress));
    await writer.writeAll([{ path: target, write }]);
    return { ending, frames };
  });
  note(describeEnding(ending));
  const skips = frames[1] > 1 ? `, one for every ${frames[1]} generations` : "";
  print(`${target}: ${counted(frames.length, "frame")}${skips}\n`);
}

/** Runs an export with its progress shown. After a failure or a signal, nothing of it is left. */
async function writingFiles<T>(force: boolean, work: (writer: OutputWriter) => Promise<T>): Promise<T> {
  using progress = new StepProgress();
  let stop: AbortSignal | undefined;
  using writer = new OutputWriter(force, (items, done, total) => {
    stop?.throwIfAborted();
    progress.update(items, done, total);
  });
  return await interruptible("No half-written file is left.", (signal) => {
    stop = signal;
    return work(writer);
  });
}
