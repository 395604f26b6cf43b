// Needs Debian's chromium and librsvg2-bin.
import assert from "node:assert/strict";
import { decode as decodePng } from "fast-png";
import { join as shellWords } from "shlex";
import { inBrowser } from "../support/browser.ts";
import { LIFESWEEP, ROOT, succeed, TASK } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";

/** Each dot's stated value, and the value that its height means on the chart's own axis. */
function dotsOf(figure) {
  const height = (element) => element.transform.baseVal[0].matrix.f;
  const axis = figure.querySelector('[aria-label^="Y-axis"]');
  const ticks = [...axis.querySelectorAll(".role-axis-label text")];
  const [bottom, top] = [ticks[0], ticks.at(-1)].map((tick) => ({
    y: height(tick) - 4,
    value: +tick.textContent.replace(",", ""),
  }));
  const perPixel = (top.value - bottom.value) / (top.y - bottom.y);
  return [...figure.querySelectorAll(".mark-symbol.role-mark path")].map((dot) => ({
    label: dot.querySelector("title").textContent,
    drawn: bottom.value + (height(dot) - bottom.y) * perPixel,
    tolerance: Math.abs(perPixel),
  }));
}

Deno.test("the charts of density.json are drawn at the values of summary.csv, and can be saved", async () => {
  using scratch = new Scratch();
  await scratch.ok("run", `${ROOT}/experiments/density.json`, "--out", "out");
  const summary = scratch.rows("out/summary.csv");
  await inBrowser(scratch.path("out/report.html"), async (page) => {
    const charts = {
      lifespan_mean: "mean-lifespan-with",
      lifespan_median: "median-lifespan",
      final_density_mean: "mean-final",
    };
    for (const [column, title] of Object.entries(charts)) {
      const dots = await page.locator(`figure[data-name^="${title}"]`).first().evaluate(dotsOf);
      assert.equal(dots.length, summary.length);
      for (const row of summary) {
        const dot = dots.find(({ label }) => label.startsWith(`${row.width}x${row.height}, ${row.density}: `));
        const onHover = parseFloat(dot.label.split(": ")[1].replaceAll(",", ""));
        assert.ok(Math.abs(dot.drawn - row[column]) <= dot.tolerance, JSON.stringify(dot));
        assert.ok(Math.abs(onHover - row[column]) <= 0.005 * row[column], JSON.stringify(dot));
      }
    }
    assert.deepEqual(
      await page.locator("img").evaluateAll((all) => all.map((image) => image.naturalWidth)),
      Array(6).fill(50),
    );
    assert.equal(await page.locator(".summary tbody tr").count(), summary.length);

    const [download] = await Promise.all([page.waitForEvent("download"), page.locator("button").first().click()]);
    assert.equal(download.suggestedFilename(), "mean-lifespan-with-95-interval.svg");
    assert.match(await Deno.readTextFile(await download.path()), /^<svg xmlns=[^]*Starting density[^]*<\/svg>$/);
  });
});

for (
  const [shape, config] of Object.entries({
    "one condition": { seeds: { count: 200 } },
    "one axis": { size: [8, 16, 32, 64, 128], seeds: { count: 10 } },
    "several rules": { rule: ["B3/S23", "B36/S23", "B2/S"], size: 20, seeds: { count: 10 }, maxGenerations: 900 },
    "10,000 conditions": {
      size: 8,
      density: { from: 0.01, to: 1, step: 0.01 },
      window: { from: 1, to: 100 },
      census: "none",
    },
  })
) {
  Deno.test(`the report of ${shape} has a chart with marks in every section`, async () => {
    using scratch = new Scratch({ "config.json": config });
    await scratch.ok("run", "config.json", "--out", "out");
    await inBrowser(scratch.path("out/report.html"), async (page) => {
      assert.ok(await page.locator(".first-screen svg .role-mark path").count() > 0);
      // The first screen has the mean lifespans, and the final densities where one chart holds them.
      const headings = {
        "one condition": [],
        "one axis": ["Median lifespan"],
        "several rules": ["Median lifespan", "Final density", "Outcomes"],
        "10,000 conditions": ["Lifespan", "Final density"],
      };
      for (const heading of [...headings[shape], /longest-lived runs|Runs at the cap/]) {
        const section = page.locator("section", { has: page.getByRole("heading", { name: heading, exact: true }) });
        assert.ok(await section.locator("svg .role-mark path").count() > 0, heading);
      }
    });
  });
}

Deno.test("users' text stays text, and the commands can be pasted into a shell", async () => {
  const description = "<script>alert(1)</script>";
  const out = `it's "my" $HOME`;
  const name = `<img src=x onerror=alert(2)> 'a' $&.rle`;
  using scratch = new Scratch({
    "a b/config.json": { description, size: [20, 30], pattern: [name, "=1+1.rle"] },
    [`a b/${name}`]: "b2o$2o$bo!",
    "a b/=1+1.rle": "3o!",
  });
  await scratch.ok("run", "a b/config.json", "--out", out);
  const paste = (command) =>
    succeed(["bash", "-c", `lifesweep() { ${shellWords(LIFESWEEP)} "$@"; }; ${command}`], scratch.path(out));
  await inBrowser(scratch.path(out, "report.html"), async (page) => {
    assert.equal(await page.locator("h1").textContent(), description);
    assert.ok((await page.locator("svg text").allTextContents()).includes(name));
    const commands = await page.locator("pre").allTextContents();
    const replays = commands.filter((command) => / replay \. --pattern/.test(command) && !/--(rle|gif)/.test(command));
    const tables = scratch.tables(out);
    await paste(commands.at(-1));
    assert.deepEqual(scratch.tables(`${out}/again`), tables);
    assert.ok(replays.some((command) => command.includes("<img")));
    for (const command of new Set(replays.map((each) => each.replace(" --watch", "")))) {
      const runId = (command.includes("--size 30") ? 2 : 0) + (command.includes("<img") ? 1 : 2);
      assert.equal((await paste(command)).stdout, (await scratch.ok("replay", out, `${runId}`)).stdout, command);
    }
  });
});

async function lookAt(config, look, files = {}) {
  using scratch = new Scratch({ ...files, "config.json": config });
  await scratch.ok("run", "config.json", "--out", "out");
  await inBrowser(scratch.path("out/report.html"), (page) => look(page, scratch));
}

/** A4 less the page's margins of 14 mm, in CSS pixels. */
const PRINTED_WIDTH = Math.floor((210 - 2 * 14) / 25.4 * 96);

Deno.test("printed on A4, nothing is cut, even with long rules and a wide fallback font", async () => {
  const rule = ["B12345678/S012345678", "B1234567/S012345678", "Life"];
  const config = { rule, boundary: ["dead", "torus"], size: [8, 100], stop: ["unchanged", "repeat"], seeds: [1, 2, 3] };
  await lookAt({ ...config, maxGenerations: 3000, objects: true }, async (page) => {
    await page.emulateMedia({ media: "print" });
    await page.setViewportSize({ width: PRINTED_WIDTH, height: 1000 });
    for (const font of ["sans-serif", "Liberation Mono"]) {
      await page.addStyleTag({ content: `body, table { font-family: ${font}; }` });
      const rightEdges = await page.locator("th, td, svg, pre span, img, p").evaluateAll((all) =>
        all.map((element) => element.getBoundingClientRect().right)
      );
      assert.ok(Math.max(...rightEdges) <= PRINTED_WIDTH, `${font}: ${Math.max(...rightEdges)}`);
    }
    await page.emulateMedia({ media: "screen" });
  });
});

Deno.test("a heat map's rows have labels that are whole and distinct", async () => {
  const pattern = Array.from({ length: 8 }, (_, at) => `a name that is the same for a long while, but ${at}.rle`);
  const files = Object.fromEntries(pattern.map((name, at) => [name, `${at + 3}o!`]));
  await lookAt({ pattern, size: { from: 12, to: 20 } }, async (page) => {
    const map = page.locator('figure[data-name*="heat-map"]').first();
    const labels = await map.locator(".role-axis-label text").allTextContents();
    // A label is in several lines, and has no space where it breaks.
    const unspaced = (texts) => texts.map((text) => text.replaceAll(" ", ""));
    assert.deepEqual(unspaced(labels.filter((label) => label.includes("name"))), unspaced(pattern));
  }, files);
});

Deno.test("where runs stopped at the cap, the page says so, and its command raises the cap", async () => {
  const config = { size: 50, density: { from: 0.1, to: 0.6, step: 0.1 }, seeds: { count: 100 }, maxGenerations: 200 };
  await lookAt(config, async (page, scratch) => {
    assert.match(await page.locator(".warning").first().innerText(), /490 runs of 600 stopped at the cap/);
    const firstScreen = await page.locator(".first-screen").textContent();
    assert.match(firstScreen, /130, counting 38 at the cap[^]*as if they had ended there/);
    assert.match(firstScreen, /[Hh]ollow/);
    assert.match(firstScreen, /† includes runs that reached the cap/);
    assert.match(await page.locator("body").innerText(), /the first 3 of the 490 runs that reached the cap/);
    assert.doesNotMatch(await page.locator("body").innerText(), /The longest-lived runs/);

    const command = await page.locator(".warning pre").first().textContent();
    await succeed([...LIFESWEEP, ...command.split(" ").slice(1)], scratch.path("out"));
    assert.doesNotMatch(scratch.read("out/runs.csv"), /limit/);
  });
});

Deno.test("the page follows dark mode, but prints light, and a scrolled table keeps its labels", async () => {
  await lookAt({ size: [8, 12], density: [0.3, 0.4], seeds: { count: 5 } }, async (page) => {
    const paper = () => page.locator(".chart svg > rect").first().evaluate((rect) => getComputedStyle(rect).fill);
    await page.emulateMedia({ colorScheme: "dark" });
    assert.equal(await paper(), "rgb(27, 27, 27)");
    await page.emulateMedia({ media: "print" });
    assert.equal(await paper(), "rgb(255, 255, 255)");

    await page.emulateMedia({ media: "screen" });
    await page.setViewportSize({ width: 360, height: 700 });
    const label = page.locator(".summary tbody th").first();
    const before = await label.boundingBox();
    assert.ok(
      await page.locator(".summary .scrolls").evaluate((box) => (box.scrollLeft = 300, box.scrollLeft)) > 0,
    );
    assert.deepEqual(await label.boundingBox(), before);
    assert.match(await page.locator(".summary").innerText(), /Scroll sideways/);
  });
});

Deno.test("rsvg-convert draws every exported chart, and a heat map has no gaps, even where it is unknown", async () => {
  // On the plane, the denser soups of this rule keep growing.
  const config = {
    rule: "Seeds",
    boundary: "plane",
    size: { from: 3, to: 9 },
    density: { from: 0.01, to: 0.13, count: 13 },
    seeds: { count: 2 },
    objects: true,
  };
  using scratch = new Scratch({ "config.json": config });
  await scratch.run("out");
  await scratch.ok("export", "out", "--charts", "charts");
  const names = scratch.visible("charts");
  assert.ok(names.length > 10);
  for (const name of names) {
    assert.equal((await succeed(["rsvg-convert", `charts/${name}`, "-o", "chart.png"], scratch.root)).stderr, "");
    const { width, height, channels, data } = decodePng(Deno.readFileSync(scratch.path("chart.png")));
    const colours = Array.from(
      { length: width * height },
      (_, at) => [...data.subarray(at * channels, at * channels + 3)],
    );
    assert.ok(colours.filter(([red, , blue]) => Math.abs(red - blue) > 60).length > 100, `${name} has no marks`);
    if (name !== "mean-lifespan-as-a-heat-map.svg") continue;

    // The map's rows of pixels are those with a long stretch that has no white in it.
    const rows = Array.from({ length: height }, (_, y) => colours.slice(y * width, (y + 1) * width));
    const filled = rows.map((row) => row.map((colour) => Math.min(...colour) > 235 ? " " : "#").join(""))
      .map((row) => /#{351}/.test(row) ? "#" : " ").join("");
    assert.ok(filled.includes("#".repeat(5)), "the cells do not touch");
    assert.ok(colours.filter((colour) => colour.join() === "187,187,187").length > 1000, "no cell is grey");
  }
});

Deno.test("on a report outside the clone, a soup's command works in the clone, and any other in its folder", async () => {
  using scratch = new Scratch();
  const flags = ["--size", "12", "--density", "0.2,0.4", "--seeds", "1..40", "--objects", "--max-generations", "40"];
  await succeed([...TASK, "run", ...flags, "--out", "my results"], scratch.root);
  await inBrowser(scratch.path("my results/report.html"), async (page) => {
    const commands = await page.locator("pre").allTextContents();
    assert.ok(commands.length > 6);
    for (const command of commands) {
      const folder = command.startsWith("deno task replay --seed") ? ROOT : scratch.path("my results");
      // Watching needs a terminal.
      await succeed(["bash", "-c", command.replace(" --watch", "")], folder);
    }
  });
});
