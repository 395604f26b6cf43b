import { integer, type RunTable } from "./table.ts";

export const CENSUS: RunTable = {
  file: "census.csv",
  about: "Each run's population over time",
  rowsFor: "run",
  hasCondition: false,
  columns: [
    integer("generation", "Counted from 0, the starting board"),
    integer("population", "The live cells"),
  ],
  isIn: ({ census }) => census !== "none",
  countRows: ({ censusRows }) => censusRows,
  remedy: 'raise "censusEvery", or set "census" to "per-run" or "none"',
  writerFor: (_condition, { censusEvery }) => (rows, { populations }) => rows.series(populations, censusEvery),
};
