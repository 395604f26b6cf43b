// One `run`, from what was typed to the closing words. docs/architecture.md walks through it.
import { join } from "node:path";
import { DamageError, withAdvice, WorkError } from "../../messages/problems.ts";
import { inProse } from "../../messages/wording.ts";
import { Pool } from "../../runner/pool.ts";
import { showEarlyWorker } from "../../runner/threads.ts";
import { exists } from "../../store/files.ts";
import { lockFolder, requireComplete } from "../../store/folder.ts";
import { type Manifest, storedFiles } from "../../store/manifest.ts";
import { EXTENSION } from "../../store/names.ts";
import { convertUnfinished } from "../../store/older/convert.ts";
import type { RunRequest } from "../../store/opening/request.ts";
import { Results } from "../../store/reading/results.ts";
import { Interrupted, interruptible } from "../terminal/interruption.ts";
import { note, warn } from "../terminal/output.ts";
import { readRunCommand, type RunCommand, type RunOptions } from "./command.ts";
import { runHunt } from "./hunt.ts";
import { sweep } from "./sweep.ts";

export async function run(configPath: string | undefined, options: RunOptions): Promise<void> {
  const command = readRunCommand(configPath, options);
  if (options.dryRun) await (await import("./dry_run.ts")).dryRun(command);
  else await runToTheEnd(command, options);
}

export async function runToTheEnd(
  { request, workers, timeLimit, expected }: RunCommand,
  options: RunOptions,
): Promise<void> {
  showEarlyWorker({ run: request.plan.run(1) });
  using _lock = await lockFolder(request.root, request.shard ? "shared" : "alone");
  const isQuiet = options.quiet ?? false;
  let hasBegun = false;
  const advice = (): string => howToGoOn(request, hasBegun);
  const assembled = await interruptible(advice, async (signal) => {
    using pool = new Pool(workers);
    const session = {
      pool,
      signal,
      isQuiet,
      hasReport: options.report && !request.shard,
      onBegun: () => hasBegun = true,
    };
    try {
      await convertUnfinished(request.root, { shard: request.shard, force: request.force, signal, warn });
      return await (timeLimit ? runHunt(request, timeLimit, session) : sweep(request, session));
    } catch (error) {
      throw withWayOut(error, request, advice());
    }
  });
  if (request.shard) return;
  if (expected) compareChecksums(expected, new Results(request.root, requireComplete(request.root)), isQuiet);
  await (await import("./closing.ts")).printClosing(request.root, assembled, options);
}

/** `expected` is the manifest that served as the config. */
function compareChecksums(expected: Manifest, made: Results, isQuiet: boolean): void {
  const unequal = storedFiles(expected).filter((name) => made.manifest.sha256[name] !== expected.sha256[name]);
  const reasons = made.view.whyDifferent(expected, unequal);
  const differing = unequal.filter((name) => !reasons.has(name));
  if (differing.length > 0) {
    throw new WorkError(`the new tables do not match the manifest's checksums, in ${inProse(differing)}`);
  }
  for (const [why, files] of Map.groupBy(unequal, (name) => reasons.get(name))) {
    note(`As expected, the checksums differ for ${inProse(files)}, because ${why}.`);
  }
  if (unequal.length === 0 && !isQuiet) note("The new tables match the manifest's checksums, byte for byte.");
  if (unequal.length > 0 && unequal.length < storedFiles(expected).length) note("The other checksums match.");
}

/** Until the old results are gone and the new manifest is there, only --force can go on. Afterwards it would lose work. */
function howToGoOn({ force }: RunRequest, hasBegun: boolean): string {
  return `To go on, type the same command again${force && hasBegun ? ", without --force" : ""}.`;
}

function withWayOut(error: unknown, request: RunRequest, howToGoOn: string): unknown {
  if (error instanceof Interrupted) return error;
  if (!(error instanceof DamageError)) {
    return withAdvice(error, `The runs up to the last checkpoint are safe. ${howToGoOn}`);
  }
  const extension = join(request.root, EXTENSION);
  // `merge` has no --force.
  const ofRoot = request.pooled ? `delete ${request.root} to pool them afresh` : "start afresh with --force";
  const afresh = exists(extension) ? `delete ${extension} to simulate the new runs again` : ofRoot;
  return withAdvice(error, `Restore that file, or ${afresh}.`);
}
