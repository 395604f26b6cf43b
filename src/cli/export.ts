import { wholeNumber } from "../experiment/values.ts";
import { EXPORTERS } from "../export/exporter.ts";
import { Source } from "../export/source.ts";
import { InputError } from "../messages/errors.ts";
import { inProse } from "../messages/wording.ts";
import { inspect, requireComplete } from "../results/folder/inspect.ts";
import { print, warn } from "./terminal/output.ts";
import { writingFiles } from "./writing_files.ts";

const DEFAULT_BOARDS = 10;
const MOST_BOARDS = 10_000;

/** Beside these, each exporter's flag has its target. */
export interface ExportFlags extends Record<string, unknown> {
  top?: string;
  force?: boolean;
}

export async function exportResults(folder: string, flags: ExportFlags): Promise<void> {
  const chosen = Object.keys(EXPORTERS).filter((name) => flags[name] !== undefined);
  if (chosen.length === 0) {
    throw new InputError(`say what to export: ${inProse(Object.keys(EXPORTERS).map((name) => `--${name}`), "or")}`);
  }
  if (flags.top !== undefined && !chosen.includes("boards")) throw new InputError("--top counts boards: add --boards");
  const top = flags.top === undefined ? DEFAULT_BOARDS : wholeNumber(1, MOST_BOARDS).parse(flags.top, "--top");
  const manifest = requireComplete(folder, await inspect(folder));

  const exports = await writingFiles(flags.force ?? false, async (writer) => {
    const source = await Source.open(folder, manifest, writer.onProgress);
    const planned = await Array.fromAsync(chosen, async (name) => {
      const { default: exporter } = await EXPORTERS[name].load();
      return await exporter(source, String(flags[name]), { top });
    });
    await writer.writeAll(planned.flatMap(({ outputs }) => outputs));
    return planned;
  });
  for (const { summary, warnings = [] } of exports) {
    warnings.forEach(warn);
    print(`${summary}\n`);
  }
}
