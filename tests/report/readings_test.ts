// What a reader could take wrongly from a report or a summary, or fail to find there.
import assert from "node:assert/strict";
import { decodeXML } from "entities";
import { Scratch } from "../support/scratch.ts";

async function reportOf(flags, files = {}) {
  using scratch = new Scratch(files);
  const { stdout } = await scratch.ok("run", ...flags.split(" "), "--census", "none", "--out", "out");
  const html = scratch.read("out/report.html");
  const plain = (markup) => decodeXML(markup.replace(/<(style|script)>[^]*?<\/\1>|<[^>]*>/g, " ")).replace(/\s+/g, " ");
  const chart = (name) => new RegExp(`data-name="${name}[^]*?</svg>`).exec(html)[0];
  return {
    html,
    text: plain(html),
    printed: stdout.replace(/\s+/g, " "),
    chart,
    summary: scratch.rows("out/summary.csv"),
  };
}

/** Where the points of a chart's first line lie, from left to right. */
const pointsOfLine = (svg) => /mark-line role-mark[^>]*><path d="M([^"]*)/.exec(svg)[1].split("L").map(parseFloat);

Deno.test("synchrony 1 stands apart from frozen runs, on an axis that separates the values near it", async () => {
  const flags = "--pattern g.rle --boundary torus --size 8 --synchrony 0.9,0.99,0.999,1 --seeds 1..10";
  const { text, printed, chart, summary } = await reportOf(flags, { "g.rle": "bo$2bo$3o!" });
  const frozen = summary.slice(0, 3).reduce((sum, { cycle }) => sum + Number(cycle), 0);
  for (const shown of [text, printed]) {
    assert.match(shown, new RegExp(`${frozen} frozen \\(no cell can change\\), 10 cycle`));
    assert.match(shown, /0, repeats with period 32/);
    assert.match(shown, /synchrony 1 cannot be compared with the others/);
  }
  assert.match(text.split("Save as SVG")[0], /lifespan is the generation at which .* whole board freezes/);
  const [first, second, third, ...more] = pointsOfLine(chart("mean-lifespan"));
  assert.deepEqual(more, []);
  assert.ok(third - second > 0.7 * (second - first));
  assert.equal(pointsOfLine(chart("mean-final-density")).length, 4);
});

Deno.test("the key with the most numbers takes the axis, and a warning about the cap follows the table", async () => {
  const { html, text, chart } = await reportOf(
    "--size 8 --synchrony 0.9,0.95 --density 0.1..0.9..0.1 --seeds 1..4 --max-generations 9",
  );
  assert.equal(pointsOfLine(chart("mean-lifespan")).length, 9);
  assert.doesNotMatch(text, /heat map/);
  assert.match(html, /<\/table><\/div><\/div><div class="warning">/);
});

Deno.test("a report with noise shows one run, and its activity with a band", async () => {
  const { text, html, chart } = await reportOf(
    "--size 8 --noise 0,0.05 --stop never --max-generations 20 --seeds 3..9 --activity",
  );
  assert.match(text, /One of the runs .* replay --seed 3 --size 8 --density 0.25 --stop never --noise 0.05 /);
  assert.equal(html.match(/<img /g).length, 2);
  for (const name of ["mean-density-over-time", "mean-activity-over-time"]) {
    assert.match(chart(name), /mark-area role-mark[^]*one standard error/);
  }
  assert.equal(pointsOfLine(chart("mean-activity-at-generation-20")).length, 2);
});

Deno.test("objects that were counted after a run's end say when, and every section has a link", async () => {
  const { text, html } = await reportOf("--pattern class --objects", {
    "class/g.txt": ".O.\n..O\nOOO",
    "class/b.txt": "OOO",
  });
  assert.match(text, /blinker × 1 3x1 .* block × 1, counted at generation 95 /);
  const ids = Array.from(html.matchAll(/<section id="([^"]*)"/g), ([, id]) => id);
  assert.deepEqual(Array.from(html.matchAll(/href="#([^"]*)"/g), ([, id]) => id), ids);
  assert.equal(ids.indexOf("catalogue-of-finds"), ids.indexOf("the-longest-lived-runs") + 1);
  assert.ok(text.indexOf("--finds finds") < text.indexOf("--size 50 --rle"));
});

Deno.test("a long run on the plane is drawn as large as its start, with a close-up", async () => {
  const { html, text } = await reportOf("--boundary plane --size 16 --density 0.5 --seeds 2804..2804");
  assert.deepEqual(
    /<article>[^]*<\/article>/.exec(html)[0].match(/width="\d+"(?= height="256" alt)/g),
    Array(3).fill('width="256"'),
  );
  assert.match(text, /lifespan 7,805, .* A close-up of 64x64/);
});
