// One `run`, from what was typed to the closing words. docs/architecture.md walks through it.
import { join } from "node:path";
import { DamageError, withAdvice } from "../../messages/problems.ts";
import { Pool } from "../../runner/pool.ts";
import { showEarlyWorker } from "../../runner/threads.ts";
import { exists } from "../../store/files.ts";
import { lockFolder } from "../../store/folder.ts";
import { EXTENSION } from "../../store/names.ts";
import { convertUnfinished } from "../../store/older/convert.ts";
import type { RunRequest } from "../../store/opening/request.ts";
import { Interrupted, interruptible } from "../terminal/interruption.ts";
import { warn } from "../terminal/output.ts";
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
  if (expected) (await import("./reproduction.ts")).compareChecksums(expected, request.root, isQuiet);
  await (await import("./closing.ts")).printClosing(request.root, assembled, options);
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
