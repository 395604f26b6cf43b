// The refusals of a folder that holds another experiment than was asked for, with the ways out that would work.
import { join } from "node:path";
import { Problems } from "../../config/input.ts";
import { type Experiment, flagOf, keyNamed } from "../../config/keys.ts";
import { asArgument, type CommandWords, folderBeside, withFlags } from "../../messages/commands.ts";
import { InputError, offering } from "../../messages/problems.ts";
import { counted, listed } from "../../messages/wording.ts";
import { describeKeys } from "../../plan/describe.ts";
import { differences, fewestSeedsAfter, isSameExperiment, type Loss, losses } from "../../plan/overlap.ts";
import { pooled, valuesAsFlag } from "../../plan/pooling.ts";
import { exists } from "../files.ts";
import { type Contents, inspect } from "../folder.ts";
import { readManifest } from "../manifest.ts";
import { EXTENSION, MANIFEST, shardFolder } from "../names.ts";
import type { RunRequest } from "./request.ts";

const MAX_SHARDS_SHOWN = 4;
const LONGEST_FLAGS = 2000;

export const WAYS_OUT = "use --out for another folder, or --force to delete those results and start afresh";
export const WAYS_OUT_FOR_A_SHARD = "use --out for another folder (with --shard, --force resets only that shard)";

export function refuseOtherExperiment(folder: string, found: Contents, request: RunRequest, waysOut: string): void {
  const { state, manifest: stored } = found;
  const { plan } = request;
  const keys = stored ? differences(stored.config, plan.experiment) : [];
  if (!stored || keys.length === 0) return;
  const refusal = `${folder} holds another experiment, which differs in ${keys.join(", ")}`;

  const onlyInFolder = losses(stored.config, plan.experiment);
  const extendCommand = onlyInFolder.every(({ key }) => key === "minSeeds") &&
    commandToExtend(request, stored.config, onlyInFolder);
  if (state === "complete" && extendCommand) {
    refuseOtherExtension(request, `${refusal}: ${waysOut}.\nIt cannot be extended to this one yet, because `);
    const message = `${refusal}: ${waysOut}.\nOr keep its runs, and add what is missing:`;
    throw offering(new InputError(message), extendCommand);
  }
  const onlyInConfig = losses(plan.experiment, stored.config);
  if (onlyInFolder.some(isOfRuns) && !onlyInConfig.some(isOfRuns)) {
    const holds = state === "complete" ? "already holds" : "will hold, once it is finished,";
    throw new InputError(`${refusal}. It ${holds} all of these runs and more: use it, or --out for another folder`);
  }
  throw new InputError(`${refusal}: ${waysOut}`);
}

/** Throws if extending the folder would lose anything. */
export function refuseLosses(request: RunRequest, stored: Experiment): void {
  const lost = losses(stored, request.plan.experiment);
  if (lost.length === 0) return;
  const refusal = listed(`--extend only adds to ${request.root}, and this would lose`, lost.map(({ what }) => what));
  const command = commandToExtend(request, stored, lost);
  if (command) throw offering(new InputError(`${refusal}\nThis keeps them:`), command);
  const keepThem = request.pooled ? "Pool a folder that has those too" : "Keep those in the config";
  throw offering(new InputError(`${refusal}\n${keepThem}, or use another folder:`), inNewFolder(request));
}

/** The user's command, with a folder of its own. */
export function inNewFolder({ root, command }: RunRequest): CommandWords {
  let number = 2;
  while (exists(folderBeside(root, String(number)))) number++;
  return withFlags(command.filter((word) => word !== "--extend"), ["--out", folderBeside(root, String(number))]);
}

/** The user's command as an extension that loses nothing, if more values or a higher `minSeeds` are all that it needs. */
export function commandToExtend(request: RunRequest, stored: Experiment, lost: Loss[]): CommandWords | undefined {
  // `merge` has no flags for keys.
  if (request.pooled && lost.length > 0) return undefined;
  const { command, plan } = request;
  let whole = plan.experiment;
  const flags: string[][] = [];
  for (const { key } of lost.filter(({ key }) => key === "minSeeds" || key !== "pattern" && keyNamed(key).sweeps)) {
    const values = key === "minSeeds"
      ? { minSeeds: fewestSeedsAfter(stored) }
      : new Problems().attempt(undefined, () => pooled([stored, whole], key));
    if (!values) return undefined;
    whole = { ...whole, [key]: values[key as keyof typeof values] };
    flags.push([flagOf(key), key === "minSeeds" ? String(whole.minSeeds) : valuesAsFlag(whole, key)]);
  }
  const wouldWork = losses(stored, whole).length === 0 && flags.join().length <= LONGEST_FLAGS;
  return wouldWork ? withFlags(command, ["--extend"], ...flags) : undefined;
}

function isOfRuns({ key }: Loss): boolean {
  return key !== "keep" && key !== "census" && key !== "censusEvery";
}

/** Says what the pending extension is, and gives the commands that finish it. */
export function refuseOtherExtension({ root, plan, shard }: RunRequest, lead = ""): void {
  const home = join(root, EXTENSION);
  const { manifest: begun } = inspect(home);
  const stored = readManifest(root);
  // An extension to the folder's own experiment is done along with any other.
  if (!begun || isSameExperiment(begun.config, stored!.config)) return;
  if (isSameExperiment(begun.config, plan.experiment) && begun.shard?.count === shard?.count) return;

  const changes = describeKeys(begun.config, differences(begun.config, stored!.config));
  const inShards = begun.shard ? ` in ${counted(begun.shard.count, "shard")}` : "";
  const config = join(home, begun.shard ? shardFolder(begun.shard) : "", MANIFEST);
  const again = ["run", asArgument(config), "--out", asArgument(root), "--extend"];
  const count = begun.shard?.count ?? 0;
  const shardsShown = Array.from({ length: Math.min(count, MAX_SHARDS_SHOWN) }, (_, at) => `${at + 1}/${count}`);
  const commands = begun.shard
    ? [...shardsShown.map((each) => [...again, "--shard", each]), ["merge", asArgument(root)]]
    : [again];
  const rest = count > MAX_SHARDS_SHOWN ? `, with every shard up to ${count}/${count}` : "";
  const refusal = `${lead}another extension of ${root} has begun${inShards}, to ${changes}.\n` +
    `Either delete ${home} to abandon it, or finish it${rest}:`;
  throw offering(new InputError(refusal), ...commands);
}
