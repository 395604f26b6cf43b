// Runs what the manual shows, in a fresh copy of the project. Needs pandas, Jupyter, R and LibreOffice from Debian.
import assert from "node:assert/strict";
import { dirname } from "node:path";
import { ROOT, succeed } from "../support/program.ts";
import { copyProject } from "../support/project.ts";
import { Scratch } from "../support/scratch.ts";

const PAGES = ["README.md", ...Array.from(Deno.readDirSync(`${ROOT}/docs`), ({ name }) => `docs/${name}`)]
  .filter((name) => name.endsWith(".md"));

/** These need a terminal, a cluster or the yardstick, or are the tests themselves. Other system tests cover the rest. */
const NOT_RUN_HERE = /--watch|slurm\.sh|task (test|bench)|\.ci\/run/;

// Debian's Python by its full path, since another may come first and lack its packages.
const RUNNERS = { sh: ["bash", "-euo", "pipefail", "-c"], python: ["/usr/bin/python3", "-c"], r: ["Rscript", "-e"] };

Deno.test("the manual's commands, configs and analyses work", async (test) => {
  using scratch = new Scratch();
  const checkout = await copyProject(scratch, "checkout");
  const env = {
    PATH: `${scratch.path("prefix/bin")}:${Deno.env.get("PATH")}`,
    npm_config_prefix: scratch.path("prefix"),
    DENO_INSTALL_ROOT: scratch.path("deno"),
  };
  for (const page of PAGES) {
    await test.step(page, async () => {
      const text = scratch.read(`checkout/${page}`);
      for (const [, target] of text.matchAll(/\]\((?!http)([^)#]+)/g)) {
        assert.ok(scratch.has(`checkout/${dirname(page)}/${target}`), target);
      }
      const blocks = [...text.matchAll(/^```(\w+)\n([^]*?)^```\n(?:\n```text\n([^]*?)^```)?/gm)];
      for (const [, language, code, printed] of blocks) {
        if (language === "json") {
          scratch.write("checkout/shown.json", code);
          await succeed(["deno", "task", "run", "shown.json", "--force", "--no-report"], checkout);
        } else if (language in RUNNERS) {
          const lines = code.split("\n").filter((line) => line && !NOT_RUN_HERE.test(line));
          const { stdout } = await succeed([...RUNNERS[language], lines.join("\n")], checkout, env);
          const unindented = (text) => text.replace(/^ +/gm, "");
          if (printed) assert.equal(unindented(stdout), unindented(printed));
        }
      }
    });
  }

  await test.step("the README's excerpt is what the terminal prints", async () => {
    const [, excerpt] = /^```\n(density[^]*?)^```/m.exec(scratch.read("checkout/README.md"));
    const { stdout } = await succeed(["deno", "task", "run", "experiments/density.json"], checkout);
    const lines = excerpt.trimEnd().split("\n");
    assert.deepEqual(lines.filter((line) => !stdout.split("\n").includes(line)), []);
  });

  await test.step("a correct program passes the check, whatever ends its lines", async () => {
    const [check] = /^diff .*/m.exec(scratch.read("checkout/docs/reproducing.md"));
    scratch.write("checkout/mine.txt", `${scratch.read("checkout/right.txt")}\n`.replaceAll("\n", "\r\n"));
    assert.equal((await succeed([...RUNNERS.sh, check], checkout)).stdout, "");
  });

  await test.step("examples/avalanches.ts", () => {
    const flips = scratch.rows("checkout/avalanches.csv");
    assert.equal(flips.length, 1000);
    // Most flips settle soon, and a few set off a long avalanche.
    const lifespans = flips.map(({ lifespan }) => Number(lifespan)).sort((a, b) => a - b);
    assert.ok(lifespans[500] < 50 && lifespans[999] > 500);
  });

  await test.step("examples/analysis.ipynb", async () => {
    // The cells in one interpreter, with no kernel and so no socket.
    const { stdout } = await succeed([
      "/usr/bin/python3",
      "-m",
      "nbconvert",
      "--to=python",
      "--stdout",
      "analysis.ipynb",
    ], `${checkout}/examples`);
    const check = `
summary = pd.read_csv(folder / "summary.csv").merge(lifespan, on=["width", "height", "density"])
print(len(summary), (summary.lifespan_mean / summary["mean"] - 1).abs().max() < 1e-7, len(plt.gca().lines) > 6)`;
    const ran = await succeed([...RUNNERS.python, stdout + check], `${checkout}/examples`, { MPLBACKEND: "agg" });
    assert.equal(ran.stdout, "38 True True\n");
  });
});
