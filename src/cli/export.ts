import { wholeNumber } from "../config/values.ts";
import { EXPORTERS } from "../export/exporters.ts";
import { writeExports } from "../export/write_exports.ts";
import { InputError } from "../messages/problems.ts";
import { inProse, listed } from "../messages/wording.ts";
import { requireComplete } from "../store/folder.ts";
import { openResults } from "../store/reading/results.ts";
import { whileReading } from "../store/reading/while_reading.ts";
import type { Generation } from "./generations.ts";
import { programAnywhere } from "./invocation.ts";
import { note, print, warn } from "./terminal/output.ts";
import { StepProgress } from "./terminal/progress.ts";
import { writingFiles } from "./writing_files.ts";

const MAX_BOARDS = 10_000;

/** Beside these, each exporter's flag has its target. */
export interface ExportFlags extends Record<string, unknown> {
  top?: string;
  at?: Generation;
  where?: string[];
  force?: boolean;
}

export async function exportResults(folder: string, flags: ExportFlags): Promise<void> {
  const { where = [], at = 0, force = false } = flags;
  const chosen = Object.keys(EXPORTERS).filter((name) => flags[name] !== undefined);
  if (chosen.length === 0) {
    throw new InputError(`say what to export: ${inProse(Object.keys(EXPORTERS).map((name) => `--${name}`), "or")}`);
  }
  const ofBoards = ["where", "at", ...chosen.includes("finds") ? [] : ["top"]].find((name) =>
    flags[name] !== undefined
  );
  if (ofBoards && !chosen.includes("boards")) throw new InputError(`--${ofBoards} chooses boards: add --boards FOLDER`);
  const top = flags.top === undefined ? undefined : wholeNumber(1, MAX_BOARDS).parse(flags.top, "--top");
  const { exports, removed } = await whileReading([folder], async () => {
    using progress = new StepProgress();
    progress.update("files", 0);
    const results = await openResults(folder, requireComplete(folder));
    const options = { top, where, at, force, program: programAnywhere(), onProgress: progress.update };
    const exports = await Array.fromAsync(chosen, async (kind) => {
      const { default: exporter } = await EXPORTERS[kind].load();
      const target = String(flags[kind]);
      return { kind, target, ...await exporter(results, target, options) };
    });
    const removed = await writingFiles(force, progress.update, (writer) => writeExports(results, exports, writer));
    return { exports, removed };
  });
  if (removed.length > 0) note(listed("Removed these files of an earlier export", removed));
  for (const { warnings, summary } of exports) {
    warnings?.forEach(warn);
    print(`${summary}\n`);
  }
}
