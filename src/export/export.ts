// What an exporter is given, and what it gives back.
import type { Results } from "../store/reading/results.ts";

/** Says what it will write at `target`, and writes nothing yet. */
export type Exporter = (results: Results, target: string, options: ExportOptions) => Export | Promise<Export>;

export interface ExportOptions {
  /** How many boards or finds, if that was typed. */
  top?: number;
  /** Which runs they may come from, each as NAME=VALUE. */
  where: string[];
  /** Which of each run's boards. */
  at: number | "end";
  /** Whether files that exist may be replaced. */
  force: boolean;
  /** How a command in a file starts lifesweep. */
  program: string;
  onProgress: OnProgress;
}

export interface Export {
  outputs: Output[];
  /** For the terminal: what was written, and what was left out. */
  summary: string;
  warnings?: string[];
  /** For tables or boards in a folder: whether a file there looks like one from another export. */
  wouldBeMixedIn?(path: string): boolean;
}

/** A file to be written. */
export interface Output {
  path: string;
  /** Writes it under another name, from which it is renamed when every output is whole. It must often wait. */
  write(temporaryPath: string, onProgress: OnProgress): Promise<void>;
}

/** Hears how far a long step has got. It may throw, to stop the export. */
export type OnProgress = (items: string, done: number, total?: number) => void;

/** An export with its flag, such as `charts`, and the file or folder that the flag names. */
export interface NamedExport extends Export {
  kind: string;
  target: string;
}
