// Where exports may write, and what they leave. System tests read the files with other programs.
import assert from "node:assert/strict";
import { unzipSync } from "fflate";
import { parquetReadObjects } from "hyparquet";
import { mean } from "simple-statistics";
import { parsePattern } from "../../src/life/formats/read_pattern.ts";
import { replace } from "../support/in_process.ts";
import { ROOT } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";

const SWEEP = { size: 14, density: [0.2, 0.4], seeds: { count: 8 }, maxGenerations: 60 };
const ALL = ["--xlsx", "to/book.xlsx", "--parquet", "to/tables", "--charts", "to/charts", "--boards", "to/boards"];

async function finished() {
  const scratch = new Scratch({ "config.json": SWEEP });
  await scratch.run("out");
  return scratch;
}

function workbookAt(path) {
  const files = unzipSync(Deno.readFileSync(path));
  const xml = (name) => new TextDecoder().decode(files[`xl/${name}.xml`]);
  const sheets = xml("workbook").match(/(?<=sheetId="\d+" name=")\w+/g);
  const numbersIn = (sheet) =>
    Array.from(
      xml(`worksheets/sheet${sheets.indexOf(sheet) + 1}`).matchAll(/<c r="\w+"><v>(.*?)</g),
      ([, text]) => +text,
    );
  return { xml, sheets, numbersIn };
}

Deno.test("an export writes only what is named, and replaces a file only with --force", async () => {
  using scratch = await finished();
  const before = scratch.list("out");
  scratch.write("to/tables/runs.parquet", "mine");
  await scratch.fails(2, /runs.parquet already exists: add --force/, "export", "out", ...ALL);
  assert.deepEqual(scratch.visible("to"), ["tables", "tables/runs.parquet"]);

  await scratch.ok("export", "out", ...ALL, "--force");
  assert.deepEqual(scratch.visible("to/tables"), [
    "census.parquet",
    "mean_census.parquet",
    "runs.parquet",
    "summary.parquet",
  ]);
  assert.match(scratch.read("to/tables/runs.parquet"), /^PAR1/);
  assert.deepEqual(scratch.list("out"), before);
});

Deno.test("a results file is never replaced, by any path", async () => {
  using scratch = await finished();
  Deno.symlinkSync("out", scratch.path("link"));
  for (const path of ["out/runs.csv", "link/manifest.json", "out/report.html", "out/sums.jsonl"]) {
    await scratch.fails(2, /only that kind of file/, "export", "out", "--xlsx", path, "--force");
  }
  for (const path of ["out/census", "link/census/1", "link/shard-1-of-2/a"]) {
    await scratch.fails(2, /belongs to a results folder/, "export", "out", "--xlsx", path, "--force");
    await scratch.fails(2, /belongs to a results folder/, "replay", "out", "1", "--gif", path, "--force");
  }
  await scratch.ok("verify", "out");
});

Deno.test("an export that meets a damaged table, or cannot write, says so and leaves nothing", async () => {
  using scratch = await finished();
  {
    using undo = new DisposableStack();
    replace(undo, Deno, "writeTextFile", () => Promise.reject(new Error("No space left on device")));
    await scratch.fails(1, /cannot write to.charts.*No space left/, "export", "out", ...ALL);
  }
  scratch.edit("out/census.csv", (text) => text.slice(0, -3));
  await scratch.fails(1, /out.census.csv has changed/, "export", "out", ...ALL);
  assert.ok(!scratch.has("to"));
});

Deno.test("an export refuses what it cannot mean", async () => {
  using scratch = await finished();
  await scratch.run("half", "--shard", "1/2");
  await scratch.fails(2, /unfinished/, "export", "half", "--xlsx", "a.xlsx");
  await scratch.fails(2, /say what to export/, "export", "out");
  await scratch.fails(2, /add --boards/, "export", "out", "--xlsx", "a.xlsx", "--top", "3");
  await scratch.fails(2, /1 to 10,000/, "export", "out", "--boards", "b", "--top", "10001");
  await scratch.fails(2, /^x is named for two exports/, "export", "out", "--xlsx", "x", "--parquet", "x");
  await scratch.fails(2, /out is a folder: name a file/, "export", "out", "--xlsx", "out", "--force");
});

Deno.test("boards are ranked with limit runs first and ties by run_id, and say what they are", async () => {
  using scratch = await finished();
  await scratch.ok("export", "out", "--boards", "boards", "--top", "100");
  const ranked = scratch.rows("out/runs.csv").sort((a, b) => (b.lifespan || 1e9) - (a.lifespan || 1e9));
  assert.deepEqual([ranked[0].outcome, ranked.at(-1).outcome === "limit"], ["limit", false]);
  const names = ranked.map(({ run_id }, at) => `${String(at + 1).padStart(3, "0")}-run-${run_id}.rle`);
  assert.deepEqual(scratch.visible("boards"), names);

  const { run_id, seed, density, lifespan } = ranked.at(-1);
  const text = scratch.read(`boards/${names.at(-1)}`);
  assert.match(text, new RegExp(`#C seed ${seed}\n[^]*#C density ${density}\n[^]*#C .*lifespan ${lifespan}\\b`));
  assert.deepEqual(parsePattern(text), parsePattern((await scratch.ok("replay", "out", run_id, "--rle")).stdout));
});

Deno.test("the charts are those of the report, each under a name that says what it shows", async () => {
  using scratch = await finished();
  await scratch.ok("report", "out");
  await scratch.ok("export", "out", "--charts", "charts");
  const inReport = [...scratch.read("out/report.html").matchAll(/data-name="(.*?)">(<svg[^]*?<\/svg>)/g)];
  assert.deepEqual(scratch.visible("charts"), inReport.map(([, name]) => `${name}.svg`).sort());
  for (const [, name, svg] of inReport) assert.ok(scratch.read(`charts/${name}.svg`) === svg, name);
  assert.ok(scratch.has("charts/survival.svg"));
});

Deno.test("every export works on folders of format 1", async () => {
  for (const folder of ["finished", "pattern"]) {
    using scratch = new Scratch();
    scratch.copy(`${ROOT}/tests/data/format-1/${folder}`, "out");
    const { stdout } = await scratch.ok("export", "out", ...ALL);
    assert.match(stdout, /book.xlsx: about, summary, lifespan.*\n.*census.parquet.*\n.* charts\n.* boards\n/);
  }
});

Deno.test("--at end is the run's last generation", async () => {
  using scratch = await finished();
  const { generations } = scratch.rows("out/runs.csv")[2];
  const board = async (at) => (await scratch.ok("replay", "out", "3", "--rle", "--at", at)).stdout;
  assert.equal(await board("end"), await board(generations));
  assert.notEqual(await board("end"), await board("0"));
});

Deno.test("the files of an earlier export are refused, and --force removes those and no others", async () => {
  using scratch = new Scratch({
    "config.json": { ...SWEEP, objects: true },
    "to/mine.svg": "<svg/>",
    "to/a.rle": "",
    "to/9-run-9.rle": "o!",
  });
  const into = ["--parquet", "to", "--charts", "to", "--boards", "to", "--top", "2", "--force"];
  await scratch.run("out");
  assert.doesNotMatch((await scratch.ok("export", "out", ...into)).stderr, /earlier export/);
  const before = scratch.visible("to");

  scratch.write("config.json", { size: 9, seeds: [7], census: "none" });
  await scratch.run("other");
  await scratch.ok("export", "other", ...into.map((word) => word === "to" ? "fresh" : word));
  const stderr = await scratch.fails(2, /from an earlier export/, "export", "other", ...into.slice(0, -1));
  const mine = ["9-run-9.rle", "a.rle", "mine.svg"];
  const stale = before.filter((name) => !scratch.has(`fresh/${name}`) && !mine.includes(name));
  assert.deepEqual(stderr.match(/(?<=^ {2}to.).*/gm).sort(), stale);
  assert.ok([/parquet/, /svg/, /rle/].every((kind) => kind.test(stale)));
  assert.deepEqual(scratch.visible("to"), before);
  await scratch.ok("export", "other", ...into);
  assert.deepEqual(scratch.visible("to"), [...scratch.visible("fresh"), ...mine].sort());
});

Deno.test("Parquet holds the CSV's values, and a pattern's name without its guard", async () => {
  using scratch = new Scratch({ "config.json": { pattern: "=1+1.rle" }, "=1+1.rle": "b2o$2o$bo!" });
  await scratch.run("out");
  await scratch.ok("export", "out", "--parquet", "to");
  for (const name of ["runs", "census", "summary", "mean_census"]) {
    const rows = await parquetReadObjects({ file: Deno.readFileSync(scratch.path(`to/${name}.parquet`)).buffer });
    const asText = (row) => Object.fromEntries(Object.entries(row).map(([key, value]) => [key, String(value ?? "")]));
    const unguarded = (row) => row.start ? { ...row, start: "=1+1.rle" } : row;
    assert.deepEqual(rows.map(asText), scratch.rows(`out/${name}.csv`).map(unguarded));
  }
});

Deno.test("a workbook has what spreadsheets expect of its filters, panes, columns and styles", async () => {
  const name = `${"n".repeat(251)}.rle`;
  using scratch = new Scratch({ "config.json": { pattern: name, size: [8, 9] }, [name]: "3o!" });
  await scratch.run("out");
  await scratch.ok("export", "out", "--xlsx", "a.xlsx");
  const { xml } = workbookAt(scratch.path("a.xlsx"));
  const filters = Array.from(xml("workbook").matchAll(/_FilterDatabase" localSheetId="(\d)" hidden="1">(.*?)</g));
  assert.deepEqual(filters.slice(0, 1).map((match) => match.slice(1)), [["1", "'summary'!$A$1:$AD$3"]]);
  assert.equal(filters.length, 4);
  assert.match(xml("worksheets/sheet2"), /activePane="bottomLeft".*width="255"/);
  assert.match(xml("worksheets/sheet3"), /xSplit="1" .*?activePane="bottomRight"/);
  assert.match(xml("styles"), /<cellStyleXfs.*<cellXfs.*<cellStyle name="Normal"/);
});

Deno.test("the workbook's grids hold means, worked out here from the runs", async () => {
  const config = { size: [8, 12], density: [0.2, 0.3, 0.4], seeds: { count: 7 } };
  using scratch = new Scratch({ "config.json": config });
  await scratch.run("out");
  await scratch.ok("export", "out", "--xlsx", "a.xlsx");
  const { numbersIn } = workbookAt(scratch.path("a.xlsx"));
  const runs = scratch.rows("out/runs.csv");
  const gridOf = (valueOf) =>
    config.density.flatMap((density) => [
      density,
      ...config.size.map((side) =>
        mean(runs.filter((run) => +run.width === side && +run.density === density).map(valueOf))
      ),
    ]).map((value) => Number(value.toPrecision(8)));
  assert.deepEqual(numbersIn("lifespan"), gridOf((run) => Number(run.lifespan)));
  assert.deepEqual(numbersIn("final_density"), gridOf((run) => run.final_population / run.width ** 2));
});
