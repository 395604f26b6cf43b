// Every second file of the tests that need only Deno. Loaded together, they share their libraries, their compiled code
// and their workers. The two halves run in two processes, because the tests in one share its working folder.
import { readdirSync } from "node:fs";

const files = readdirSync(import.meta.dirname!, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith("_test.ts") && !name.startsWith("system"))
  .sort();
for (const [index, name] of files.entries()) {
  if (index % 2 === Number(Deno.env.get("HALF"))) await import(`./${name.replaceAll("\\", "/")}`);
}
