// Needs Debian's chromium.
import assert from "node:assert/strict";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { join as shellWords } from "shlex";
import { LIFESWEEP, ROOT, succeed } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";

// Playwright looks for WSL under /proc as it loads, which Deno allows only with every permission, network included.
const { existsSync } = fs;
fs.existsSync = (path) => !String(path).startsWith("/proc/") && existsSync(path);
const { chromium } = await import("playwright-core");

/** Opens a report, and fails if it logs, raises a dialog or asks for anything but itself. */
async function inBrowser(path, look) {
  const executablePath = (await succeed(["sh", "-c", "command -v chromium"], ROOT)).stdout.trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    const url = pathToFileURL(path).href;
    const trouble = [];
    page.on("console", (message) => trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
    await page.goto(url);
    await look(page);
    await page.setViewportSize({ width: 360, height: 700 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, "wider than a phone");
    assert.deepEqual(trouble, []);
  } finally {
    await browser.close();
  }
}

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
    label: dot.ariaLabel,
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
      lifespan_mean: "Mean lifespan",
      lifespan_median: "Median lifespan",
      final_density_mean: "Mean final",
    };
    for (const [column, title] of Object.entries(charts)) {
      const dots = await page.locator(`figure[data-name^="${title}"]`).evaluate(dotsOf);
      assert.equal(dots.length, summary.length);
      for (const row of summary) {
        const dot = dots.find(({ label }) =>
          label === `${row.width}x${row.height}, ${row.density}: ${column} ${row[column]}`
        );
        assert.ok(Math.abs(dot.drawn - row[column]) <= dot.tolerance, JSON.stringify(dot));
      }
    }
    assert.deepEqual(
      await page.locator("img").evaluateAll((all) => all.map((image) => image.naturalWidth)),
      Array(6).fill(50),
    );
    assert.equal(await page.locator("tbody tr").count(), summary.length);

    const [download] = await Promise.all([page.waitForEvent("download"), page.locator("button").first().click()]);
    assert.equal(download.suggestedFilename(), "Mean lifespan with 95% interval.svg");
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
      for (const heading of ["Lifespan", "Over time", "Outcomes", "Final density", "The longest-lived runs"]) {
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
    succeed(["bash", "-c", `lifesweep() { ${shellWords(LIFESWEEP)} "$@"; }; ${command}`], scratch.root);
  await inBrowser(scratch.path(out, "report.html"), async (page) => {
    assert.equal(await page.locator("h1").textContent(), description);
    assert.ok((await page.locator("svg text").allTextContents()).includes(name));
    const [again, replay] = await page.locator("pre").allTextContents();
    await paste(again);
    assert.deepEqual(scratch.tables(`${out}-again`), scratch.tables(out));
    const runId = /\d+/.exec(await page.locator("h3").first().textContent())[0];
    assert.deepEqual(await paste(replay), await scratch.ok("replay", out, runId));
  });
});
