import { basename, dirname, join, parse } from "node:path";
import { type Config, readConfigFile } from "../experiment/config/read.ts";
import { Plan } from "../experiment/plan.ts";
import { MAX_SHARDS, type Shard, WHOLE } from "../experiment/shard.ts";
import { wholeNumber } from "../experiment/values.ts";
import { counted } from "../messages/wording.ts";
import { DamageError, InputError, messageOf, quoted, WorkError } from "../messages/errors.ts";
import { type Claim, claimShard, claimWhole } from "../results/claim.ts";
import { MANIFEST } from "../results/files.ts";
import { finish, publish } from "../results/finish.ts";
import { orDamage } from "../results/folder.ts";
import { Locks } from "../results/lock.ts";
import { isSealed, readManifest } from "../results/manifest.ts";
import { MAX_WORKERS } from "../runner/pool.ts";
import { sweep } from "../runner/run_share.ts";
import { printClosing, warnOfLongTables } from "./closing.ts";
import { Interrupted, interruptible } from "./interruption.ts";
import { commandLine } from "./invocation.ts";
import { formatDuration, note, warn } from "./output.ts";
import { startProgress } from "./progress.ts";

export interface RunOptions {
  out?: string;
  workers?: string;
  dryRun?: boolean;
  force?: boolean;
  shard?: string;
  report: boolean;
  quiet?: boolean;
}

export async function run(configPath: string, options: RunOptions): Promise<void> {
  const workers = options.workers === undefined
    ? cores()
    : wholeNumber(1, MAX_WORKERS).parse(options.workers, "--workers");
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  if (options.out === "") throw new InputError("--out is empty: name a folder");
  const { experiment, warnings } = await readExperiment(configPath);
  warnings.forEach(warn);
  const plan = new Plan(experiment);
  const out = options.out ?? join("results", parse(configPath).name);
  if (options.dryRun) return (await import("./dry_run.ts")).dryRun(plan, out, workers, shard);

  const { force = false, quiet = false } = options;
  const locks = new Locks(warn);
  const goOn = `To go on, type the same command again${force ? ", without --force" : ""}.`;
  const { folder } = await interruptible(goOn, async (signal) => {
    const claim = await (shard ? claimShard(out, plan, shard, force, locks) : claimWhole(out, plan, force, locks));
    await complete(claim, plan, workers, quiet, signal).catch((error) => {
      if (error instanceof Interrupted) throw error;
      const advice = error instanceof DamageError
        ? "Restore that file, or start afresh with --force."
        : `What was checkpointed is safe. ${goOn}`;
      throw new WorkError(`${messageOf(error)}\n${advice}`);
    });
    return claim;
  });

  if (!shard) await printClosing(folder, plan, options);
  else if (folder !== out && !quiet) note(`When all ${shard.count} shards are done: ${commandLine("merge", out)}`);
}

async function complete(claim: Claim, plan: Plan, workers: number, quiet: boolean, signal: AbortSignal): Promise<void> {
  const { folder, manifest } = claim;
  const { shard } = manifest;
  const started = performance.now();
  if (isSealed(manifest)) {
    if (manifest.complete && !quiet) note(`${folder} is already complete.`);
    return await publish(folder, manifest);
  }

  let checkpoint;
  {
    using progress = quiet ? undefined : await startProgress();
    checkpoint = await sweep(folder, plan, shard ?? WHOLE, { workers, signal, onProgress: progress?.update });
  }
  if (!shard) {
    const ifSlow = setTimeout(() => quiet || note("Every run is done. Writing the final files."), 2000);
    warnOfLongTables(await finish(folder, plan, checkpoint.files, [folder]).finally(() => clearTimeout(ifSlow)));
  }
  const took = formatDuration((performance.now() - started) / 1000);
  if (!quiet) note(`${shard ? folder : "The sweep"} is complete: ${counted(checkpoint.runs, "run")}, after ${took}.`);
}

/** A manifest serves as a config, so that results can be reproduced from themselves alone. */
async function readExperiment(path: string): Promise<Config> {
  const manifest = basename(path) === MANIFEST ? await orDamage(readManifest(dirname(path))) : undefined;
  return manifest && "config" in manifest ? { experiment: manifest.config, warnings: [] } : readConfigFile(path);
}

/** Inside a Slurm job, the machine's count of cores overstates what we may use. */
function cores(): number {
  const allocated = parseInt(Deno.env.get("SLURM_CPUS_ON_NODE") ?? "");
  return Math.min(allocated > 0 ? allocated : navigator.hardwareConcurrency, MAX_WORKERS);
}

function parseShard(text: string): Shard {
  const parts = text.split("/");
  if (parts.length !== 2) throw new InputError(`--shard must be I/N, such as 1/4, got ${quoted(text)}`);
  const count = wholeNumber(1, MAX_SHARDS).parse(parts[1], "the N of --shard I/N");
  return { index: wholeNumber(1, count).parse(parts[0], "the I of --shard I/N"), count };
}
