// The refusal of a folder that holds another experiment, with the ways out that would work.
import { differences } from "../../experiment/experiment.ts";
import { type Loss, losses } from "../../experiment/overlap.ts";
import { InputError } from "../../messages/problems.ts";
import type { Request } from "./claim.ts";
import type { Manifest } from "./manifest.ts";

export const WAYS_OUT = "use --out for another folder, or --force to delete those results and start afresh";
export const WAYS_OUT_FOR_A_SHARD = "use --out for another folder (with --shard, --force resets only that shard)";

export function refuseOtherExperiment(
  folder: string,
  held: Manifest | undefined,
  { plan, extendCommand }: Request,
  waysOut: string,
): void {
  const keys = held ? differences(held.config, plan.experiment) : [];
  if (!held || keys.length === 0) return;
  const refusal = `${folder} holds another experiment, which differs in ${keys.join(", ")}`;

  const onlyInFolder = losses(held.config, plan.experiment);
  if (held.complete && onlyInFolder.length === 0) {
    throw new InputError(`${refusal}: ${waysOut}.\nOr keep its runs, and add what is missing:\n  ${extendCommand}`);
  }
  const onlyInConfig = losses(plan.experiment, held.config);
  if (onlyInFolder.some(isOfRuns) && !onlyInConfig.some(isOfRuns)) {
    const holds = held.complete ? "already holds" : "will hold, once it is finished,";
    throw new InputError(`${refusal}. It ${holds} all of these runs and more: use it, or --out for another folder`);
  }
  throw new InputError(`${refusal}: ${waysOut}`);
}

function isOfRuns({ key }: Loss): boolean {
  return key !== "census" && key !== "censusEvery";
}
