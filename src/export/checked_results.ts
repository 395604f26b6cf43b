import { statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Plan } from "../plan/plan.ts";
import { censusFiles } from "../store/census_folder.ts";
import { requireSound } from "../store/checksums.ts";
import { NEWLINE, piecesOf } from "../store/lines.ts";
import type { Manifest } from "../store/manifest.ts";
import { CENSUS_FOLDER } from "../store/names.ts";
import { readSummary, StoredTables } from "../store/stored_tables.ts";
import { fieldsOf, guarded } from "../tables/csv.ts";
import { Layout } from "../tables/layout.ts";
import type { Statistics } from "../tables/statistics.ts";
import type { Table } from "../tables/table.ts";

/** Hears how far a long step has got. It may throw, to stop the export. */
export type OnProgress = (items: string, done: number, total: number) => void;

/** A complete folder whose tables are exactly as they were written. */
export class CheckedResults {
  readonly plan: Plan;
  readonly layout: Layout;
  readonly tables: StoredTables;
  /** Patterns' names, by the field that stands for each in a CSV. */
  readonly #names: Map<string, string>;
  #summary?: Statistics[];

  private constructor(readonly folder: string, readonly manifest: Manifest, readonly onProgress: OnProgress) {
    this.plan = new Plan(manifest.config);
    this.layout = new Layout(manifest.config);
    this.#names = new Map(manifest.config.pattern?.map(({ name }) => [guarded(name), name]));
    this.tables = new StoredTables(folder, this.plan);
  }

  static async open(folder: string, manifest: Manifest, onProgress: OnProgress): Promise<CheckedResults> {
    const results = new CheckedResults(folder, manifest, onProgress);
    await requireSound(folder, manifest, results.layout.names, `cannot export ${folder}, and nothing was written`);
    return results;
  }

  get summary(): Statistics[] {
    this.#summary ??= readSummary(this.tables);
    return this.#summary;
  }

  /** A row's fields for a format that has types, where text needs no guard against being taken for a formula. */
  fieldsOf(row: string): string[] {
    const fields = fieldsOf(row);
    return row.includes("'") ? fields.map((field) => this.#names.get(field) ?? field) : fields;
  }

  /** A table's rows without the header, in pieces of whole lines. A per-run census comes as one table. */
  async *piecesOf(table: Table): AsyncGenerator<Uint8Array> {
    const isSplit = this.layout.nameOf(table) === CENSUS_FOLDER;
    const whole = join(this.folder, table.file);
    const total = isSplit ? this.plan.runs : Math.ceil(statSync(whole).size / 1e6);
    let files = 0;
    let bytes = 0;
    for (const path of isSplit ? censusFiles(this.folder, this.plan.runs) : [whole]) {
      let isFirst = true;
      for (const piece of piecesOf(path)) {
        if (isSplit) this.onProgress("census files", files, total);
        else this.onProgress(`MB of ${table.file}`, Math.floor(bytes / 1e6), total);
        yield isFirst ? piece.subarray(piece.indexOf(NEWLINE) + 1) : piece;
        isFirst = false;
        bytes += piece.length;
        await setImmediate(); // Lets Ctrl-C be heard.
      }
      files++;
    }
  }
}

/** `runs` for runs.csv. */
export function stemOf({ file }: Table): string {
  return file.replace(/\.csv$/, "");
}
