// The shape of the source, as docs/architecture.md describes it.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { ROOT } from "./support/program.ts";

const read = (name) => Deno.readTextFileSync(`${ROOT}/${name}`);

const FILES = readdirSync(`${ROOT}/src`, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => `src/${name.replaceAll("\\", "/")}`);

/** Imports of types, re-exports and dynamic imports all count. */
const IMPORTS = new Map(FILES.map((file) => {
  const found = read(file).matchAll(/(?:from |import ?\(?)"(\.[^"]*\.ts)"/g);
  return [file, Array.from(found, ([, path]) => posix.join(posix.dirname(file), path))];
}));

Deno.test("no file imports itself through others", () => {
  const cleared = new Set();
  const visit = (file, trail) => {
    assert.ok(!trail.includes(file), [...trail.slice(trail.indexOf(file)), file].join(" -> "));
    if (cleared.has(file)) return;
    for (const imported of IMPORTS.get(file)) visit(imported, [...trail, file]);
    cleared.add(file);
  };
  for (const file of FILES) visit(file, []);
  assert.ok(IMPORTS.get("src/cli/program.ts").includes("src/cli/run/run.ts"));
});

Deno.test("imports point only down the list of folders in the manual", () => {
  const floors = Array.from(read("docs/architecture.md").matchAll(/^\| `(src\/[\w./]+)` +\|/gm), ([, path]) => path);
  const floorOf = (file) => floors.findIndex((floor) => file.startsWith(floor));
  for (const file of FILES.filter((name) => !name.endsWith(".d.ts"))) {
    assert.ok(floorOf(file) >= 0, `${file} is on no floor`);
    for (const imported of IMPORTS.get(file)) assert.ok(floorOf(imported) >= floorOf(file), `${file} -> ${imported}`);
  }
});
