import { wholeNumber } from "../../config/values.ts";
import { MAX_WORKERS } from "../../runner/pool.ts";

/** The value of `--workers`. */
export function readWorkers(typed?: string): number {
  return typed === undefined ? cores() : wholeNumber(1, MAX_WORKERS).parse(typed, "--workers");
}

/** A Slurm job may be allowed fewer CPUs than it can see, and one of its tasks may be pinned to fewer than the job has. */
function cores(): number {
  const allowed = ["SLURM_CPUS_ON_NODE", "SLURM_CPUS_PER_TASK"]
    .flatMap((name) => Deno.env.get(name)?.match(/^[1-9]\d*/) ?? [])
    .map(Number);
  return Math.min(...allowed, navigator.hardwareConcurrency, MAX_WORKERS);
}
