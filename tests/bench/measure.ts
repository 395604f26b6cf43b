// Times whole processes. Rivals run in turn, so that a machine's slow spells fall on both.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, createReadStream, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseCsv } from "../../src/tables/csv.ts";
import { ROOT } from "../support/program.ts";

/** Gives its seconds. */
export type Job = () => Promise<number>;

export async function execute([command, ...args]: string[], env = {}, cwd?: string) {
  const options = { args, cwd, env: { INIT_CWD: "", ...env } };
  const { success, stdout, stderr } = await new Deno.Command(command, options).output();
  const text = new TextDecoder();
  if (!success) throw new Error(`${command} ${args.join(" ")} failed:\n${text.decode(stderr)}`);
  return { stdout: text.decode(stdout), stderr: text.decode(stderr) };
}

/** Builds one of this folder's bit-packed C programs, with the processor's widest vectors. */
export async function compileWide(source: string, program: string): Promise<void> {
  const wide = Deno.build.arch === "x86_64" ? ["-mprefer-vector-width=512"] : [];
  await execute(["cc", "-O3", "-march=native", ...wide, "-o", program, join(import.meta.dirname!, source)]);
}

export async function seconds(action: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await action();
  return (performance.now() - started) / 1000;
}

export async function peakMegabytes(command: string[]): Promise<number> {
  const { stderr } = await execute(["/usr/bin/time", "-f", "%M", ...command]);
  return Number(stderr.trim().split("\n").at(-1)) * 1024 / 1e6;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Each job's time in each round. */
export async function inTurn(rounds: number, ...jobs: Job[]): Promise<number[][]> {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) times[index].push(await job());
  }
  return times;
}

export function medianRatio(above: number[], below: number[]): number {
  return median(above.map((time, round) => time / below[round]));
}

/** A command of the lifesweep in `project`, as users start it. */
export function task(project: string, ...words: string[]): string[] {
  return [Deno.execPath(), "task", "--quiet", "--config", join(project, "deno.json"), ...words];
}

export const ONE_WORKER = ["--workers", "1", "--no-report"];

/** An experiment that can be run again and again, each time afresh. It has no census unless it asks for one. */
export class Trial {
  readonly home = Deno.makeTempDirSync();
  readonly out = join(this.home, "out");

  constructor(config: Record<string, unknown>, readonly project = ROOT) {
    Deno.writeTextFileSync(join(this.home, "config.json"), JSON.stringify({ census: "none", ...config }));
  }

  /** Empties the results folder, or fills it with a copy of another's, and gives the command. */
  prepare(flags = ONE_WORKER, from?: Trial): string[] {
    rmSync(this.out, { recursive: true, force: true });
    if (from) cpSync(from.out, this.out, { recursive: true });
    return this.command(flags);
  }

  command(flags: string[]): string[] {
    return task(this.project, "run", join(this.home, "config.json"), "--out", this.out, "--quiet", ...flags);
  }

  job(flags = ONE_WORKER, { env, from }: { env?: Record<string, string>; from?: Trial } = {}): Job {
    return async () => {
      await this.#warmUp(flags, env);
      const command = this.prepare(flags, from);
      return await seconds(() => execute(command, env));
    };
  }

  /** Deno keeps compiled code for one set of V8 flags at a time, so rivals in turn would each find it stale. */
  async #warmUp(flags: string[], env?: Record<string, string>): Promise<void> {
    using oneRun = new Trial({}, this.project);
    await execute(oneRun.prepare(flags), env);
  }

  read(name: string): string {
    return Deno.readTextFileSync(join(this.out, name));
  }

  /** For a release with other columns: every value of its runs, and the bytes of its objects. */
  assertSameRuns(other: Trial): void {
    const [ours, theirs] = [this, other].map((trial) => parseCsv<string>(trial.read("runs.csv")));
    assert.equal(ours.length, theirs.length);
    theirs.forEach((run, at) => assert.deepEqual({ ...ours[at], ...run }, ours[at]));
    if (existsSync(join(other.out, "objects.csv"))) assert.ok(this.read("objects.csv") === other.read("objects.csv"));
  }

  async assertSameTables(other: Trial): Promise<void> {
    const digest = async (path: string) => {
      const hash = createHash("sha256");
      for await (const chunk of createReadStream(path)) hash.update(chunk);
      return hash.digest("hex");
    };
    for (const name of Object.keys(JSON.parse(other.read("manifest.json")).columns)) {
      assert.equal(await digest(join(this.out, name)), await digest(join(other.out, name)), name);
    }
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.home, { recursive: true });
  }
}
