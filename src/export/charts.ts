import { join } from "node:path";
import { readStudy } from "../analysis/study.ts";
import { counted } from "../messages/wording.ts";
import { drawCharts } from "../report/report.ts";
import { firstLineOf } from "../store/lines.ts";
import type { CheckedResults } from "./checked_results.ts";
import type { Export } from "./outputs.ts";

export default async function exportCharts({ tables }: CheckedResults, folder: string): Promise<Export> {
  const outputs = Array.from(await drawCharts(readStudy(tables)), ([name, svg]) => ({
    path: join(folder, `${name}.svg`),
    write: (path: string) => Deno.writeTextFile(path, svg),
  }));
  // A chart's name could be anything, but the library that draws it gives it this class.
  const isOfThisKind = (name: string): boolean =>
    name.endsWith(".svg") && /^<svg [^>]*class="marks"/.test(firstLineOf(join(folder, name)));
  return { outputs, summary: `${folder}: ${counted(outputs.length, "chart")}`, isOfThisKind };
}
