// How large an experiment may be.

export const MAX_RUNS = 1_000_000_000_000;
/** Where every run has a row. */
export const MAX_RUNS_KEPT = 1_000_000_000;
export const MAX_CONDITIONS = 100_000;
export const MAX_GENERATIONS = 10_000_000;
export const MAX_PER_RUN_FILES = 1_000_000;
/** Of `object_summary.csv`, in a hunt, which has them all in memory. */
export const MAX_OBJECT_ROWS = 500_000;
/** A mean of fewer has no interval, and is never precise. */
export const MIN_LIFESPANS = 10;
