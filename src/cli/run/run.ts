// One `run`, from what was typed to the closing words. docs/architecture.md walks through it.
import { asArgument } from "../../config/user_files.ts";
import { DamageError, withAdvice } from "../../messages/problems.ts";
import { counted, inProse, withCommas } from "../../messages/wording.ts";
import { effortMeter } from "../../runner/effort.ts";
import { fillJournal } from "../../runner/fill_journal.ts";
import { type Claim, claimFolder } from "../../store/claim.ts";
import type { Checkpoint } from "../../store/journal.ts";
import { Locks } from "../../store/lock.ts";
import type { Manifest } from "../../store/manifest.ts";
import type { Job } from "../../store/refusals.ts";
import { commandLine } from "../invocation.ts";
import { Interrupted, interruptible } from "../terminal/interruption.ts";
import { formatDuration, note, warn } from "../terminal/output.ts";
import { Progress } from "../terminal/progress.ts";
import { readJob, type RunOptions } from "./job.ts";

const SLOW_FINISH_MILLISECONDS = 2000;

type Say = (line: string) => void;

/** Loaded late, so that the workers do not wait for the statistics' libraries. */
const closing = (): Promise<typeof import("./closing.ts")> => import("./closing.ts");

export async function run(configPath: string | undefined, options: RunOptions): Promise<void> {
  const job = await readJob(configPath, options);
  if (options.dryRun) return await (await import("./dry_run.ts")).dryRun(job);

  using locks = new Locks(warn);
  const say: Say = options.quiet ? () => {} : note;
  await interruptible(howToGoOn(job), async (signal) => {
    const claim = await claimFolder(job, locks);
    const started = performance.now();
    try {
      const checkpoint = await simulate(claim, job, options, signal, say);
      await finishTables(claim, checkpoint, job, say);
      if (claim.isComplete) say(`${job.root} is already complete.`);
      if (checkpoint) sayDone(claim, job, checkpoint, (performance.now() - started) / 1000, say);
    } catch (error) {
      throw withWayOut(error, claim, job);
    }
  });
  if (!job.shard) await (await closing()).printClosing(job.root, job.plan, options);
}

async function simulate(
  { missing, extension }: Claim,
  { root, shard, workers }: Job,
  { quiet, report }: RunOptions,
  signal: AbortSignal,
  say: Say,
): Promise<Checkpoint | undefined> {
  if (!missing) return undefined;
  const { folder, workload } = missing;
  if (extension?.repeated) warn(extension.repeated);
  // With `precision` there is no total: seeds that will never be run must not be counted.
  const total = workload.plan.stopping ? undefined : workload.count;
  if (extension) {
    const simulated = total === undefined ? "what is still needed" : withCommas(workload.total);
    say(`Extending ${root}: keeping ${counted(extension.kept, "run")}, and simulating ${simulated}.`);
  }
  if (shard && total === undefined && workload.count === 0) {
    warn("with precision, shards take whole conditions, and there is none left for this one");
  }

  using progress = quiet ? undefined : new Progress("runs");
  const effortOf = effortMeter(workload);
  const hasReport = report && !shard;
  return await fillJournal(folder, workload, {
    workers,
    signal,
    isMainBusy: hasReport,
    onStart: () => preload(hasReport),
    onResume: (runs) => say(`Resuming after ${withCommas(runs)}${total ? ` of ${withCommas(total)}` : ""} runs.`),
    onProgress: (runs, fraction) => progress?.update(runs, total, effortOf(fraction)),
  });
}

/** The last steps' libraries take as long to load as a small experiment takes to run, so they load while it does. */
function preload(hasReport: boolean): void {
  // A failure is met again, and explained, where they are used.
  void Promise.allSettled([closing(), hasReport && import("../../report/report.ts")]);
}

async function finishTables({ finish }: Claim, checkpoint: Checkpoint | undefined, job: Job, say: Say): Promise<void> {
  if (!finish) return;
  const ifSlow = setTimeout(() => say("Every run is done. Writing the final files."), SLOW_FINISH_MILLISECONDS);
  const { manifest, rows, mended = [] } = await finish(checkpoint).finally(() => clearTimeout(ifSlow));
  (await closing()).warnOfLongTables(manifest.config, rows);
  if (mended.length > 0) say(`Made ${inProse(mended)} again, without simulating.`);
  if (checkpoint && job.expected) compareChecksums(job.expected, manifest, say);
}

function compareChecksums(expected: Record<string, string>, { sha256 }: Manifest, say: Say): void {
  const differing = Object.keys(expected).filter((name) => sha256[name] !== expected[name]);
  if (differing.length > 0) warn(`the new tables do not match the manifest's checksums, in ${inProse(differing)}`);
  else say("The new tables match the manifest's checksums: they are the same, byte for byte.");
}

function sayDone(claim: Claim, { root, shard }: Job, checkpoint: Checkpoint, seconds: number, say: Say): void {
  const runs = counted(checkpoint.runs - (checkpoint.skipped ?? 0), claim.extension ? "new run" : "run");
  say(`${shard ? claim.missing!.folder : "The sweep"} is complete: ${runs}, after ${formatDuration(seconds)}.`);
  if (shard) say(`When all ${shard.count} shards are done: ${commandLine("merge", asArgument(root))}`);
}

function howToGoOn({ force }: Job): string {
  return `To go on, type the same command again${force ? ", without --force" : ""}.`;
}

function withWayOut(error: unknown, { missing, extension }: Claim, job: Job): unknown {
  if (error instanceof Interrupted) return error;
  if (!(error instanceof DamageError)) return withAdvice(error, `What was checkpointed is safe. ${howToGoOn(job)}`);
  const afresh = extension ? `delete ${missing!.folder} to simulate the new runs again` : "start afresh with --force";
  return withAdvice(error, `Restore that file, or ${afresh}.`);
}
