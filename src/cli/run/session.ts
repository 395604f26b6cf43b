import type { Pool } from "../../runner/pool.ts";

/** What the steps of one command share. */
export interface Session {
  pool: Pool;
  signal: AbortSignal;
  isQuiet: boolean;
  hasReport: boolean;
  /** Hears that the folder now holds this experiment, whatever --force had to delete for it. */
  onBegun(): void;
}
