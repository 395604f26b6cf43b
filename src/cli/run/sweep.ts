// Simulates what a folder lacks of a plan, and assembles its tables, saying what it does.
import { asArgument } from "../../messages/commands.ts";
import { counted, withCommas } from "../../messages/wording.ts";
import { effortMeter } from "../../runner/effort.ts";
import { simulatePart } from "../../runner/simulate.ts";
import { assemble } from "../../store/assembling/assemble.ts";
import type { Assembled } from "../../store/assembling/staging.ts";
import { beginPart } from "../../store/opening/begin.ts";
import type { PendingPart } from "../../store/opening/pending_part.ts";
import type { RunRequest } from "../../store/opening/request.ts";
import type { Part } from "../../store/writing/part.ts";
import { commandLine } from "../invocation.ts";
import { formatDuration, note, warn } from "../terminal/output.ts";
import { Progress } from "../terminal/progress.ts";
import type { Session } from "./session.ts";

const SLOW_FINISH_MILLISECONDS = 2000;

/** Simulates what the folder lacks, and assembles the tables. Gives nothing for a shard, or if nothing was lacking. */
export async function sweep(request: RunRequest, session: Session): Promise<Assembled | undefined> {
  const { root, plan, shard } = request;
  const say = (line: string): unknown => session.isQuiet || note(line);
  const started = performance.now();
  using locks = new DisposableStack();
  const pending = await beginPart(request, locks);
  session.onBegun();
  const merge = (): string => commandLine("merge", asArgument(root));
  if (pending === "complete") return void say(`${root} is already complete.`);
  if (pending === "awaits merge") return void say(`All the shards of ${root} are done. To join them: ${merge()}`);
  pending.warnings.forEach(warn);
  const part = await simulateWithProgress(pending, session);
  const ifSlow = setTimeout(() => say("Every run is done. Writing the final files."), SLOW_FINISH_MILLISECONDS);
  locks.defer(() => clearTimeout(ifSlow));
  const assembled = shard ? undefined : await assemble(root, plan, [part], pending);
  if (session.isQuiet) return assembled;

  const runs = counted(part.checkpoint.runs, pending.kept ? "new run" : "run");
  const time = formatDuration((performance.now() - started) / 1000);
  note(`${shard ? pending.home : "The sweep"} is complete: ${runs}, after ${time}.`);
  if (shard) note(`When all ${shard.count} shards are done: ${merge()}`);
  return assembled;
}

/** The last step's libraries take as long to load as a small experiment takes to run, so they load while it does. */
export function preload(hasReport: boolean): void {
  // A failure is met again, and explained, where they are used.
  void Promise.allSettled([import("./closing.ts"), hasReport && import("../../report/report.ts")]);
}

export async function simulateWithProgress(
  pending: PendingPart,
  { pool, signal, isQuiet, hasReport }: Session,
): Promise<Part> {
  const { workload, kept, old } = pending;
  if (isQuiet) return await simulatePart(pending, pool, { signal, onStart: () => preload(hasReport) });
  // With `precision` there is no total: seeds that will never be run must not be counted.
  const total = workload.plan.stopping ? undefined : workload.count;
  if (kept) {
    kept.notes.forEach((line) => note(line));
    const simulated = total === undefined ? "what is still needed" : withCommas(workload.missing);
    const doing = old ? `Extending ${old.results.folder}` : `Pooling into ${pending.home}`;
    note(`${doing}: keeping ${counted(kept.runs, "run")}, and simulating ${simulated}.`);
  }
  if (pending.manifest.shard && total === undefined && workload.count === 0) {
    note("This shard has nothing to do: with precision each shard takes whole conditions, and none is left.");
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
