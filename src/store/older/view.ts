// The first door: a complete folder of any format, shown as today's.
import type { Experiment } from "../../config/keys.ts";
import type { Pattern } from "../../life/pattern.ts";
import { InputError } from "../../messages/problems.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Table, TallyTable } from "../../tables/columns.ts";
import { CENSUS_FOLDER } from "../../tables/layout.ts";
import { OBJECTS } from "../../tables/objects.ts";
import { CENSUS, RUNS } from "../../tables/runs.ts";
import { MEAN_CENSUS } from "../../tables/summaries.ts";
import type { Tally } from "../../tables/tally.ts";
import { FORMAT, SUMS } from "../names.ts";
import type { StoredRow } from "../reading/stored_rows.ts";
import { isFormat1Or2 } from "./formats.ts";
import { readTally, talliesWithoutSums } from "./tallies.ts";

/** What this door needs of a manifest. */
interface Described {
  format: number;
  config: Experiment;
  sha256: Record<string, string>;
}

/** A folder's files as they are stored. */
interface StoredFiles {
  rows<Row extends StoredRow>(table: Table): Iterable<Row>;
  lineOfSums(condition: number): string;
}

export class FolderView {
  #rebuiltTallies?: Tally[];

  constructor(readonly manifest: Described, readonly plan: Plan, readonly stored: StoredFiles) {}

  /** A stale table is not what today's release would make of the same runs, so it is read from their tallies. */
  isStale(table: Table): table is TallyTable {
    return table.madeFrom === "tallies" && isFormat1Or2(this.manifest);
  }

  tally(condition: number): Tally {
    const { manifest, plan, stored } = this;
    if (SUMS in manifest.sha256) return readTally(stored.lineOfSums(condition), manifest);
    this.#rebuiltTallies ??= talliesWithoutSums(plan, stored.rows(RUNS), stored.rows(MEAN_CENSUS));
    return this.#rebuiltTallies[condition];
  }
}

/** A manifest's JSON with today's keys. It keeps the number of its format. */
export function manifestAsToday(
  stored: Described & { sumsSha256?: string; replaces?: string[] },
  path: string,
): object {
  if (!Number.isInteger(stored.format) || stored.format < 1 || stored.format > FORMAT) {
    throw new InputError(`${path} has format ${stored.format}, and this lifesweep reads up to ${FORMAT}: upgrade it`);
  }
  if (!isFormat1Or2(stored)) return stored;
  const { sumsSha256, replaces: _, config, sha256, ...rest } = stored;
  const starts = Array.isArray(config.pattern)
    ? { pattern: config.pattern.map(({ path: _, ...pattern }: Pattern & { path?: string }) => pattern) }
    : { symmetry: config.symmetry ?? ["C1"] };
  return {
    ...rest,
    config: { ...config, ...starts, objects: config.objects ?? false },
    columns: {},
    sha256: { ...sha256, ...sumsSha256 && { [SUMS]: sumsSha256 } },
  };
}

/** Whether a file of this manifest may have other bytes by design when its experiment is run again. */
export function mayDiffer(manifest: Described, file: string): boolean {
  if (!isFormat1Or2(manifest)) return false;
  const hasKeptItsColumns = [CENSUS.file, CENSUS_FOLDER, OBJECTS.file].includes(file);
  return !hasKeptItsColumns || manifest.config.precision !== undefined;
}
