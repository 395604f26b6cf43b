// Needs a Python with pyarrow, fastparquet and DuckDB, named by CONDA_PYTHON. .ci/run installs one from conda-forge.
import assert from "node:assert/strict";
import { ROOT, succeed } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";

const READ = `
import json, sys, duckdb, pandas, pyarrow.parquet
path = sys.argv[1]
table = pyarrow.parquet.read_table(path)
frame = pandas.read_parquet(path, engine="fastparquet")
print(json.dumps({"types": {f.name: str(f.type) for f in table.schema}, "readers": {
  "pyarrow": table.to_pylist(),
  "fastparquet": frame.astype(object).where(frame.notna(), None).to_dict("records"),
  "DuckDB": [dict(zip(table.column_names, row)) for row in duckdb.read_parquet(path).fetchall()],
}}))`;

const TEXTS = ["rule", "boundary", "start", "symmetry", "stop", "outcome", "apgcode", "name"];
const REALS = /density|_(mean|sd|se|low|high|q1|median|q3)$|^(mean|se)_|^share$|_per_run$/;
const typeOf = (column) => TEXTS.includes(column) ? "string" : REALS.test(column) ? "double" : "int64";

function csvOf(scratch, name) {
  if (scratch.has(`out/${name}.csv`)) return [`out/${name}.csv`];
  return scratch.visible("out/census").map((_, at) => `out/census/${at + 1}.csv`);
}

async function assertParquetIsCsv(scratch, tables, exported = "out") {
  await scratch.ok("export", exported, "--parquet", "parquet");
  assert.equal(scratch.visible("parquet").length, tables);
  for (const file of scratch.visible("parquet")) {
    const python = Deno.env.get("CONDA_PYTHON") ?? "python3";
    const { types, readers } = JSON.parse(
      (await succeed([python, "-c", READ, `parquet/${file}`], scratch.root)).stdout,
    );
    const sources = csvOf(scratch, file.replace(".parquet", ""));
    const columns = scratch.read(sources[0]).split("\n", 1)[0].split(",");
    assert.deepEqual(Object.entries(types), columns.map((column) => [column, typeOf(column)]));
    const typed = ([column, text]) => [column, text === "" ? null : TEXTS.includes(column) ? text : Number(text)];
    // An older folder has no sums from which to work out the errors over time.
    const lacking = exported !== "out" && file === "mean_census.parquet" ? { se_population: "" } : {};
    const expected = sources.flatMap((name) => scratch.rows(name)).map((row) => ({ ...row, ...lacking }));
    const typedRows = expected.map((row) => Object.fromEntries(Object.entries(row).map(typed)));
    for (const [reader, rows] of Object.entries(readers)) assert.deepEqual(rows, typedRows, `${reader}: ${file}`);
  }
}

for (
  const [what, config, tables] of [
    ["a census of several row groups", { seeds: { count: 900 }, activity: true, objects: true }, 6],
    ["a per-run census and long seeds", { size: 9, seeds: [7, 999_999_999_999_999], census: "per-run" }, 4],
    ["columns that are all unknown", { maxGenerations: 1, census: "none", objects: true }, 5],
    ["tables with no rows", { density: 0, objects: true }, 6],
    ["a pattern with an awkward name", { pattern: 'é, "1".rle' }, 4],
  ]
) {
  Deno.test(`three readers find the CSV's values, with ${what}`, async () => {
    using scratch = new Scratch({ "config.json": config, 'é, "1".rle': "3o!" });
    await scratch.run("out");
    await assertParquetIsCsv(scratch, tables);
  });
}

Deno.test("three readers find the CSV's values, from a folder of format 1", async () => {
  using scratch = new Scratch();
  scratch.copy(`${ROOT}/tests/data/format-1/pattern`, "older");
  await scratch.ok("run", "older", "--out", "out", "--no-report");
  await assertParquetIsCsv(scratch, 4, "older");
});
