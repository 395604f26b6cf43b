// Needs git, tmux, Node and npm, and their way to the npm registry.
import assert from "node:assert/strict";
import { join as shellWords } from "shlex";
import { ENDLESS, VARIED } from "../support/experiments.ts";
import { HAS_WIDE_VECTORS, ROOT, start, succeed, TASK, until } from "../support/program.ts";
import { copyProject } from "../support/project.ts";
import { Scratch } from "../support/scratch.ts";

const npmInstall = (scratch, from) =>
  succeed(["npm", "install", "-g", "--prefix", scratch.path("prefix"), from], scratch.root);

/** Starts a sweep under nohup in a real shell, closes its terminal, and waits for the sweep to finish. */
async function assertOutlivesTerminal(scratch, program) {
  scratch.write("long.json", { size: 256, seeds: { count: 1500 }, census: "none" });
  const tmux = (...words) => succeed(["tmux", "-f", "/dev/null", "-S", scratch.path("socket"), ...words], scratch.root);
  await tmux("new-session", "-d", "bash --norc");
  await tmux("send-keys", `nohup ${shellWords(program)} run long.json --workers 1 &`, "Enter");
  await until(() => scratch.hasInPart("results/long", "runs.csv.part"), "the sweep to start");
  await tmux("kill-server");
  assert.ok(!scratch.has("results/long/runs.csv"), "it was over before the terminal closed");
  await until(() => scratch.read("nohup.out").includes("Charts: "), "the sweep to finish");
}

Deno.test("under nohup, a task outlives its terminal", async () => {
  using scratch = new Scratch();
  await assertOutlivesTerminal(scratch, TASK);
});

Deno.test("an npm install without its Deno says so, with the fix", async () => {
  using scratch = new Scratch();
  scratch.copy(`${ROOT}/bin`, "bin");
  const { code, stderr } = await start(["node", "bin/lifesweep.cjs", "--version"], scratch.root, { NODE_PATH: "" })
    .exit;
  assert.match(stderr, /^lifesweep cannot find the Deno .*\nInstall it again with --include=optional/);
  assert.equal(code, 1);
});

const WAYS = {
  async "a tarball"(scratch, checkout) {
    const { stdout } = await succeed(["npm", "pack", "--silent", "--pack-destination", scratch.root], checkout);
    await npmInstall(scratch, scratch.path(stdout.trim()));
    scratch.remove("checkout");
  },
  async "a git URL"(scratch, checkout) {
    await npmInstall(scratch, `git+file://${checkout}`);
    scratch.remove("checkout");
  },
  async "a clone, by Deno"(scratch, checkout) {
    const documented = /^deno install -g (.*\\\n)*.*/m.exec(scratch.read("checkout/docs/install.md"))[0];
    await succeed(["bash", "-c", documented], checkout, { DENO_INSTALL_ROOT: scratch.path("prefix") });
  },
};

for (const [way, install] of Object.entries(WAYS)) {
  Deno.test(`installed from ${way}, lifesweep gives the checkout's bytes and hears signals`, async () => {
    using scratch = new Scratch({ "config.json": VARIED, "endless.json": ENDLESS });
    await install(scratch, await copyProject(scratch, "checkout"));
    const lifesweep = scratch.path("prefix/bin/lifesweep");
    // A stale INIT_CWD, as an outer npm script leaves, must not move the results.
    await succeed([lifesweep, "run", "config.json"], scratch.root, { INIT_CWD: scratch.path("prefix") });
    await scratch.run("whole");
    scratch.assertSameTables("results/config", "whole");
    assert.ok(scratch.has("results/config/report.html"));
    assert.match((await succeed([lifesweep, "--version"], scratch.root)).stdout, /^\d+\.\d+\.\d+\n$/);

    const { stdout } = await succeed([lifesweep, "run", "config.json", "--dry-run"], scratch.root);
    assert.equal(stdout.includes("Engine: 256-bit"), HAS_WIDE_VECTORS && !way.endsWith("by Deno"));
    await assertOutlivesTerminal(scratch, [lifesweep]);

    const sweep = start([lifesweep, "run", "endless.json"], scratch.root);
    await until(() => scratch.hasInPart("results/endless", "checkpoint.json"), "a checkpoint").finally(() =>
      sweep.kill("SIGINT")
    );
    const { code, stderr } = await sweep.exit;
    assert.equal(code, 130);
    assert.match(stderr, /Interrupted. To go on/);
  });
}

Deno.test("with only Node and an empty Deno cache, the README's run command works and leaves git clean", async () => {
  using scratch = new Scratch();
  const checkout = await copyProject(scratch, "checkout");
  const command = /^npx .* task run .*/m.exec(scratch.read("checkout/README.md"))[0];
  const PATH = Deno.env.get("PATH").split(":").flatMap((folder, at) => {
    // The same programs, less Deno.
    try {
      const names = Array.from(Deno.readDirSync(folder), ({ name }) => name);
      if (!names.includes("deno")) return [folder];
      Deno.mkdirSync(scratch.path(`bin${at}`));
      for (const name of names) {
        if (name !== "deno") Deno.symlinkSync(`${folder}/${name}`, scratch.path(`bin${at}`, name));
      }
      return [scratch.path(`bin${at}`)];
    } catch {
      return [];
    }
  }).join(":");
  await succeed(["bash", "-c", `! command -v deno && ${command}`], checkout, { PATH, DENO_DIR: scratch.path("cache") });
  assert.ok(scratch.has("checkout/results/density/report.html"));
  const fetched = scratch.list("cache/npm");
  const hasFetched = (library) => fetched.some((path) => path.includes(`/${library}/`));
  assert.deepEqual(["vega-lite", "playwright-core", "fast-check"].filter(hasFetched), ["vega-lite"]);
  assert.equal((await succeed(["git", "status", "--porcelain"], checkout)).stdout, "");
});

Deno.test("tasks work in folders whose names have two spaces in a row", async () => {
  // Letters that have to be encoded, and many spaces.
  const long = `${"é ".repeat(40)}end`;
  using scratch = new Scratch({ "a  b/.keep": "", "a b/.keep": "", [`${long}/.keep`]: "" });
  const clone = await copyProject(scratch, "Life  sweep");
  await succeed(["deno", "task", "run", "experiments/classic.json", "--no-report"], clone);
  assert.ok(scratch.has("Life  sweep/results/classic/summary.csv"));
  await succeed(["deno", "task", "--config", `${clone}/deno.json`, "init"], scratch.path("a  b"));
  assert.deepEqual([scratch.visible("a  b"), scratch.visible("a b")], [["experiment.json"], []]);
  await succeed(["deno", "task", "--config", `${clone}/deno.json`, "init", "c  d.json"], scratch.path(long));
  assert.deepEqual(scratch.visible(long), ["c  d.json"]);
});
