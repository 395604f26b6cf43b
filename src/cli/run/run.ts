import type { Plan } from "../../experiment/plan.ts";
import { WHOLE } from "../../experiment/shard.ts";
import { Workload } from "../../experiment/workload.ts";
import { DamageError, withAdvice } from "../../messages/problems.ts";
import { counted, withCommas } from "../../messages/wording.ts";
import { claimExtension } from "../../results/extend/claim_extension.ts";
import { type Extension, extensionOf } from "../../results/extend/extension.ts";
import { finishExtension } from "../../results/extend/finish_extension.ts";
import { finish, type Finished, finishSealed } from "../../results/finish/finish.ts";
import { SimulatedRuns } from "../../results/finish/simulated_runs.ts";
import { type Claim, claimShard, claimWhole, enter, type Request } from "../../results/folder/claim.ts";
import { Locks } from "../../results/folder/lock.ts";
import { isSealed } from "../../results/folder/manifest.ts";
import type { Checkpoint } from "../../results/journal.ts";
import { effortMeter } from "../../runner/effort.ts";
import { fillJournal } from "../../runner/fill_journal.ts";
import { asArgument, commandLine } from "../invocation.ts";
import { preloadReport } from "../report.ts";
import { Interrupted, interruptible } from "../terminal/interruption.ts";
import { formatDuration, note, warn } from "../terminal/output.ts";
import { Progress } from "../terminal/progress.ts";
import { printClosing, warnOfLongTables } from "./closing.ts";
import { type Job, readJob, type RunOptions } from "./request.ts";

const SLOW_FINISH_MILLISECONDS = 2000;

export async function run(configPath: string | undefined, options: RunOptions): Promise<void> {
  const job = readJob(configPath, options);
  if (options.dryRun) return await (await import("./dry_run.ts")).dryRun(job, options.extend);

  using locks = new Locks(warn);
  const goOn = `To go on, type the same command again${options.force ? ", without --force" : ""}.`;
  await interruptible(goOn, (signal) => new Sweep(job, options, signal).run(locks, goOn));
  if (!job.shard) await printClosing(job.root, job.plan, options);
}

/** The work of one `run`: claim the folder, simulate what is missing, and finish the tables. */
class Sweep {
  #extension?: Extension;

  constructor(readonly job: Job, readonly options: RunOptions, readonly signal: AbortSignal) {}

  async run(locks: Locks, goOn: string): Promise<void> {
    const claim = await this.#claim({ ...this.job, force: this.options.force ?? false, locks });
    try {
      await (isSealed(claim.manifest) ? this.#confirm(claim) : this.#complete(claim));
    } catch (error) {
      if (error instanceof Interrupted) throw error;
      const afresh = this.#extension
        ? `delete ${claim.folder} to simulate the new runs again`
        : "start afresh with --force";
      const isDamage = error instanceof DamageError;
      throw withAdvice(error, isDamage ? `Restore that file, or ${afresh}.` : `What was checkpointed is safe. ${goOn}`);
    }
  }

  async #claim(request: Request): Promise<Claim> {
    const { root, plan, shard, locks } = request;
    const contents = await enter(root, shard ? "shared" : "alone", locks);
    if (this.options.extend) {
      this.#extension = await extensionOf(root, contents, plan);
      if (this.#extension) return await claimExtension(request, this.#extension);
      // The extension is done, whatever shards the folder once had.
      if (shard && contents.manifest && isSealed(contents.manifest)) {
        return { folder: root, manifest: contents.manifest };
      }
    }
    return await (shard ? claimShard(request, shard, contents) : claimWhole(request, contents));
  }

  async #confirm({ folder, manifest }: Claim): Promise<void> {
    // A shard shares the folder with others, and leaves it as it is.
    if (!this.job.shard) await finishSealed(folder, manifest);
    if (manifest.complete) this.#say(`${folder} is already complete.`);
  }

  async #complete({ folder }: Claim): Promise<void> {
    const { root, plan, shard } = this.job;
    const started = performance.now();
    const workload = this.#extension?.workload ?? new Workload(plan);
    if (this.#extension) this.#announce(this.#extension);
    const checkpoint = await this.#simulate(folder, workload);
    if (!shard) {
      const sayFinishing = (): void => this.#say("Every run is done. Writing the final files.");
      const ifSlow = setTimeout(sayFinishing, SLOW_FINISH_MILLISECONDS);
      const { rows } = await this.#finish(plan, checkpoint).finally(() => clearTimeout(ifSlow));
      warnOfLongTables(plan, rows);
    }

    const took = formatDuration((performance.now() - started) / 1000);
    const runs = counted(checkpoint.runs, this.#extension ? "new run" : "run");
    this.#say(`${shard ? folder : "The sweep"} is complete: ${runs}, after ${took}.`);
    if (shard) this.#say(`When all ${shard.count} shards are done: ${commandLine("merge", asArgument(root))}`);
  }

  #announce({ root, kept, workload, repeated }: Extension): void {
    if (repeated) warn(repeated);
    this.#say(`Extending ${root}: keeping ${counted(kept, "run")}, and simulating ${withCommas(workload.count)}.`);
  }

  async #simulate(folder: string, workload: Workload): Promise<Checkpoint> {
    const { shard = WHOLE, workers } = this.job;
    using progress = this.options.quiet ? undefined : new Progress("runs", effortMeter(workload));
    let isFirst = true;
    const onProgress = (done: number, total: number): void => {
      if (isFirst && done > 0) this.#say(`Resuming after ${withCommas(done)} of ${withCommas(total)} runs.`);
      isFirst = false;
      progress?.update(done, total);
    };
    const meanwhile = this.options.report && !this.job.shard ? preloadReport : undefined;
    return await fillJournal(folder, workload, shard, { workers, signal: this.signal, meanwhile, onProgress });
  }

  #finish(plan: Plan, { files }: Checkpoint): Promise<Finished> {
    const { root } = this.job;
    if (this.#extension) return finishExtension(root, this.#extension.held, plan);
    return finish(root, plan, [new SimulatedRuns([root], plan.experiment)], { written: files });
  }

  #say(line: string): void {
    if (!this.options.quiet) note(line);
  }
}
