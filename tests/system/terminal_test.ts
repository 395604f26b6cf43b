// Needs tmux, which gives the program a pseudo-terminal and lets us read its screen.
import assert from "node:assert/strict";
import { join as shellWords } from "shlex";
import { newBoard, nextGeneration } from "../../src/mod.ts";
import { ENDLESS, screenOf } from "../support/experiments.ts";
import { LIFESWEEP, start, succeed, TASK, until } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";

async function inTerminal(args, files = {}, prepare = async (_scratch) => {}) {
  const scratch = new Scratch({
    ...files,
    "session.sh": `trap : INT; stty -g > before
      sh -c 'echo $$ > pid; exec "$@"' sh ${shellWords([...LIFESWEEP, ...args])}
      status=$?; stty -g > after; echo "exit $status"; exec sleep 600`,
  });
  await prepare(scratch);
  const tmux = async (...words) =>
    (await succeed(["tmux", "-u", "-f", "/dev/null", "-S", scratch.path("socket"), ...words], scratch.root)).stdout;
  await tmux("new-session", "-d", "-x", "80", "-y", "24", "bash session.sh");
  const modes = () => tmux("display-message", "-p", "#{alternate_on} #{cursor_flag}");
  const terminal = {
    scratch,
    tmux,
    press: (...keys) => tmux("send-keys", ...keys),
    async sees(pattern) {
      let screen;
      await until(async () => pattern.test(screen = await tmux("capture-pane", "-p")), `${pattern}`);
      return screen;
    },
    async assertRestored(status) {
      assert.match(await terminal.sees(/exit \d+/), new RegExp(`exit ${status}\n`));
      assert.equal(await modes(), "0 1\n");
      assert.equal(scratch.read("after"), scratch.read("before"));
    },
    async [Symbol.asyncDispose]() {
      await tmux("kill-server");
      scratch[Symbol.dispose]();
    },
  };
  return terminal;
}

Deno.test("--watch pauses at the end, steps both ways, changes speed, goes on, and quits", async () => {
  await using terminal = await inTerminal(["replay", "--seed", "11", "--size", "20", "--density", "0.3", "--watch"]);
  await terminal.sees(/generation \d+ +population \d+ +10\/s/);
  await terminal.press("Up", "Up", "Up", "Down");
  await terminal.sees(/generation 41 +population 17 +50\/s +paused\nunchanged: lifespan 31/);

  await terminal.press(...Array(21).fill("Left"), "Right");
  const screen = await terminal.sees(/generation 21 .*paused/);
  let board = newBoard(20, 20, 0.3, 11);
  for (let generation = 0; generation < 21; generation++) board = nextGeneration(board);
  assert.deepEqual(screen.split("\n").slice(0, 10), screenOf(board, 80, 24).lines.map((line) => line.trimEnd()));

  await terminal.press("Space");
  await terminal.sees(/generation 41 .*paused/);
  await terminal.press("Space");
  await terminal.sees(/generation ([5-9]\d|\d{3,}) /);
  await terminal.press("Space");
  await terminal.sees(/paused/);
  await terminal.press("q");
  await terminal.assertRestored(0);
});

const LARGE = ["replay", "--seed", "1", "--size", "400", "--watch"];

Deno.test("--watch scales a large board to the window, and Ctrl-C restores the terminal", async () => {
  await using terminal = await inTerminal(LARGE);
  await terminal.sees(/scale 1:10\n/);
  await terminal.tmux("resize-window", "-x", "120", "-y", "52");
  await terminal.sees(/scale 1:4\n/);
  await terminal.press("C-c");
  await terminal.assertRestored(130);
});

for (const [signal, status] of [["SIGTERM", 143], ["SIGHUP", 129]]) {
  Deno.test(`--watch restores the terminal after ${signal}`, async () => {
    await using terminal = await inTerminal(LARGE);
    await terminal.sees(/generation \d+/);
    Deno.kill(Number(terminal.scratch.read("pid")), signal);
    await terminal.assertRestored(status);
  });
}

Deno.test("run shows a bar with the rate and the time left, and Ctrl-C stops it", async () => {
  await using terminal = await inTerminal(["run", "c.json"], { "c.json": { seeds: { count: 1e8 }, census: "none" } });
  await terminal.sees(/░ [\d,]+ of 100,000,000 runs, [\d,]+\/s, ~.* left/);
  await terminal.press("C-c");
  await terminal.sees(/Interrupted. To go on/);
  await terminal.assertRestored(130);
});

Deno.test("a hunt that is past its time names the seed that it awaits, and Ctrl-C leaves that out", async () => {
  // Seed 416 explodes, and those before it end at once.
  const config = { rule: "34 Life", boundary: "torus", size: 1024, density: 0.022, maxGenerations: 1e7 };
  const args = ["run", "c.json", "--seeds", "410..420", "--for", "8s", "--out", "out"];
  await using terminal = await inTerminal(args, { "c.json": config });
  assert.doesNotMatch(await terminal.sees(/The time is up. Waiting for seeds? 41[0-6][^]*█ \d+ runs/), / left$/m);
  await terminal.press("C-c");
  await terminal.assertRestored(130);
  const seeds = terminal.scratch.rows("out/notable_runs.csv").map(({ seed }) => Number(seed));
  assert.ok(seeds.includes(410) && seeds.every((seed) => seed < 416), `${seeds}`);
});

Deno.test("every command and its help work on a terminal", async () => {
  using scratch = new Scratch({ "c.json": { size: 9, seeds: [1, 2] } });
  const typed = (words) =>
    start(["script", "-qec", shellWords(words), "/dev/null"], scratch.root, { TERM: "xterm" }).exit;
  const commands = [
    ["init"],
    ["run", "c.json", "--shard", "1/1"],
    ["merge", "results/c"],
    ["verify", "results/c"],
    ["report", "results/c"],
    ["replay", "results/c", "1", "--gif", "a.gif"],
    ["export", "results/c", "--xlsx", "a.xlsx", "--parquet", "p", "--charts", "c", "--boards", "b"],
  ];
  for (const words of commands.flatMap((words) => [words, [words[0], "--help"]])) {
    const { code, stdout } = await typed([...TASK, ...words]);
    assert.equal(code, 0, `${words}: ${stdout}`);
  }
  const alone = await typed(LIFESWEEP);
  assert.match(alone.stdout, /^Usage: lifesweep/);
  assert.equal(alone.code, 2);
});

Deno.test("a sweep whose terminal closes stops as for Ctrl-C", async () => {
  await using terminal = await inTerminal(["run", "c.json"], { "c.json": ENDLESS });
  const { scratch } = terminal;
  await terminal.sees(/1 of 2 runs/);
  await terminal.tmux("new-session", "-d", "sleep 600");
  await terminal.tmux("kill-session", "-t", "0");
  const isGone = async () => (await scratch.call("merge", "results/c")).code === 2;
  await until(isGone, "the sweep to let go of its folder");
  assert.equal(JSON.parse(scratch.read(scratch.inPart("results/c", "checkpoint.json"))).runs, 1);
});

/** Each would take hours. */
const SLOW_COMMANDS = [
  "replay --seed 1 --size 4096 --synchrony 0.5 --max-generations 10000000 --gif big.gif",
  "export noisy --boards boards --at 1000000000",
  "verify endless --runs 1",
];

for (const command of SLOW_COMMANDS) {
  Deno.test(`${command} shows its progress, stops on Ctrl-C, and leaves no file`, async () => {
    const files = {
      "noisy.json": { size: 512, noise: 0.01, stop: "never", maxGenerations: 5 },
      "endless.json": { size: 512, rule: "Seeds", census: "none" },
    };
    await using terminal = await inTerminal(command.split(" "), files, async (scratch) => {
      for (const name of ["noisy", "endless"]) await scratch.ok("run", `${name}.json`, "--out", name, "--no-report");
    });
    await terminal.sees(/░ 0 of 1 .*at generation [\d,]+/);
    await terminal.press("C-c");
    await terminal.assertRestored(130);
    const left = terminal.scratch.list().filter((name) => /^(big|boards|\.export)/.test(name));
    assert.deepEqual(left, []);
  });
}
