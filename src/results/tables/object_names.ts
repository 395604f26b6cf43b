import { parseCsv } from "./csv.ts";

let names: Map<string, string> | undefined;

/** The common name, as Catagolue and LifeWiki use it, or empty. */
export function nameOfObject(apgcode: string): string {
  if (!names) {
    const text = Deno.readTextFileSync(new URL("./object_names.csv", import.meta.url));
    names = new Map(parseCsv<"apgcode" | "name">(text).map((row) => [row.apgcode, row.name]));
  }
  return names.get(apgcode) ?? "";
}
