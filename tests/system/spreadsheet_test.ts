// Needs Debian's libreoffice-calc.
import assert from "node:assert/strict";
import { parse } from "node:path";
import { decodeXML } from "entities";
import { ROOT, succeed } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";

const FILTER = /--infilter=(\S+)/.exec(Deno.readTextFileSync(`${ROOT}/docs/analysis.md`))[1];

/** Each sheet's rows by its name, as LibreOffice holds them when its own language is German. */
async function opened(scratch, file, ...flags) {
  const profile = `-env:UserInstallation=file://${scratch.path("profile")}`;
  const command = ["soffice", profile, "--headless", ...flags, "--convert-to", "fods", "--outdir", "opened", file];
  await succeed(command, scratch.root, { LC_ALL: "de_DE.UTF-8" });
  const xml = scratch.read(`opened/${parse(file).name}.fods`);
  const sheets = xml.matchAll(/<table:table table:name="(.*?)"([^]*?)<\/table:table>/g);
  const rowsIn = (sheet) => sheet.match(/<table:table-row[^]*?<\/table:table-row>/g).map(cellsIn);
  const isUsed = (row) => row.some(({ shown }) => shown !== "");
  return Object.fromEntries(sheets.map(([, name, sheet]) => [name, rowsIn(sheet).filter(isUsed)]));
}

function cellsIn(row) {
  const cells = [...row.matchAll(/<table:table-cell([^>]*?)(?:\/>|>\s*<text:p>(.*?)<\/text:p>)/g)];
  return cells.flatMap(([, attributes, text = ""]) => {
    assert.doesNotMatch(attributes, /formula/);
    const number = /value-type="float" office:value="(.*?)"/.exec(attributes)?.[1];
    const shown = decodeXML(text);
    const repeats = Number(/repeated="(\d+)"/.exec(attributes)?.[1] ?? 1);
    return Array(Math.min(repeats, 50)).fill({ shown, value: number ? Number(number) : shown });
  });
}

function recordsOf([header, ...rows], part = "value") {
  const columns = header.map(({ shown }) => shown).filter(Boolean);
  return rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]?.[part] ?? ""])));
}

function typedRows(scratch, name) {
  const typed = ([column, text]) => [column, /^[\d.]+$/.test(text) ? Number(text) : text];
  return scratch.rows(name).map((row) => Object.fromEntries(Object.entries(row).map(typed)));
}

async function firstRun(scratch, filter) {
  return recordsOf((await opened(scratch, "out/runs.csv", `--infilter=${filter}`)).runs)[0];
}

Deno.test("in German, the workbook has the numbers of every table", async () => {
  const seeds = [1, 2, 987654321012345];
  const config = { size: [8, 20], density: [0.125, 0.25, 0.4], seeds, maxGenerations: 60, objects: true };
  using scratch = new Scratch({ "config.json": { ...config, description: "=1+1" } });
  await scratch.ok("run", "config.json", "--out", "out");
  await scratch.ok("export", "out", "--xlsx", "out/results.xlsx");
  const { about, lifespan, lifespan_se, final_density, final_density_se, ...tables } = await opened(
    scratch,
    "out/results.xlsx",
  );
  const names = ["summary", "object_summary", "runs", "objects", "census", "mean_census"];
  assert.deepEqual(Object.keys(tables).sort(), names.sort());
  const explained = about.map(([{ shown }]) => shown);
  for (const [name, rows] of Object.entries(tables)) {
    assert.deepEqual(recordsOf(rows), typedRows(scratch, `out/${name}.csv`), name);
    for (const { shown } of rows[0]) assert.ok(shown === "" || explained.includes(shown), shown);
  }
  const { seed, density } = recordsOf(tables.runs, "shown")[2];
  assert.deepEqual([seed, density], ["987654321012345", "0,125"]);
  assert.equal(about[0][1].value, "=1+1");

  const summary = typedRows(scratch, "out/summary.csv");
  assert.ok(summary.some((row) => row.lifespan_mean === ""));
  const grids = { lifespan_mean: lifespan, lifespan_se, final_density_mean: final_density, final_density_se };
  for (const [column, grid] of Object.entries(grids)) {
    const rowAt = (density, at) => ({
      density,
      "size 8x8": summary[at][column],
      "size 20x20": summary[3 + at][column],
    });
    assert.deepEqual(recordsOf(grid), config.density.map(rowAt), column);
  }
});

Deno.test("a table that is too large for the workbook is left out, and named", async () => {
  using scratch = new Scratch({ "config.json": { seeds: { count: 1600 } } });
  await scratch.run("out");
  assert.match((await scratch.ok("export", "out", "--xlsx", "a.xlsx")).stderr, /leaves out census, .* 2,000,000 cells/);
  const sheets = await opened(scratch, "a.xlsx");
  const laterGrids = ["lifespan_se", "final_density", "final_density_se"];
  assert.deepEqual(Object.keys(sheets), ["about", "summary", "lifespan", "mean_census", "runs", ...laterGrids]);
  assert.match(sheets.about.find(([{ shown }]) => shown === "Left out")[1].shown, /^census/);
});

Deno.test("opened as the docs say, numbers are numbers and a 15-digit seed survives", async () => {
  using scratch = new Scratch({ "config.json": { size: 20, density: 0.125, seeds: [987654321012345] } });
  await scratch.run("out");
  const cells = await firstRun(scratch, FILTER);
  assert.deepEqual([cells], typedRows(scratch, "out/runs.csv"));
  assert.equal(cells.seed, 987654321012345);
  // The trap that the docs warn of: the import language left at German.
  assert.equal((await firstRun(scratch, FILTER.replace("1033", "1031"))).density, 125);
});

Deno.test("a pattern named like a formula is text", async () => {
  using scratch = new Scratch({ "config.json": { pattern: "=1+1.rle" }, "=1+1.rle": "3o!" });
  await scratch.run("out");
  assert.match((await firstRun(scratch, FILTER)).start, /^'?=1\+1\.rle$/);
  await scratch.ok("export", "out", "--xlsx", "a.xlsx");
  assert.equal(recordsOf((await opened(scratch, "a.xlsx")).runs)[0].start, "=1+1.rle");
});

Deno.test("LibreOffice shows a filter on each table, and pandas reads the workbook without a warning", async () => {
  using scratch = new Scratch({ "config.json": { size: 9, seeds: [1, 2] } });
  await scratch.run("out");
  await scratch.ok("export", "out", "--xlsx", "a.xlsx");
  await opened(scratch, "a.xlsx");
  assert.equal(scratch.read("opened/a.fods").match(/display-filter-buttons="true"/g).length, 4);
  const script = "import pandas; print(len(pandas.read_excel('a.xlsx', 'runs')))";
  const { stdout, stderr } = await succeed([Deno.env.get("CONDA_PYTHON"), "-c", script], scratch.root);
  assert.deepEqual([stdout, stderr], ["2\n", ""]);
});
