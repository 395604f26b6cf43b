import { sep } from "node:path";
import type { Experiment } from "../../experiment/experiment.ts";
import { MAX_GENERATIONS } from "../../experiment/values.ts";
import { MANIFEST } from "../disk/names.ts";

/** The words of the command that extends a folder to ten times its cap, if the cap can be raised. */
export function higherCapCommand({ maxGenerations }: Experiment, folder: string): string[] | undefined {
  const cap = Math.min(Math.max(10 * maxGenerations, 10_000), MAX_GENERATIONS);
  if (cap === maxGenerations) return undefined;
  const manifest = folder === "." ? MANIFEST : `${folder}${sep}${MANIFEST}`;
  return ["run", manifest, "--max-generations", String(cap), "--extend", "--out", folder];
}
