import { readStudy } from "../../src/analysis/study.ts";
import { readManifest } from "../../src/store/manifest.ts";
import { Results } from "../../src/store/reading/results.ts";
import type { Scratch } from "./scratch.ts";

export function studyOf(scratch: Scratch, folder = "out") {
  return readStudy(new Results(scratch.path(folder), readManifest(scratch.path(folder))));
}
