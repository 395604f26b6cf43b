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

const anchorsIn = (text) =>
  Array.from(
    text.matchAll(/^#+ (.*)/gm),
    ([, heading]) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"),
  );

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
      for (const [link, target, anchor] of text.matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)) {
        const path = target ? `checkout/${dirname(page)}/${target}` : `checkout/${page}`;
        assert.ok(scratch.has(path), link);
        if (anchor) assert.ok(anchorsIn(scratch.read(path)).includes(anchor), link);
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

  await test.step("the README's walkthrough gives no warning", async () => {
    const walkthrough = scratch.read("checkout/README.md").split("## Your own experiment")[1];
    const commands = walkthrough.match(/^deno task .*results\/pilot.*/gm).filter((line) => !NOT_RUN_HERE.test(line));
    const script = commands.join("\n").replaceAll("pilot", "second-pilot");
    assert.doesNotMatch((await succeed([...RUNNERS.sh, script], checkout)).stderr, /warning/);
  });

  await test.step("a correct program passes the check, whatever ends its lines", async () => {
    const [check] = /^diff .*/m.exec(scratch.read("checkout/docs/reproducing.md"));
    scratch.write("checkout/mine.txt", `${scratch.read("checkout/right.txt")}\n`.replaceAll("\n", "\r\n"));
    assert.equal((await succeed([...RUNNERS.sh, check], checkout)).stdout, "");
  });

  await test.step("examples/damage.ts", () => {
    const distances = scratch.rows("checkout/damage.csv").map(({ mean_distance }) => Number(mean_distance));
    assert.equal(distances[0], 1);
    assert.ok(distances[1000] > distances[100] && distances[100] > distances[10]);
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
