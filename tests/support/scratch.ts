import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { split } from "shlex";
import { workFoldersIn } from "../../src/store/folder.ts";
import { parseCsv } from "../../src/tables/csv.ts";
import { callMain } from "./in_process.ts";
import { LIFESWEEP, ROOT, start } from "./program.ts";

export const QUIETLY = ["--quiet", "--no-report"];

/** The words of each command that a message offers. */
export function commandsIn(message: string) {
  return (message.match(/(?<=lifesweep )(run|merge|report|export|replay|verify) .*/g) ?? []).map(split);
}

/** A temporary folder to run lifesweep in. Paths are relative to it. */
export class Scratch {
  readonly root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "lifesweep-" }));

  readonly env: Record<string, string> = {};

  constructor(files: Record<string, unknown> = {}) {
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  path(...names: string[]) {
    return join(this.root, ...names);
  }

  /** Anything but text and bytes is written as JSON. */
  write(name: string, content: unknown) {
    Deno.mkdirSync(dirname(this.path(name)), { recursive: true });
    if (content instanceof Uint8Array) Deno.writeFileSync(this.path(name), content);
    else Deno.writeTextFileSync(this.path(name), typeof content === "string" ? content : JSON.stringify(content));
  }

  read(name: string) {
    return Deno.readTextFileSync(this.path(name));
  }

  edit(name: string, change: (text: string) => string) {
    const before = this.read(name);
    const after = change(before);
    assert.notEqual(after, before);
    this.write(name, after);
  }

  rows(name: string) {
    return parseCsv<string>(this.read(name));
  }

  /** The path of a file in the part that a folder holds, whatever that is called just now. */
  inPart(folder: string, name: string, kind = "rows") {
    return `${folder}/${basename(workFoldersIn(this.path(folder), kind)[0] ?? "none")}/${name}`;
  }

  hasInPart(folder: string, name: string, kind = "rows") {
    return this.has(this.inPart(folder, name, kind));
  }

  has(name: string) {
    return existsSync(this.path(name));
  }

  remove(name: string) {
    Deno.removeSync(this.path(name), { recursive: true });
  }

  copy(from: string, to: string) {
    cpSync(from.startsWith(ROOT) ? from : this.path(from), this.path(to), { recursive: true });
  }

  list(folder = ".") {
    return (readdirSync(this.path(folder), { recursive: true }) as string[]).sort();
  }

  /** The same without hidden files. */
  visible(folder = ".") {
    return this.list(folder).filter((name) => !basename(name).startsWith("."));
  }

  /** The checksum of every CSV that a notebook could glob, by name. */
  tables(folder: string) {
    const digest = (name: string) =>
      createHash("sha256").update(Deno.readFileSync(this.path(folder, name))).digest("hex");
    return Object.fromEntries(
      this.list(folder).filter((name) => name.endsWith(".csv")).map((name) => [name, digest(name)]),
    );
  }

  assertSameTables(folder: string, expected: string) {
    assert.ok(this.has(`${expected}/summary.csv`));
    assert.deepEqual(this.tables(folder), this.tables(expected));
    assert.equal(this.read(`${folder}/sums.jsonl`), this.read(`${expected}/sums.jsonl`));
    // A frozen folder keeps the version that wrote it.
    const manifestOf = (name: string) => this.read(`${name}/manifest.json`).replace(/"version": .*/, "");
    assert.equal(manifestOf(folder), manifestOf(expected));
  }

  /** In a process of its own, for tests of signals, locks and kills. */
  start(...args: string[]) {
    return start([...LIFESWEEP, ...args], this.root);
  }

  call(...args: string[]) {
    return callMain(args, this.root, this.env);
  }

  async ok(...args: string[]) {
    const exit = await this.call(...args);
    assert.equal(exit.code, 0, `${args.join(" ")}\n${exit.stdout}${exit.stderr}`);
    return exit;
  }

  /** Types the command that a message ends with. */
  follow(message: string) {
    return this.ok(...commandsIn(message).at(-1));
  }

  /** Changes a table and its checksum together, as a faulty engine would have. */
  forge(name: string, change: (text: string) => string) {
    const checksum = () => this.tables(dirname(name))[basename(name)];
    const before = checksum();
    this.edit(name, change);
    this.edit(`${dirname(name)}/manifest.json`, (text) => text.replace(before, checksum()));
  }

  /** Runs `config.json` into a folder. */
  run(out: string, ...flags: string[]) {
    return this.ok("run", "config.json", "--out", out, ...QUIETLY, ...flags);
  }

  async runShards(out: string, count: number, ...flags: string[]) {
    for (let index = count; index >= 1; index--) await this.run(out, "--shard", `${index}/${count}`, ...flags);
  }

  async fails(status: number, message: RegExp, ...args: string[]) {
    const { code, stderr } = await this.call(...args);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /^\s+at /m);
    assert.equal(code, status, stderr);
    return stderr;
  }

  [Symbol.dispose]() {
    this.remove(".");
  }
}
