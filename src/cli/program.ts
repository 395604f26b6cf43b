// The command line: the only module that knows the argument parser. Commands load when they are used.
import { extname } from "node:path";
import { Command, CommanderError, Option } from "commander";
import project from "../../deno.json" with { type: "json" };
import { aboutInExperiment, FLAG_KEYS, flagOf, type KeyName, keyNamed, KEYS, RUN_KEYS } from "../config/keys.ts";
import { NAME_THE_FOLDER, PATTERN_ENDING, userPath } from "../config/user_files.ts";
import { EXPORTERS } from "../export/exporters.ts";
import { InputError, offering } from "../messages/problems.ts";
import { hearPassingWarnings } from "../messages/warnings.ts";
import { abridged, quoted } from "../messages/wording.ts";

import { reportFailure } from "./failure.ts";
import { readGeneration, readGenerations } from "./generations.ts";
import { commandLine, enterInvocation, SPACE_ENDS_A_VALUE } from "./invocation.ts";
import { print, show, type Stream, streams, warn } from "./terminal/output.ts";

const EXAMPLES: Record<string, string[]> = {
  init: ["experiment.json"],
  run: [
    "experiment.json",
    "experiment.json --dry-run",
    "--size 30 --density 0.1..0.9..0.1 --seeds 1..50",
    "results/experiment --seeds 1..1000 --extend",
    "experiment.json --for 2m",
  ],
  replay: [
    "results/experiment 17",
    "--seed 4354 --size 50 --density 0.25 --watch",
    "--seed 1 --rle --at end",
    "--seed 1 --size 20 --cells --at 0..100",
    "--seed 1 --gif run.gif",
  ],
  export: [
    "results/experiment --xlsx experiment.xlsx",
    "results/experiment --parquet tables --boards longest --top 100",
    "results/experiment --finds finds",
  ],
  verify: ["results/experiment", "results/experiment --runs 5"],
  merge: ["results/experiment", "results/alice results/bob --out results/class"],
  report: ["results/experiment"],
};

function examples(names: string[], most: number): string {
  const lines = names.flatMap((name) => EXAMPLES[name].slice(0, most).map((words) => `${commandLine(name)} ${words}`));
  return `\nExamples:\n  ${lines.join("\n  ")}`;
}

function addCommand(program: Command, name: string, about: string): Command {
  return program.command(name).description(about)
    .addHelpText("after", () => examples([name], Infinity))
    // The parser's own refusal of more arguments would come first, and never names the cause.
    .allowExcessArguments()
    .hook("preAction", (command) => refuseExtraArguments(command));
}

function refuseExtraArguments(command: Command): void {
  const extra = command.name() === "merge" ? [] : command.args.slice(command.registeredArguments.length);
  if (extra.length === 0) return;
  if (["report", "export"].includes(command.name())) {
    const pooling = ["merge", ...command.args, "--out", "results/pooled"];
    throw offering(new InputError(`${command.name()} takes one folder. To pool these into one:`), pooling);
  }
  const advice = command.opts().pattern && PATTERN_ENDING.test(extra[0]) ? NAME_THE_FOLDER : SPACE_ENDS_A_VALUE;
  command.error(`error: too many arguments for ${command.name()}: ${abridged(extra, 4)}\n${advice}`);
}

function keyOption(name: KeyName, valueName: string, about: string): Option {
  const { type, default: byDefault } = keyNamed(name);
  if (type.isSwitch) return new Option(flagOf(name), about);
  return new Option(`${flagOf(name)} <${valueName}>`, byDefault ? `${about} (default: ${byDefault})` : about);
}

/** These are no flags, but people try them, and the parser would suggest the wrong ones. */
function addMistakenFlags(command: Command): void {
  const advice: Record<string, (count: string) => string> = {
    generations: (count) => `to run for that many, write --stop never --max-generations ${count}`,
    ...command.name() === "run" && { runs: (count: string) => `each seed gives one run, so write --seeds 1..${count}` },
  };
  for (const [name, adviceFor] of Object.entries(advice)) {
    const refuse = (count: string): never => {
      throw new InputError(`there is no --${name}: ${adviceFor(count)}`);
    };
    command.addOption(new Option(`--${name} <n>`).hideHelp().argParser(refuse));
  }
}

/** The parser takes whatever follows a flag as its value, even the next flag. */
function withoutDash(typed: string, what: string): string {
  if (!typed.startsWith("-")) return typed;
  throw new InputError(
    `${what} needs a path, but got ${quoted(typed)}. For a name that starts with a dash, write ./${typed}`,
  );
}

const pathNamed = (what: string) => (typed: string): string => userPath(withoutDash(typed, what), what);
/** A flag that is named for the kind of file that it writes. Under another kind's ending, that would not open. */
const fileNamed = (kind: string) => (typed: string): string => {
  const ending = extname(withoutDash(typed, `--${kind}`));
  if (ending === "" || ending.toLowerCase() === `.${kind}`) return userPath(typed, `--${kind}`);
  throw new InputError(`--${kind} writes only that kind of file: name it ${typed.slice(0, -ending.length)}.${kind}`);
};
const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const collectPattern = (typed: string, earlier?: string[]): string[] =>
  collect(withoutDash(typed, "--pattern"), earlier);
const FOLDER = pathNamed("the results folder");

function withoutFlag(description: string, command: Command): string {
  if (!command.options.some(({ long }) => long === description.split("=")[0])) return description;
  throw new InputError(`--description needs some text, but got the flag ${description}`);
}

/** The keys that a first experiment needs. The help lists them first. */
const FIRST_KEYS: KeyName[] = ["size", "density", "seeds", "boundary", "stop", "description"];

function addKeyOptions(command: Command, names: KeyName[]): void {
  for (const name of names) {
    const option = keyOption(name, keyNamed(name).sweeps ? "values" : "value", aboutInExperiment(keyNamed(name)));
    if (name === "pattern") option.argParser(collectPattern);
    if (name === "description") option.argParser((typed) => withoutFlag(typed, command));
    if (option.required) command.addOption(option);
    else command.addOption(option).option(flagOf(name).replace("--", "--no-"), `The opposite of ${flagOf(name)}.`);
  }
}

function addRun(program: Command): void {
  const command = addCommand(program, "run", "run an experiment, resume it or extend it")
    .argument("[config]", "a JSON config, or a results folder", pathNamed("the config"))
    .optionsGroup("What to run. Give one value, a list (20,50) or a range (0.1..0.9..0.1):");
  addKeyOptions(command, FIRST_KEYS);
  command.optionsGroup("How to run it:")
    .option("--out <dir>", "the results folder (default: results/<the config's name>)", pathNamed("--out"))
    .option("--workers <n>", "how many threads simulate (default: one for each core)")
    .option("--for <time>", "hunt: run new seeds for this long, such as 30s or 8h, and keep the best finds")
    .option("--dry-run", "show the plan and estimate time and disk; write nothing")
    .option("--extend", "keep the runs that the folder holds, and add the missing ones")
    .option("--force", "delete the results that are there and start afresh")
    .option("--shard <i/n>", "run only part I of N, as on a cluster; merge joins the parts")
    .option("--no-report", "do not write report.html")
    .option("--quiet", "print only warnings and errors")
    .optionsGroup("More keys. Like those above, each replaces the config's value:")
    .action(async (config, options) => await (await import("./run/run.ts")).run(config, options));
  addKeyOptions(command, FLAG_KEYS.filter((name) => !FIRST_KEYS.includes(name)));
  addMistakenFlags(command);
}

function addReplay(program: Command): void {
  const command = addCommand(program, "replay", "run one simulation again, and show its census or its board")
    .argument("[dir]", "a results folder", FOLDER)
    .argument("[run_id]", "a run in it")
    .option("--rle", "print the board as RLE, for Golly")
    .option("--cells", "print the board as rows of . and O")
    .option(
      "--at <generation>",
      "the generation that --rle or --cells prints: a number, or end; --cells also takes a list or a range (default: 0)",
      readGenerations,
    )
    .option("--watch", "animate the run in the terminal")
    .option("--objects", "print the objects that it leaves behind")
    .option("--activity", "add each generation's births and deaths to the census")
    .option("--gif <file>", "write an animation of it", fileNamed("gif"))
    .option("--fps <n>", "the animation's frames a second, 1 to 50 (default: 20)")
    .option("--force", "replace the animation's file")
    .option("--quiet", "do not say which run it is, or what was read from the pattern's file")
    .optionsGroup("The run's values, in place of a run_id. After a folder, they pick one of its runs:")
    .option("--seed <n>", "The seed that decides the random starting board, and any other chances.")
    .action(async (dir, runId, options) => await (await import("./replay/replay.ts")).replay(dir, runId, options));
  for (const name of RUN_KEYS) {
    const option = keyOption(name, name === "pattern" ? "file" : "value", keyNamed(name).about);
    command.addOption(name === "pattern" ? option.argParser((typed) => withoutDash(typed, "--pattern")) : option);
  }
  addMistakenFlags(command);
}

function addExport(program: Command): void {
  const command = addCommand(program, "export", "write results for a spreadsheet, a notebook, a paper or Golly")
    .argument("<dir>", "a complete results folder", FOLDER)
    .action(async (dir, flags) => await (await import("./export.ts")).exportResults(dir, flags));
  for (const [name, { target, about }] of Object.entries(EXPORTERS)) {
    command.option(`--${name} <${target}>`, about, target === "file" ? fileNamed(name) : pathNamed(`--${name}`));
  }
  command.option("--top <n>", "how many boards (default: 10) or finds (default: 1000)")
    .option(
      "--at <generation>",
      "which board of each run: a number, or end (default: 0)",
      (typed) => readGeneration(typed),
    )
    .option(
      "--where <name=value>",
      "only runs that match, such as density=0.3 or object=pulsar; may be repeated",
      collect,
    )
    .option("--force", "replace files that exist");
}

/** The parser would keep the last of them, and say nothing. */
function refuseRepeatedFlags(command: Command): void {
  const seen = new Map<string, string>();
  for (const option of command.options.filter(({ parseArg }) => parseArg !== collect && parseArg !== collectPattern)) {
    command.on(`option:${option.name()}`, () => {
      const name = option.attributeName();
      const earlier = seen.get(name);
      if (!earlier) return void seen.set(name, option.long!);
      if (earlier !== option.long) {
        throw new InputError(`${earlier} and ${option.long} contradict each other: keep one`);
      }
      const isSweep = command.name() === "run" && name in KEYS && keyNamed(name as KeyName).sweeps;
      throw new InputError(
        `${earlier} is given twice: ${isSweep ? "list its values in one, with commas" : "keep one"}`,
      );
    });
  }
}

function buildProgram(): Command {
  const program = new Command("lifesweep")
    .description("Runs Game of Life experiments, from a config to CSV.")
    .version(project.version)
    .exitOverride()
    .configureOutput({ writeOut: print, writeErr: show })
    .showHelpAfterError("(add --help for usage and examples)")
    .addHelpText("after", () => examples(Object.keys(EXAMPLES), 1));

  addCommand(program, "init", "write a commented starter config")
    .argument("[file]", "where to write it", "experiment.json")
    .action(async (file) => await (await import("./init.ts")).init(withoutDash(file, "init")));
  addRun(program);
  addReplay(program);
  addExport(program);
  addCommand(program, "verify", "check the checksums, and a sample of runs against the reference engine")
    .argument("<dir>", "a results folder", FOLDER)
    .option("--runs <n>", "check this many runs from start to end, however long that takes")
    .action(async (dir, flags) => await (await import("./verify.ts")).verify(dir, flags));
  addCommand(program, "merge", "join the parts of a run with --shard, or combine folders that differ in one key")
    .argument("<dirs...>", "the folder that holds the shards, or the folders to pool")
    .option("--out <dir>", "the folder for the pooled runs", pathNamed("--out"))
    .option("--extend", "add to that folder, if it holds some of the pooled runs already")
    .option("--workers <n>", "how many threads simulate what cannot be copied (default: one for each core)")
    .action(async (dirs, flags) => await (await import("./merge.ts")).merge(dirs.map(FOLDER), flags));
  addCommand(program, "report", "write report.html again")
    .argument("<dir>", "a results folder", FOLDER)
    .action(async (dir) => await (await import("./report.ts")).report(dir));
  program.commands.forEach(refuseRepeatedFlags);
  return program;
}

/** Runs a command in a folder, which becomes the process's own. Gives the exit status. */
export async function main(args: string[], folder: string, stdout: Stream, stderr: Stream): Promise<number> {
  Object.assign(streams, { stdout, stderr });
  hearPassingWarnings(warn);
  try {
    if (folder !== ".") Deno.chdir(folder);
    const typed = enterInvocation(args);
    await buildProgram().parseAsync(typed, { from: "user" });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    // The reader has had enough, as `head` does.
    if (error instanceof Deno.errors.BrokenPipe) return 0;
    return reportFailure(error);
  }
}
