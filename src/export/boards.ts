import { join } from "node:path";
import { isBounded } from "../life/boundaries.ts";
import { boardToRle, stretchesToRle } from "../life/formats/rle.ts";
import { describeEnding } from "../life/outcomes.ts";
import { startingCells, stretchesOf } from "../life/plane/cells.ts";
import { type Run, startingBoard } from "../life/run.ts";
import { boundsOf } from "../life/stretches.ts";
import { counted } from "../messages/wording.ts";
import { longestRuns, type StoredRun } from "../results/read/longest_runs.ts";
import { totalOf } from "../results/tally/statistics.ts";
import type { CheckedResults } from "./checked_results.ts";
import type { Export, ExportOptions } from "./outputs.ts";

export default function exportBoards(results: CheckedResults, folder: string, { top }: ExportOptions): Export {
  const outputs = longestRuns(results.tables, results.summary, top).map((run, index) => ({
    path: join(folder, `${String(index + 1).padStart(String(top).length, "0")}-run-${run.runId}.rle`),
    write: (path: string) => Deno.writeTextFile(path, describedBoard(results, run)),
  }));
  const capped = totalOf(results.summary, "limit");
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
