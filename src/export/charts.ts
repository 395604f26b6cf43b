import { join } from "node:path";
import { counted } from "../messages/wording.ts";
import { drawCharts } from "../report/report.ts";
import type { CheckedResults } from "./checked_results.ts";
import type { Export } from "./outputs.ts";

export default async function exportCharts({ tables, summary }: CheckedResults, folder: string): Promise<Export> {
  const outputs = Array.from(await drawCharts(tables, summary), ([name, svg]) => ({
    path: join(folder, `${name}.svg`),
    write: (path: string) => Deno.writeTextFile(path, svg),
  }));
  return { outputs, summary: `${folder}: ${counted(outputs.length, "chart")}` };
}
