import { drawBoard } from "../../src/cli/replay/watch.ts";
import { inputsOfFlags } from "../../src/config/flags.ts";
import { Problems } from "../../src/config/input.ts";
import { inputOfFile } from "../../src/config/json.ts";
import { readConfig } from "../../src/config/read.ts";
import { evolutionAt } from "../../src/engine/engine.ts";
import { boardIn } from "../../src/engine/evolution.ts";
import { Plan } from "../../src/plan/plan.ts";
import { singleRun } from "../../src/plan/single_run.ts";

export function read(config: unknown, folder = ".") {
  const text = typeof config === "string" ? config : JSON.stringify(config);
  const problems = new Problems();
  const input = inputOfFile("c.json", text, problems);
  input.origin.folder = folder;
  return readConfig([input], problems);
}

export function readFlags(flags) {
  const problems = new Problems();
  return readConfig(inputsOfFlags(flags, problems), problems);
}

export function planOf(config: unknown) {
  return new Plan(read(config).experiment);
}

/** Quick, and has every outcome, cycles of several periods, and conditions with and without `limit` runs. */
export const VARIED = {
  boundary: ["dead", "torus"],
  size: [9, "40x14"],
  density: [0.08, 0.35],
  stop: ["unchanged", "repeat"],
  seeds: { count: 25 },
  maxGenerations: 330,
};

/** A few quick runs, and then one that takes hours. */
export const ENDLESS = {
  rule: "B2/S",
  size: [3, 4096],
  seeds: [1],
  maxGenerations: 10_000_000,
};

export const runOf = (settings) => singleRun(settings).run;

export const boardAt = (run, generation) => boardIn(evolutionAt(run, generation));

/** The lines that `--watch` draws for a board. */
export function screenOf(board, columns, rows) {
  const evolution = evolutionAt(runOf({ board }), 0);
  return drawBoard(evolution, evolution.bounds(), { width: columns, height: 2 * rows });
}
