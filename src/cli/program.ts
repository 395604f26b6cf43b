// The command line: the only module that knows the argument parser. Commands load when they are used.
import { fileURLToPath } from "node:url";
import { Command, CommanderError, Option } from "commander";
import project from "../../deno.json" with { type: "json" };
import { InputError, messageOf } from "../messages/errors.ts";
import { Interrupted } from "./interruption.ts";
import { commandLine, enterTypedFolder } from "./invocation.ts";
import { note, print } from "./output.ts";

const EXAMPLES: Record<string, string[]> = {
  init: ["experiment.json"],
  run: ["experiment.json", "experiment.json --dry-run", "experiment.json --shard 1/4"],
  replay: ["results/experiment 17", "--seed 4354 --size 50 --density 0.25 --watch", "--seed 1 --rle --at 100"],
  verify: ["results/experiment"],
  merge: ["results/experiment"],
  report: ["results/experiment"],
};

function buildProgram(): Command {
  const example = (name: string, words: string): string => `\n  ${commandLine(name)} ${words}`;
  const program = new Command("lifesweep")
    .description("Runs Game of Life experiments, from a config to CSV.")
    .version(project.version)
    .exitOverride()
    .configureOutput({ writeOut: print })
    .showHelpAfterError("(add --help for usage and examples)")
    .addHelpText(
      "after",
      `\nExamples:${Object.entries(EXAMPLES).map(([name, [first]]) => example(name, first)).join("")}`,
    );
  const command = (name: string, about: string): Command =>
    program.command(name).description(about)
      .addHelpText("after", `\nExamples:${EXAMPLES[name].map((words) => example(name, words)).join("")}`);

  command("init", "write a commented starter config")
    .argument("[file]", "where to write it", "experiment.json")
    .action(async (file) => await (await import("./init.ts")).init(file));

  command("run", "run an experiment, or resume it")
    .argument("<config>", "a JSON config, or the manifest.json of earlier results")
    .option("--out <dir>", "the results folder (default: results/<the config's name>)")
    .option("--workers <n>", "how many threads simulate (default: one for each core)")
    .option("--dry-run", "show the plan and estimate time and disk; write nothing")
    .option("--force", "delete the results that are there and start afresh")
    .option("--shard <i/n>", "run share I of N, to be joined by merge")
    .option("--no-report", "do not write report.html")
    .option("--quiet", "print only warnings and errors")
    .action(async (config, options) => await (await import("./run.ts")).run(config, options));

  command("replay", "run one simulation again, and print its census or its board")
    .argument("[dir]", "a results folder")
    .argument("[run_id]", "a run in it")
    .option("--seed <n>", "without a folder: the soup's seed")
    .option("--pattern <file>", "without a folder: an .rle or .cells file")
    .option("--size <size>", "a side, or WIDTHxHEIGHT (default: 50)")
    .option("--density <d>", "0 to 1 (default: 0.25)")
    .option("--boundary <kind>", "dead or torus (default: dead)")
    .option("--rule <rule>", "a Life-like rule (default: B3/S23)")
    .option("--stop <rule>", "unchanged or repeat (default: unchanged)")
    .option("--window <n>", "the unchanged generations that end a run (default: 10)")
    .option("--max-generations <n>", "the cap (default: 100000)")
    .addOption(new Option("--rle", "print the board as RLE, for Golly").conflicts(["cells", "watch"]))
    .addOption(new Option("--cells", "print the board as rows of . and O").conflicts("watch"))
    .option("--at <generation>", "which board --rle or --cells prints (default: 0)")
    .option("--watch", "animate the run in the terminal")
    .action(async (dir, runId, options) => await (await import("./replay.ts")).replay(dir, runId, options));

  command("verify", "check the checksums, and a sample of runs against the reference engine")
    .argument("<dir>", "a results folder")
    .action(async (dir) => await (await import("./verify.ts")).verify(dir));

  command("merge", "join finished shards into the files of one run")
    .argument("<dir>", "the folder that holds the shards")
    .action(async (dir) => await (await import("./merge.ts")).merge(dir));

  command("report", "write report.html again")
    .argument("<dir>", "a results folder")
    .action(async (dir) => await (await import("./report.ts")).report(dir));
  return program;
}

function explain(error: unknown): string {
  // Only a bug of ours gets a stack trace.
  if (error instanceof TypeError || error instanceof ReferenceError) return error.stack ?? error.message;
  if (!(error instanceof Deno.errors.NotCapable)) return messageOf(error);
  return `${error.message}\nThat flag is Deno's: deno run --allow-all ${fileURLToPath(Deno.mainModule)} COMMAND ...`;
}

/** Gives the exit status. */
export async function main(args: string[]): Promise<number> {
  try {
    enterTypedFolder();
    await buildProgram().parseAsync(args, { from: "user" });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    // The reader has had enough, as `head` does.
    if (error instanceof Deno.errors.BrokenPipe) return 0;
    note(explain(error));
    return error instanceof Interrupted ? error.status : error instanceof InputError ? 2 : 1;
  }
}
