import { join } from "node:path";
import { MAX_RUNS } from "../config/limits.ts";
import { wholeNumber } from "../config/values.ts";
import { asArgument } from "../messages/commands.ts";
import { WorkError } from "../messages/problems.ts";
import { counted, withCommas } from "../messages/wording.ts";
import { exists } from "../store/files.ts";
import { inspect, requireResults, whyUnfinished } from "../store/folder.ts";
import { type Manifest, storedFiles } from "../store/manifest.ts";
import { MANIFEST } from "../store/names.ts";
import { openResults } from "../store/reading/results.ts";
import type { Coverage } from "../store/reading/run_checker.ts";
import { verifyRuns } from "../store/reading/verify.ts";
import { whileReading } from "../store/reading/while_reading.ts";
import { NOTABLE_RUNS, RUNS } from "../tables/runs.ts";
import { commandLine } from "./invocation.ts";
import { print } from "./terminal/output.ts";
import { StepProgress } from "./terminal/progress.ts";

export async function verify(folder: string, flags: { runs?: string }): Promise<void> {
  const wanted = flags.runs === undefined ? undefined : wholeNumber(1, MAX_RUNS).parse(flags.runs, "--runs");
  await whileReading([folder], () => check(folder, wanted));
}

async function check(folder: string, wanted?: number): Promise<void> {
  // Tables without a readable manifest are a failed check here, not a wrong argument.
  const contents = inspect(folder);
  if (!contents.manifest && [RUNS, NOTABLE_RUNS].some(({ file }) => exists(join(folder, file)))) {
    throw new WorkError(`${join(folder, MANIFEST)} is ${exists(join(folder, MANIFEST)) ? "damaged" : "missing"}`);
  }
  const unfinished = whyUnfinished(folder, contents);
  if (unfinished) throw new WorkError(unfinished);

  const manifest = requireResults(folder, contents);
  const coverage = await checkWithProgress(folder, manifest, wanted);
  print(`Checksums match: ${storedFiles(manifest).join(", ")}.\n`);
  if (manifest.config.keep === "notable") {
    print(`Only the runs in ${NOTABLE_RUNS.file} have rows of their own, so only those can be checked.\n`);
  }
  for (const line of describeCoverage(coverage, manifest)) if (line) print(`${line}\n`);
  if (coverage.partial.length + coverage.objectsByFastEngine === 0) return;
  const command = commandLine("verify", asArgument(folder), "--runs", "1");
  print(`To check one whole run with the reference engine, however long that takes: ${command}\n`);
}

async function checkWithProgress(folder: string, manifest: Manifest, wanted?: number): Promise<Coverage> {
  using progress = new StepProgress();
  progress.update("runs checked", 0, wanted);
  const results = await openResults(folder, manifest);
  const coverage = verifyRuns(results, wanted, (done, total) => progress.update("runs checked", done, total));
  results.confirm();
  return coverage;
}

function describeCoverage(coverage: Coverage, { config }: Manifest): (string | false)[] {
  const { runsWithRows, whole, partial, objectsByFastEngine } = coverage;
  const all = counted(runsWithRows, config.keep === "all" ? "run" : "notable run");
  const fewest = counted(Math.min(...partial), "generation");
  const byReference = whole - objectsByFastEngine;
  return [
    whole > 0 &&
    `The reference engine simulated ${withCommas(whole)} of ${all} from start to end, and agrees.`,
    partial.length > 0 &&
    `The reference engine agrees on the first ${fewest} or more of ${counted(partial.length, "run")}. ` +
      `They are too large for a quick check of their endings${config.objects ? " and objects" : ""}.`,
    config.objects && byReference > 0 &&
    `The reference engine counted the objects of ${counted(byReference, "run")}, and agrees.`,
    objectsByFastEngine > 0 &&
    `The objects of ${counted(objectsByFastEngine, "run")} were too costly for the reference engine. ` +
      "The fast engine counted them again and agrees, which is a weaker check.",
  ];
}
