// What an exporter is, and the list of them. Each loads only when it is used.
import type { CheckedResults } from "./checked_results.ts";

/** A file to be written. */
export interface Output {
  path: string;
  /** Writes it under another name, from which it is renamed when every output is whole. */
  write(temporaryPath: string): Promise<void>;
}

export interface Export {
  outputs: Output[];
  /** For the terminal: what was written, and what was left out. */
  summary: string;
  warnings?: string[];
}

export interface ExportOptions {
  /** How many boards. */
  top: number;
}

/** Says what it will write at `target`, and writes nothing yet. */
export type Exporter = (results: CheckedResults, target: string, options: ExportOptions) => Export | Promise<Export>;

interface Entry {
  target: "file" | "folder";
  about: string;
  load(): Promise<{ default: Exporter }>;
}

/** The exporters, by flag. */
export const EXPORTERS: Record<string, Entry> = {
  xlsx: { target: "file", about: "a workbook, for Excel or LibreOffice", load: () => import("./xlsx.ts") },
  parquet: { target: "folder", about: "every table as Parquet, for notebooks", load: () => import("./parquet.ts") },
  charts: { target: "folder", about: "each chart of the report as SVG", load: () => import("./charts.ts") },
  boards: {
    target: "folder",
    about: "the longest-lived runs' starting boards, for Golly",
    load: () => import("./boards.ts"),
  },
};
