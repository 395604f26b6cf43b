// Each table as a Parquet file, written a group of rows at a time.
import { Buffer } from "node:buffer";
import { basename, join } from "node:path";
import { type ColumnSource, fileWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import { readAt } from "../store/files.ts";
import { VERSION } from "../store/manifest.ts";
import type { Results } from "../store/reading/results.ts";
import type { Column, Table } from "../tables/columns.ts";
import { linesIn } from "../tables/csv.ts";
import { columnsOf, TABLES } from "../tables/layout.ts";
import { CENSUS } from "../tables/runs.ts";
import type { Export, OnProgress } from "./export.ts";
import { piecesWithProgress, stemOf, typedFieldReader } from "./table_reading.ts";

const GROUP_CELLS = 500_000;
const ZERO = 48;
const WRITER = "lifesweep version";

const TYPES = {
  integer: { element: { type: "INT64" }, parse: BigInt },
  real: { element: { type: "DOUBLE" }, parse: Number },
  text: { element: { type: "BYTE_ARRAY", converted_type: "UTF8" }, parse: String },
} as const;

/** Gathers rows as columns. */
interface Group {
  add(piece: Uint8Array): void;
  rows: number;
  take(): ColumnSource[];
}

export default function exportParquet(results: Results, folder: string): Export {
  const nameOf = (table: Table): string => `${stemOf(table)}.parquet`;
  const outputs = results.tables.map((table) => ({
    path: join(folder, nameOf(table)),
    write: (path: string, onProgress: OnProgress) => writeTable(results, table, path, onProgress),
  }));
  const wouldBeMixedIn = (path: string): boolean => TABLES.map(nameOf).includes(basename(path)) && isOurs(path);
  return { outputs, summary: `${folder}: ${results.tables.map(nameOf).join(", ")}`, wouldBeMixedIn };
}

/** A Parquet file names its writer near its end. */
function isOurs(path: string): boolean {
  using file = Deno.openSync(path);
  return Buffer.from(readAt(file, Math.max(0, file.statSync().size - 1024), 1024)).includes(WRITER);
}

async function writeTable(results: Results, table: Table, path: string, onProgress: OnProgress): Promise<void> {
  const columns = columnsOf(table, results.plan.experiment);
  const isCensus = table === CENSUS;
  const schema: SchemaElement[] = [
    { name: "root", num_children: columns.length },
    ...columns.map((column): SchemaElement => ({
      name: column.name,
      ...TYPES[column.type].element,
      repetition_type: isCensus && isNeverEmpty(column) ? "REQUIRED" : "OPTIONAL",
    })),
  ];
  const writer = new ParquetWriter({ writer: fileWriter(path), schema, createdBy: `${WRITER} ${VERSION}` });
  const group = isCensus ? new SmallIntegerGroup(columns) : new AnyGroup(columns, typedFieldReader(results.plan));
  const flush = (): void | Promise<void> => writer.write({ rowGroupSize: group.rows, columnData: group.take() });
  for await (const piece of piecesWithProgress(results, table, onProgress)) {
    group.add(piece);
    if (group.rows * columns.length >= GROUP_CELLS) await flush();
  }
  if (group.rows > 0) await flush();
  await writer.finish();
}

class AnyGroup implements Group {
  rows = 0;
  #values: unknown[][];

  constructor(readonly columns: Column[], readonly fieldsOf: (row: string) => string[]) {
    this.#values = columns.map(() => []);
  }

  add(piece: Uint8Array): void {
    const parsers = this.columns.map(({ type }) => TYPES[type].parse);
    for (const line of linesIn(piece)) {
      this.fieldsOf(line).forEach((field, column) =>
        this.#values[column].push(field === "" ? null : parsers[column](field))
      );
      this.rows++;
    }
  }

  take(): ColumnSource[] {
    const columnData = this.columns.map(({ name }, column) => ({ name, data: this.#values[column] }));
    this.#values = this.columns.map(() => []);
    this.rows = 0;
    return columnData;
  }
}

/** Of a census's columns. Births and deaths are empty at generation 0. */
function isNeverEmpty({ name }: Column): boolean {
  return name !== "births" && name !== "deaths";
}

const EMPTY = -1n;

/** A census is most of the output, and has only numbers below 2^32. So its bytes are read directly. */
class SmallIntegerGroup implements Group {
  rows = 0;
  readonly #values: BigInt64Array[];

  constructor(readonly columns: Column[]) {
    // A group is full at GROUP_CELLS, and the piece that fills it has under a million more.
    this.#values = columns.map(() => new BigInt64Array((GROUP_CELLS + 2 ** 20) / columns.length));
  }

  add(piece: Uint8Array): void {
    for (let at = 0; at < piece.length; this.rows++) {
      for (const values of this.#values) {
        const start = at;
        let value = 0;
        for (; piece[at] >= ZERO; at++) value = 10 * value + piece[at] - ZERO;
        values[this.rows] = at++ === start ? EMPTY : BigInt(value >>> 0);
      }
    }
  }

  take(): ColumnSource[] {
    const { rows } = this;
    this.rows = 0;
    return this.columns.map((column, at) => {
      const values = this.#values[at].subarray(0, rows);
      const data = isNeverEmpty(column) ? values : Array.from(values, (value) => value === EMPTY ? null : value);
      // fastparquet, which pandas uses where pyarrow is absent, misreads the smaller delta encoding.
      return { name: column.name, data, encoding: "PLAIN" };
    });
  }
}
