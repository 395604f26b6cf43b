import { join } from "node:path";
import { counted } from "../messages/wording.ts";
import { drawCharts } from "../report/report.ts";
import type { Export } from "./exporter.ts";
import type { Source } from "./source.ts";

export default async function exportCharts({ tables, summary }: Source, folder: string): Promise<Export> {
  const outputs = Array.from(await drawCharts(tables, summary), ([name, svg]) => ({
    path: join(folder, `${name}.svg`),
    write: (path: string) => Deno.writeTextFile(path, svg),
  }));
  return { outputs, summary: `${folder}: ${counted(outputs.length, "chart")}` };
}
