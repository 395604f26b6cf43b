// The refusals of a folder that holds another experiment than was asked for, with the ways out that would work.
import { join } from "node:path";
import { differences } from "../experiment/experiment.ts";
import { type Loss, losses } from "../experiment/overlap.ts";
import type { Plan } from "../experiment/plan.ts";
import type { Shard } from "../experiment/shard.ts";
import { InputError } from "../messages/problems.ts";
import { EXTENSION } from "./disk/names.ts";
import { type Contents, inspect } from "./folder/inspect.ts";

/** What `run` was asked to do. */
export interface Job {
  /** The results folder. */
  root: string;
  plan: Plan;
  shard?: Shard;
  workers: number;
  force: boolean;
  extend: boolean;
  /** The user's command with `--extend` added, for a refusal to offer. */
  extendCommand: string;
}

export const WAYS_OUT = "use --out for another folder, or --force to delete those results and start afresh";
export const WAYS_OUT_FOR_A_SHARD = "use --out for another folder (with --shard, --force resets only that shard)";

export function refuseOtherExperiment(
  folder: string,
  { state, manifest: held }: Contents,
  { plan, extendCommand }: Job,
  waysOut: string,
): void {
  const keys = held ? differences(held.config, plan.experiment) : [];
  if (!held || keys.length === 0) return;
  const refusal = `${folder} holds another experiment, which differs in ${keys.join(", ")}`;

  const onlyInFolder = losses(held.config, plan.experiment);
  if (state === "complete" && onlyInFolder.length === 0) {
    throw new InputError(`${refusal}: ${waysOut}.\nOr keep its runs, and add what is missing:\n  ${extendCommand}`);
  }
  const onlyInConfig = losses(plan.experiment, held.config);
  if (onlyInFolder.some(isOfRuns) && !onlyInConfig.some(isOfRuns)) {
    const holds = state === "complete" ? "already holds" : "will hold, once it is finished,";
    throw new InputError(`${refusal}. It ${holds} all of these runs and more: use it, or --out for another folder`);
  }
  throw new InputError(`${refusal}: ${waysOut}`);
}

function isOfRuns({ key }: Loss): boolean {
  return key !== "census" && key !== "censusEvery";
}

export async function refuseOtherExtension(
  { root, plan, shard }: Job,
): Promise<void> {
  const home = join(root, EXTENSION);
  const { manifest: begun } = await inspect(home);
  if (!begun) return;
  const keys = differences(begun.config, plan.experiment);
  if (keys.length === 0 && begun.shard?.count === shard?.count) return;
  const shards = begun.shard ? `is in ${begun.shard.count} shards` : "has no shards";
  const how = keys.length > 0 ? `differs in ${keys.join(", ")}` : shards;
  throw new InputError(
    `another extension of ${root} has begun, which ${how}: finish that one, or delete ${home} to abandon it`,
  );
}
