// From what was typed to the experiment that is meant, its folder and its workers.
import { join, parse } from "node:path";
import { type KeyFlags, textsOfFlags } from "../../experiment/config/flags.ts";
import { type Config, readConfig, readConfigText, textOfFile } from "../../experiment/config/read.ts";
import { folderName } from "../../experiment/folder_name.ts";
import { FLAG_KEYS } from "../../experiment/keys.ts";
import { Plan } from "../../experiment/plan.ts";
import { MAX_SHARDS, type Shard } from "../../experiment/shard.ts";
import { wholeNumber } from "../../experiment/values.ts";
import { DamageError, InputError } from "../../messages/problems.ts";
import { quoted } from "../../messages/wording.ts";
import { type Manifest, parseManifest } from "../../results/folder/manifest.ts";
import type { Job } from "../../results/refusals.ts";
import { MAX_WORKERS } from "../../runner/pool.ts";
import { asArgument, commandLine, sameCommandWith } from "../invocation.ts";
import { warn } from "../terminal/output.ts";

/** Stands for the config's name where there is no config. */
const NAME_WITHOUT_CONFIG = "sweep";

export interface RunOptions extends KeyFlags {
  out?: string;
  workers?: string;
  dryRun?: boolean;
  extend?: boolean;
  force?: boolean;
  shard?: string;
  report: boolean;
  quiet?: boolean;
}

export function readJob(configPath: string | undefined, options: RunOptions): Job {
  const workers = options.workers === undefined
    ? cores()
    : wholeNumber(1, MAX_WORKERS).parse(options.workers, "--workers");
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  const flagged = FLAG_KEYS.filter((name) => options[name] !== undefined);
  refuseContradictions(configPath, flagged.length > 0, options);

  const { experiment, warnings } = readExperiment(configPath, options);
  warnings.forEach(warn);
  const configName = configPath === undefined ? NAME_WITHOUT_CONFIG : parse(configPath).name;
  const root = options.out ?? join("results", folderName(configName, experiment, flagged));
  const where = options.out === undefined && flagged.length > 0 ? ["--out", asArgument(root)] : [];
  const { force = false, extend = false } = options;
  const extendCommand = sameCommandWith("--extend", ...where);
  return { root, plan: new Plan(experiment), shard, force, extend, workers, extendCommand };
}

function refuseContradictions(configPath: string | undefined, hasKeyFlags: boolean, options: RunOptions): void {
  if (configPath === undefined && !hasKeyFlags) {
    throw new InputError(`name a config, or give its keys as flags:\n  ${commandLine("run", "--seeds", "1..100")}`);
  }
  if (options.extend && options.force) {
    throw new InputError("--extend keeps the results that are there, and --force deletes them: give only one");
  }
  if (options.extend && hasKeyFlags && options.out === undefined) {
    throw new InputError("with keys as flags, --extend needs --out: name the folder to extend");
  }
}

/** A manifest serves as a config under any name, so that results can be reproduced from themselves alone. */
function readExperiment(path: string | undefined, flags: KeyFlags): Config {
  if (path === undefined) return readConfig(textsOfFlags(flags));
  const text = readConfigText(path);
  const manifest = manifestOrRefusal(text, path);
  if (manifest) return readConfig(textsOfFlags(flags), manifest.config);
  return readConfig([textOfFile(path, text), ...textsOfFlags(flags)]);
}

/** As a config, a damaged manifest is bad input. */
function manifestOrRefusal(text: string, path: string): Manifest | undefined {
  try {
    return parseManifest(text, path);
  } catch (error) {
    throw error instanceof DamageError ? new InputError(error.message) : error;
  }
}

/** Inside a Slurm job, the machine's count of cores overstates what we may use. */
function cores(): number {
  const allocated = parseInt(Deno.env.get("SLURM_CPUS_ON_NODE") ?? "");
  return Math.min(allocated > 0 ? allocated : navigator.hardwareConcurrency, MAX_WORKERS);
}

function parseShard(text: string): Shard {
  const parts = text.split("/");
  if (parts.length !== 2) throw new InputError(`--shard must be I/N, such as 1/4, got ${quoted(text)}`);
  const count = wholeNumber(1, MAX_SHARDS).parse(parts[1], "the N of --shard I/N");
  return { index: wholeNumber(1, count).parse(parts[0], "the I of --shard I/N"), count };
}
