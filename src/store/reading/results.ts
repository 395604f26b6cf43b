// The one way to read a complete folder: by column name, from tables that match their checksums.
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { ChangedError } from "../../messages/problems.ts";
import { Plan } from "../../plan/plan.ts";
import type { Table } from "../../tables/columns.ts";
import { linesIn } from "../../tables/csv.ts";
import { CENSUS_FOLDER, columnsOf, conditionRows, storedName, tablesOf, withColumns } from "../../tables/layout.ts";
import { CENSUS, NOTABLE_RUNS, RUNS } from "../../tables/runs.ts";
import type { Statistics } from "../../tables/statistics.ts";
import { SUMMARY } from "../../tables/summaries.ts";
import type { Tally } from "../../tables/tally.ts";
import { censusFileOf } from "../census_folder.ts";
import { type Manifest, readManifest, storedFiles } from "../manifest.ts";
import { SUMS } from "../names.ts";
import { FolderView } from "../older/view.ts";
import { requireUnchanged } from "./checksums.ts";
import { lineAt, piecesOf, readWholeLines, RunRows, wholeFile } from "./run_rows.ts";
import { parseRows, type StoredRow, type StoredRun } from "./stored_rows.ts";

/** Checks every file, or all but the census, which is large and which nothing reads but `verify` and the exports. */
export async function openResults(folder: string, manifest: Manifest, { withCensus = true } = {}): Promise<Results> {
  const names = storedFiles(manifest).filter((name) => withCensus || ![CENSUS.file, CENSUS_FOLDER].includes(name));
  await requireUnchanged(folder, manifest, names);
  return new Results(folder, manifest);
}

/** Make one with `openResults`, unless its files have just been written or checked. */
export class Results {
  readonly plan: Plan;
  readonly tables: Table[];
  /** The one with a row for each run, or for each notable run. */
  readonly runTable: Table;
  readonly view: FolderView;
  #summary?: (Statistics & StoredRow)[];
  #tallyOffsets?: number[];

  constructor(readonly folder: string, readonly manifest: Manifest) {
    this.plan = new Plan(manifest.config);
    this.tables = tablesOf(manifest.config);
    this.runTable = manifest.config.keep === "all" ? RUNS : NOTABLE_RUNS;
    this.view = new FolderView(manifest, this.plan, {
      rows: (table) => parseRows(this.#storedPieces(table), table, this.plan),
      lineOfSums: (condition) => this.#lineOfSums(condition),
    });
  }

  /** A writer changes the manifest before any table. So if that is still the same, all that was read is of one experiment. */
  confirm(): void {
    const now = readManifest(this.folder);
    if (now?.complete && isDeepStrictEqual(now.sha256, this.manifest.sha256)) return;
    throw new ChangedError(this.folder);
  }

  /** A row for each condition, in plan order. */
  get summary(): (Statistics & StoredRow)[] {
    return this.#summary ??= [...this.rows<Statistics & StoredRow>(SUMMARY)];
  }

  /** The rows of some conditions, or of all. */
  rows<Row extends StoredRow>(table: Table, conditions?: Set<number>): Generator<Row> {
    return parseRows(this.pieces(table), table, this.plan, conditions);
  }

  runsOf(condition: number): Generator<StoredRun> {
    return parseRows(this.#piecesOfRuns(condition), RUNS, this.plan);
  }

  /** A condition's runs that have one of some values. Most pieces of the table have none, and are not parsed. */
  runsWith(condition: number, column: "outcome" | "lifespan", values: (string | number)[]): IteratorObject<StoredRun> {
    const decoder = new TextDecoder();
    // With a comma in front too, the search would stop at every field, and take four times as long.
    const mayHaveOne = (text: string): boolean => values.some((value) => text.includes(`${value},`));
    const pieces = this.#piecesOfRuns(condition).filter((piece) => mayHaveOne(decoder.decode(piece)));
    return parseRows<StoredRun>(pieces, RUNS, this.plan).filter((run) => values.includes(run[column]!));
  }

  #piecesOfRuns(condition: number): Generator<Uint8Array> {
    return this.runRows(this.runTable).of(this.plan.runIdOf(condition, 0), this.plan.seeds);
  }

  /** A table's rows as this release would write them, without the header, in pieces of whole lines. */
  *pieces(table: Table): Generator<Uint8Array> {
    if (table.madeFrom === "runs" || !this.view.isStale(table)) return yield* this.#storedPieces(table);
    for (let at = 0; at < this.plan.conditions; at++) {
      yield Buffer.from(conditionRows(table, this.tally(at), this.plan));
    }
  }

  *#storedPieces(table: Table): Generator<Uint8Array> {
    if (table.hasRunId) return yield* this.runRows(table).of(1, this.plan.runs);
    const file = wholeFile(join(this.folder, table.file));
    const header = lineAt(file, 0);
    for (const piece of piecesOf(file, header.length + 1)) {
      yield withColumns(piece, header.split(","), columnsOf(table, this.plan.experiment));
    }
  }

  /** A per-run census comes as one table. */
  runRows(table: Table): Pick<RunRows, "of" | "stored"> {
    const rowsIn = (runId: number): RunRows =>
      new RunRows(wholeFile(this.pathOf(table, runId)), columnsOf(table, this.plan.experiment));
    if (storedName(table, this.manifest.config) !== CENSUS_FOLDER) return rowsIn(1);
    return {
      stored: rowsIn(1).stored,
      *of(first, count = 1) {
        for (let runId = first; runId < first + count; runId++) yield* rowsIn(runId).of(runId);
      },
    };
  }

  pathOf(table: Table, runId: number): string {
    const isSplit = storedName(table, this.manifest.config) === CENSUS_FOLDER;
    return isSplit ? censusFileOf(this.folder, runId) : join(this.folder, table.file);
  }

  tally(condition: number): Tally {
    return this.view.tally(condition);
  }

  #lineOfSums(condition: number): string {
    const file = wholeFile(join(this.folder, SUMS));
    if (!this.#tallyOffsets) {
      const offsets = this.#tallyOffsets = [0];
      for (const piece of piecesOf(file)) {
        for (const { length } of linesIn(piece)) offsets.push(offsets.at(-1)! + length + 1);
      }
    }
    const [start, end] = this.#tallyOffsets.slice(condition, condition + 2);
    return linesIn(readWholeLines(file, start, end - start))[0];
  }
}
