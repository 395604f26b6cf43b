// Makes one part of today's from those of an earlier release. Runs that still fit are copied. The others are simulated,
// here if copied runs follow them or the shard has to stay finished, and otherwise by whoever resumes the part.
import { setImmediate } from "node:timers/promises";
import { simulateInPlace } from "../../engine/engine.ts";
import { sum } from "../../life/arithmetic.ts";
import { counted } from "../../messages/wording.ts";
import { Plan } from "../../plan/plan.ts";
import type { Shard } from "../../plan/shards.ts";
import { Workload } from "../../plan/workload.ts";
import type { RunTable } from "../../tables/columns.ts";
import { columnsOf, runTablesOf } from "../../tables/layout.ts";
import { Recorder } from "../../tables/recorder.ts";
import { runsIn, type Tally } from "../../tables/tally.ts";
import { newManifest } from "../manifest.ts";
import { type Kept, lackingColumn } from "../opening/kept.ts";
import { RunRows } from "../reading/run_rows.ts";
import {
  checkPart,
  describeDiscarded,
  fileOfPart,
  type FoundPart,
  isSameWorkload,
  talliesIn,
} from "../writing/part.ts";
import { PartWriter } from "../writing/part_writer.ts";
import { areStale, isFormat1Or2, WHY_STALE } from "./formats.ts";

export interface Rewriting {
  /** The one shard that this process may touch. Without it, the caller has the whole folder locked. */
  shard?: Shard;
  signal?: AbortSignal;
  /** Hears of runs that have to be simulated. */
  warn(message: string): void;
}

/** `old` are the parts of one workload, oldest first, and `kept` is what an extension keeps today. */
export async function rewriteParts(
  home: string,
  old: FoundPart[],
  kept: Kept | undefined,
  { shard: ownShard, signal, warn }: Rewriting,
): Promise<void> {
  const { config, shard } = old[0].manifest;
  const plan = new Plan(config);
  const manifest = newManifest(plan, shard, kept?.runs);
  if (!old.every((part) => isSameWorkload(part.manifest, manifest) && hasEveryColumn(part))) {
    return warn(describeDiscarded(home, sum(old.map(({ checkpoint }) => checkpoint.runs))));
  }
  for (const part of old) await checkPart(part);

  const workload = new Workload(plan, { shard, keeping: kept?.keeping });
  const { stale, lastCopied } = survey(old, plan);
  if (stale.size > 0) {
    warn(`in ${home}, ${WHY_STALE}. The runs of ${counted(stale.size, "condition")} are simulated again.`);
  }
  // `merge` starts no workers, so it must find a finished shard still finished.
  const mustFinish = shard !== undefined && !ownShard && wasFinished(old.at(-1)!, workload);
  const readers = old.map((part) => new OldRuns(part));
  using writer = await PartWriter.open(home, manifest, workload);
  let hasWarned = stale.size > 0;
  while (!writer.isFull && (mustFinish || writer.nextCondition <= lastCopied)) {
    const condition = writer.nextCondition;
    for (const reader of stale.has(condition) ? [] : readers) await reader.copy(condition, writer);
    writer.skipIfDone();
    if (condition === lastCopied && !mustFinish) break;
    if (writer.isFull || writer.nextCondition !== condition) continue;
    if (!hasWarned) warn(`${home} is from an earlier release, and lacks runs that this one needs. Simulating those.`);
    hasWarned = true;
    await simulateRest(condition, writer, signal);
  }
  await writer.checkpoint();
}

/** The conditions whose runs cannot be copied, and the last one whose runs can. */
function survey(old: FoundPart[], plan: Plan): { stale: Set<number>; lastCopied: number } {
  const stale = new Set<number>();
  let lastCopied = -1;
  for (const part of old) {
    for (const { condition, outcomes } of talliesIn(part)) {
      if (areStale(part.manifest, plan.condition(condition), outcomes)) stale.add(condition);
      else lastCopied = Math.max(lastCopied, condition);
    }
  }
  return { stale, lastCopied };
}

function hasEveryColumn(part: FoundPart): boolean {
  return runTablesOf(part.manifest.config).every((table) =>
    !lackingColumn(columnsOf(table, part.manifest.config), rowsOf(part, table).stored)
  );
}

function rowsOf(part: FoundPart, table: RunTable): RunRows {
  return new RunRows(fileOfPart(part, table.file), columnsOf(table, part.manifest.config));
}

/** Loose rows do not say. With `precision`, an extension dealt other conditions then, so its count says nothing. */
function wasFinished({ checkpoint, manifest }: FoundPart, workload: Workload): boolean {
  if (!isFormat1Or2(manifest)) return checkpoint.isFinished;
  return checkpoint.position === workload.count ||
    manifest.config.precision !== undefined && manifest.kept !== undefined;
}

async function simulateRest(condition: number, writer: PartWriter, signal?: AbortSignal): Promise<void> {
  const { workload, workload: { plan } } = writer;
  const recorder = new Recorder(plan);
  while (!writer.isFull && writer.nextCondition === condition) {
    const runId = workload.runIdAt(writer.position);
    const run = plan.run(runId);
    recorder.add(runId, run, simulateInPlace(run));
    await writer.append({ first: writer.position, count: 1, ...recorder.take() });
    writer.skipIfDone();
    await setImmediate(); // Lets Ctrl-C be heard.
    signal?.throwIfAborted();
  }
}

/** An old part's runs, a condition at a time and in order. */
class OldRuns {
  readonly #tallies: Iterator<Tally, undefined>;
  readonly #rows: Map<RunTable, RunRows>;
  #next?: Tally;

  constructor(part: FoundPart) {
    const tables = runTablesOf(part.manifest.config);
    this.#rows = new Map(tables.map((table) => [table, rowsOf(part, table)]));
    this.#tallies = talliesIn(part);
    this.#next = this.#tallies.next().value;
  }

  async copy(condition: number, writer: PartWriter): Promise<void> {
    while (this.#next && this.#next.condition < condition) this.#next = this.#tallies.next().value;
    const tally = this.#next;
    if (tally?.condition !== condition) return;
    const { plan } = writer.workload;
    for (const [table, rows] of this.#rows) {
      for (const chunk of rows.of(plan.runIdOf(condition, 0), plan.seeds)) await writer.appendRows(table, chunk);
    }
    await writer.append({ first: writer.position, count: runsIn(tally), rows: [], tallies: [tally] });
  }
}
