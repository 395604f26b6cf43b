import { wholeNumber } from "../../config/values.ts";
import { MAX_WORKERS } from "../../runner/pool.ts";

/** The value of `--workers`. */
export function readWorkers(typed?: string): number {
  return typed === undefined ? cores() : wholeNumber(1, MAX_WORKERS).parse(typed, "--workers");
}

/** A Slurm job may be allowed fewer CPUs than it can see, and one of its tasks may be pinned to fewer than the job has. */
function cores(): number {
  const allowed = ["SLURM_CPUS_ON_NODE", "SLURM_CPUS_PER_TASK"].map((name) => parseInt(Deno.env.get(name) ?? ""));
  return Math.min(...allowed.filter((count) => count > 0), navigator.hardwareConcurrency, MAX_WORKERS);
}
