// From what was typed to the experiment that is meant, its folder and its workers.
import { existsSync, statSync } from "node:fs";
import { join, parse, sep } from "node:path";
import { inputsOfFlags, type KeyFlags } from "../../config/flags.ts";
import { CurableError, FROM_PROGRAM, inputOf, Problems } from "../../config/input.ts";
import { inputOfFile } from "../../config/json.ts";
import { FLAG_KEYS, flagOf } from "../../config/keys.ts";
import { readOverFolder } from "../../config/over_folder.ts";
import { type Config, readConfig } from "../../config/read.ts";
import { NAME_THE_FOLDER, PATTERN_ENDING, readInputFile, userPath } from "../../config/user_files.ts";
import { wholeNumber } from "../../config/values.ts";
import { asArgument, withFlags } from "../../messages/commands.ts";
import { DamageError, InputError, locating, offering } from "../../messages/problems.ts";
import { quoted } from "../../messages/wording.ts";
import { describePatterns } from "../../plan/describe.ts";
import { folderName } from "../../plan/folder_name.ts";
import { isSameExperiment, losses } from "../../plan/overlap.ts";
import { Plan } from "../../plan/plan.ts";
import { MAX_SHARDS, type Shard } from "../../plan/shards.ts";
import { exists } from "../../store/files.ts";
import { requireResults } from "../../store/folder.ts";
import { type Manifest, parseManifest } from "../../store/manifest.ts";
import { MANIFEST } from "../../store/names.ts";
import { commandToExtend, inNewFolder } from "../../store/opening/refusals.ts";
import type { RunRequest } from "../../store/opening/request.ts";
import { SPACE_ENDS_A_VALUE, typedCommand } from "../invocation.ts";
import { note, warn } from "../terminal/output.ts";
import { KEYS_OF_A_HUNT, readTimeLimit, type TimeLimit } from "./time_limit.ts";
import { readWorkers } from "./workers.ts";

/** Stands for the config's name where there is no config. */
const NAME_WITHOUT_CONFIG = "sweep";

export interface RunOptions extends KeyFlags {
  out?: string;
  workers?: string;
  for?: string;
  dryRun?: boolean;
  extend?: boolean;
  force?: boolean;
  shard?: string;
  report: boolean;
  quiet?: boolean;
}

type Asked = Config & { manifest?: Manifest };

export interface RunCommand {
  request: RunRequest;
  workers: number;
  timeLimit?: TimeLimit;
  /** The manifest that served as the config, if this is its experiment unchanged, run into another folder. */
  expected?: Manifest;
}

export function readRunCommand(configPath: string | undefined, options: RunOptions): RunCommand {
  const workers = readWorkers(options.workers);
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  const flagged = FLAG_KEYS.filter((name) => options[name] !== undefined);
  const folder = configPath && statSync(configPath, { throwIfNoEntry: false })?.isDirectory() ? configPath : undefined;
  refuseContradictions(options, flagged.length > 0, configPath, folder);

  const { experiment, warnings, hasReadPatterns, manifest } = readOrOfferCure(options, configPath, folder);
  warnings.forEach(warn);
  if (hasReadPatterns && !options.quiet) {
    note(describePatterns(experiment.pattern!, experiment.size, experiment.boundary));
  }
  const configName = configPath === undefined ? NAME_WITHOUT_CONFIG : parse(configPath).name;
  const named = options.out ?? folder;
  const root = named ??
    join("results", folderName(configName, experiment, flagged, options.for === undefined ? "" : "_timed"));
  // A command that is offered with other flags must still lead to this folder.
  const command = !named && flagged.length > 0
    ? withFlags(typedCommand(), ["--out", asArgument(root)])
    : typedCommand();
  const { force = false, extend = false } = options;
  const isRepeat = manifest?.complete && root !== folder && isSameExperiment(manifest.config, experiment);
  const isBare = extend && root === folder && flagged.length === 0 && options.for === undefined;
  const request = { root, plan: new Plan(experiment), shard, force, extend, fillsErrors: isBare || undefined, command };
  if (options.for !== undefined) {
    return { request, workers, timeLimit: readTimeLimit(options.for, request, flagged.includes("seeds")) };
  }
  return { request, workers, expected: isRepeat ? manifest : undefined };
}

function refuseContradictions(options: RunOptions, hasKeyFlags: boolean, configPath?: string, folder?: string): void {
  const { extend, force, out } = options;
  if (configPath === undefined && !hasKeyFlags) {
    throw offering(new InputError("name a config, or give its keys as flags:"), ["run", "--seeds", "1..100"]);
  }
  if (options.pattern && PATTERN_ENDING.test(configPath ?? "")) throw new InputError(NAME_THE_FOLDER);
  if (extend && force) {
    throw new InputError("--extend keeps the results that are there, and --force deletes them: give only one");
  }
  if (out !== undefined) return;
  if (extend && hasKeyFlags && !folder) {
    throw new InputError("with keys as flags, --extend needs --out, or the folder to extend in place of the config");
  }
  const advice = "if you mean that, name it with --out";
  if (force && folder) throw new InputError(`--force would delete ${folder}, which is also the config: ${advice}`);
}

/** Where a folder's own keys do not allow what the flags ask for, the refusal has a command that works. */
function readOrOfferCure(options: RunOptions, path?: string, folder?: string): Asked {
  try {
    return readExperiment(options, path, folder);
  } catch (error) {
    if (!(error instanceof CurableError) || !folder) throw error;
    const cured = new Problems().attempt(undefined, () => readExperiment({ ...options, ...error.cure }, path, folder));
    if (!cured) throw error;
    const flags = Object.entries(error.cure).map(([key, value]) =>
      value === false ? [flagOf(key).replace("--", "--no-")] : [flagOf(key), String(value)]
    );
    const command = withFlags(
      typedCommand().filter((word) => !(word === "--objects" && "objects" in error.cure)),
      ...flags,
    );
    if (options.out !== undefined) throw offering(error, command);
    const request = { root: folder, plan: new Plan(cured.experiment), force: false, extend: true, command };
    const stored = cured.manifest!.config;
    throw offering(error, commandToExtend(request, stored, losses(stored, cured.experiment)) ?? inNewFolder(request));
  }
}

/** A results folder or its manifest serves as a config, so that results can be reproduced from themselves alone. */
function readExperiment(options: RunOptions, path?: string, folder?: string): Asked {
  if (path !== undefined && looksLikeRestOfList(path)) {
    throw new InputError(`${path}: no such file. ${SPACE_ENDS_A_VALUE}`);
  }
  const problems = new Problems();
  const ofHunt = options.for === undefined ? [] : [inputOf(KEYS_OF_A_HUNT, FROM_PROGRAM)];
  const overConfig = [...ofHunt, ...inputsOfFlags(options, problems)];
  if (path === undefined) return readConfig(overConfig, problems);
  const text = folder ? "" : locating(path, () => readInputFile(path));
  const manifest = folder ? manifestOfFolder(folder) : manifestOrRefusal(text, path);
  if (manifest) return { ...readOverFolder(manifest.config, overConfig, problems), manifest };
  return readConfig([inputOfFile(path, text, problems), ...overConfig], problems);
}

/** As the second number does in `--density 0.1, 0.2`. */
function looksLikeRestOfList(path: string): boolean {
  return !existsSync(path) && /^[\d.,&\]}]/.test(path) && !path.endsWith(".json");
}

function manifestOfFolder(folder: string): Manifest {
  const manifest = requireResults(folder);
  const isShard = manifest.shard !== undefined && exists(join(folder, MANIFEST));
  const isOfExtension = manifest.kept !== undefined;
  if (!isShard && !isOfExtension) return manifest;
  const upwards = isShard && isOfExtension ? `..${sep}..` : "..";
  const root = userPath(folder + sep + upwards, "the folder's name");
  const kind = isShard ? "a shard" : "an extension";
  throw new InputError(`${folder} is ${kind} of the results folder ${root}: name that`);
}

/** As a config, a damaged manifest is bad input. */
function manifestOrRefusal(text: string, path: string): Manifest | undefined {
  try {
    return parseManifest(text, path);
  } catch (error) {
    throw error instanceof DamageError ? new InputError(error.message) : error;
  }
}

function parseShard(text: string): Shard {
  const parts = text.split("/");
  if (parts.length !== 2) throw new InputError(`--shard must be I/N, such as 1/4, got ${quoted(text)}`);
  const count = wholeNumber(1, MAX_SHARDS).parse(parts[1], "the N of --shard I/N");
  return { index: wholeNumber(1, count).parse(parts[0], "the I of --shard I/N"), count };
}
