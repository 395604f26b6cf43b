// One `run`, from what was typed to the closing words. docs/architecture.md walks through it.
import { join } from "node:path";
import { sum } from "../../life/arithmetic.ts";
import { asArgument, DamageError, withAdvice, WorkError } from "../../messages/problems.ts";
import { counted, inProse, withCommas } from "../../messages/wording.ts";
import { effortMeter } from "../../runner/effort.ts";
import { Pool } from "../../runner/pool.ts";
import { simulatePart } from "../../runner/simulate.ts";
import { assemble, type Assembled } from "../../store/assemble.ts";
import { beginPart, type PendingPart } from "../../store/begin.ts";
import type { Part } from "../../store/checkpoint.ts";
import { exists } from "../../store/files.ts";
import { lockFolder, requireComplete } from "../../store/folder.ts";
import { isUpToDate, type Manifest, storedFiles } from "../../store/manifest.ts";
import { EXTENSION } from "../../store/names.ts";
import type { RunRequest } from "../../store/request.ts";
import { commandLine } from "../invocation.ts";
import { Interrupted, interruptible } from "../terminal/interruption.ts";
import { formatDuration, note } from "../terminal/output.ts";
import { Progress } from "../terminal/progress.ts";
import { readRunCommand, type RunCommand, type RunOptions } from "./command.ts";
import type { Session } from "./session.ts";
import { runForTime } from "./timed.ts";

const SLOW_FINISH_MILLISECONDS = 2000;

export async function run(configPath: string | undefined, options: RunOptions): Promise<void> {
  const command = readRunCommand(configPath, options);
  if (options.dryRun) await (await import("./dry_run.ts")).dryRun(command);
  else await runToTheEnd(command, options);
}

export async function runToTheEnd(
  { request, workers, timeLimit, expected }: RunCommand,
  options: RunOptions,
): Promise<void> {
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
    return await (timeLimit ? runForTime(request, timeLimit, session) : runRequest(request, session)).catch((error) => {
      throw withWayOut(error, request, advice());
    });
  });
  if (request.shard) return;
  if (expected) compareChecksums(expected, requireComplete(request.root), isQuiet);
  await (await import("./closing.ts")).printClosing(request.root, assembled, options);
}

/** Simulates what the folder lacks, and assembles the tables. Gives nothing for a shard, or if nothing was lacking. */
async function runRequest(request: RunRequest, session: Session): Promise<Assembled | undefined> {
  const { root, plan, shard } = request;
  const say = (line: string): unknown => session.isQuiet || note(line);
  const started = performance.now();
  using locks = new DisposableStack();
  const pending = await beginPart(request, locks);
  session.onBegun();
  if (!pending) return void say(`${root} is already complete.`);
  const parts = await simulateWithProgress(pending, session);
  const ifSlow = setTimeout(() => say("Every run is done. Writing the final files."), SLOW_FINISH_MILLISECONDS);
  locks.defer(() => clearTimeout(ifSlow));
  const assembled = shard ? undefined : await assemble(root, plan, [parts], pending.extension);
  if (session.isQuiet) return assembled;

  const runs = counted(sum(parts.map(({ checkpoint }) => checkpoint.runs)), pending.extension ? "new run" : "run");
  const time = formatDuration((performance.now() - started) / 1000);
  note(`${shard ? pending.home : "The sweep"} is complete: ${runs}, after ${time}.`);
  if (shard) note(`When all ${shard.count} shards are done: ${commandLine("merge", asArgument(root))}`);
  return assembled;
}

/** The last step's libraries take as long to load as a small experiment takes to run, so they load while it does. */
function preload(hasReport: boolean): void {
  // A failure is met again, and explained, where they are used.
  void Promise.allSettled([import("./closing.ts"), hasReport && import("../../report/report.ts")]);
}

async function simulateWithProgress(
  pending: PendingPart,
  { pool, signal, isQuiet, hasReport }: Session,
): Promise<Part[]> {
  const { workload, extension } = pending;
  if (isQuiet) return await simulatePart(pending, pool, { signal, onStart: () => preload(hasReport) });
  // With `precision` there is no total: seeds that will never be run must not be counted.
  const total = workload.plan.stopping ? undefined : workload.count;
  if (extension?.repeated) note(extension.repeated);
  if (extension) {
    const simulated = total === undefined ? "what is still needed" : withCommas(workload.total);
    note(`Extending ${extension.old.folder}: keeping ${counted(extension.kept, "run")}, and simulating ${simulated}.`);
  }
  if (pending.manifest.shard && total === undefined && workload.count === 0) {
    note("With precision, shards take whole conditions, and there is none left for this one.");
  }
  using progress = new Progress("runs");
  const effortOf = effortMeter(workload);
  return await simulatePart(pending, pool, {
    signal,
    onStart(runs): void {
      preload(hasReport);
      if (runs > 0) note(`Resuming after ${withCommas(runs)}${total ? ` of ${withCommas(total)}` : ""} runs.`);
    },
    onProgress: (runs, fraction) => progress.update(runs, total, effortOf(fraction)),
  });
}

/** `expected` is the manifest that served as the config. */
function compareChecksums(expected: Manifest, made: Manifest, isQuiet: boolean): void {
  if (!isUpToDate(expected) || !isUpToDate(made)) {
    return note("The checksums are not compared, because the tables of an older format have other bytes by design.");
  }
  const differing = storedFiles(expected).filter((name) => made.sha256[name] !== expected.sha256[name]);
  if (differing.length > 0) {
    throw new WorkError(`the new tables do not match the manifest's checksums, in ${inProse(differing)}`);
  }
  if (!isQuiet) note("The new tables match the manifest's checksums: they are the same, byte for byte.");
}

/** Until the old results are gone and the new manifest is there, only --force can go on. Afterwards it would lose work. */
function howToGoOn({ force }: RunRequest, hasBegun: boolean): string {
  return `To go on, type the same command again${force && hasBegun ? ", without --force" : ""}.`;
}

function withWayOut(error: unknown, request: RunRequest, howToGoOn: string): unknown {
  if (error instanceof Interrupted) return error;
  if (!(error instanceof DamageError)) return withAdvice(error, `What was checkpointed is safe. ${howToGoOn}`);
  const extension = join(request.root, EXTENSION);
  const afresh = exists(extension) ? `delete ${extension} to simulate the new runs again` : "start afresh with --force";
  return withAdvice(error, `Restore that file, or ${afresh}.`);
}
