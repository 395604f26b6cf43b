// The only module that knows the format numbers. It shows what earlier releases wrote as format 3.
//
//   Format 2   The sums keep every multiple of `censusEvery`. Keys and counts at their defaults may be left out. An
//              unfinished folder has its rows beside the manifest, and not in a folder of their own.
//   Format 1   The same, but a complete folder has no sums, and those of an unfinished one keep every generation.
//
// Their tables also have other columns, but that needs nothing here, since every table is read by name.
import type { Experiment } from "../../config/keys.ts";
import type { Pattern } from "../../life/pattern.ts";
import { InputError } from "../../messages/problems.ts";
import { SUMS } from "../names.ts";

export const FORMAT = 3;

export function isOlderFormat({ format }: { format: number }): boolean {
  return format < FORMAT;
}

interface OlderManifest {
  format: number;
  config: Experiment;
  sha256: Record<string, string>;
  sumsSha256?: string;
  replaces?: string[];
}

export function upgradeManifest(stored: OlderManifest, path: string): object {
  if (stored.format === FORMAT) return stored;
  if (stored.format !== 1 && stored.format !== 2) {
    throw new InputError(`${path} has format ${stored.format}, and this lifesweep reads up to ${FORMAT}: upgrade it`);
  }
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
