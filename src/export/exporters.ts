// The list of exporters. Each loads only when it is used.
import type { Exporter } from "./export.ts";

interface Entry {
  target: "file" | "folder";
  about: string;
  load(): Promise<{ default: Exporter }>;
}

/** The exporters, by flag. */
export const EXPORTERS: Record<string, Entry> = {
  xlsx: { target: "file", about: "a workbook, for Excel or LibreOffice", load: () => import("./xlsx.ts") },
  parquet: { target: "folder", about: "every table as Parquet, for notebooks", load: () => import("./parquet.ts") },
  charts: { target: "folder", about: "each chart of the report as SVG", load: () => import("./charts.ts") },
  boards: {
    target: "folder",
    about: "the longest-lived runs' boards, for Golly",
    load: () => import("./boards.ts"),
  },
  finds: {
    target: "folder",
    about: "the rarest kinds of object, each alone and as its first soup, for Golly",
    load: () => import("./finds.ts"),
  },
};
