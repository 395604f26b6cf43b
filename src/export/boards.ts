import { join } from "node:path";
import { isBounded } from "../life/boundaries.ts";
import { boardToRle, stretchesToRle } from "../life/formats/rle.ts";
import { describeEnding } from "../life/outcomes.ts";
import { startingCells, stretchesOf } from "../life/plane/cells.ts";
import { type Run, startingBoard } from "../life/run.ts";
import { boundsOf } from "../life/stretches.ts";
import { InputError } from "../messages/problems.ts";
import { counted, inProse } from "../messages/wording.ts";
import { Ranking, type StoredRun, storedRuns } from "../results/read/stored_runs.ts";
import { totalOf } from "../results/tally/statistics.ts";
import type { CheckedResults } from "./checked_results.ts";
import type { Export, ExportOptions } from "./outputs.ts";
import { testFor } from "./where.ts";

export default function exportBoards(results: CheckedResults, folder: string, { top, where }: ExportOptions): Export {
  const matches = testFor(results.tables, where);
  const ranking = new Ranking(top);
  let capped = 0;
  for (const run of storedRuns(results.tables, results.summary).filter(matches)) {
    ranking.add(run);
    if (run.outcome === "limit") capped++;
  }
  if (ranking.leaders().length === 0) {
    const growing = totalOf(results.summary, "growing") > 0
      ? ". Growing runs come only with --where outcome=growing"
      : "";
    throw new InputError(`no run ${where.length > 0 ? `matches ${inProse(where)}` : "has a lifespan"}${growing}`);
  }

  const outputs = ranking.leaders().map((run, index) => ({
    path: join(folder, `${String(index + 1).padStart(String(top).length, "0")}-run-${run.runId}.rle`),
    write: (path: string) => Deno.writeTextFile(path, describedBoard(results, run)),
  }));
  const warning = `${counted(capped, "run")} reached the cap. ` +
    "Those rank first, by number, for their lifespans are unknown";
  return {
    outputs,
    summary: `${folder}: ${counted(outputs.length, "board")}`,
    warnings: capped > 0 ? [warning] : [],
    isOfThisKind: (name) => /^\d+-run-\d+\.rle$/.test(name),
  };
}

function describedBoard({ plan, layout }: CheckedResults, stored: StoredRun): string {
  const run = plan.run(stored.runId);
  const comments = [
    `run_id ${stored.runId}`,
    ...run.condition.pattern ? [] : [`seed ${run.seed}`],
    ...layout.conditionColumns.map((column) => `${column.name} ${column.valueIn(run.condition)}`),
    describeEnding(stored),
  ];
  // Golly looks for the position before any other comment.
  const [position, ...pattern] = startingRle(run).split("\n");
  return [position, ...comments.map((comment) => `#C ${comment}`), ...pattern].join("\n");
}

function startingRle(run: Run): string {
  if (isBounded(run.condition)) return boardToRle(startingBoard(run), run.condition);
  const cells = startingCells(run);
  return stretchesToRle(stretchesOf(cells), boundsOf(stretchesOf(cells)), run.condition.rule);
}
