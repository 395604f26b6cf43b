import { join } from "node:path";
import { readStudy } from "../analysis/study.ts";
import { counted } from "../messages/wording.ts";
import { drawCharts } from "../report/report.ts";
import type { Results } from "../store/reading/results.ts";
import type { Export } from "./export.ts";

export default async function exportCharts(results: Results, folder: string): Promise<Export> {
  const outputs = Array.from(await drawCharts(readStudy(results)), ([name, svg]) => ({
    path: join(folder, `${name}.svg`),
    write: (path: string) => Deno.writeTextFile(path, svg),
  }));
  return { outputs, summary: `${folder}: ${counted(outputs.length, "chart")}` };
}
