// The rows of the benchmark's table.
import { median, medianRatio } from "./measure.ts";

/** No release may be slower than the last, beyond the noise of the timing. */
export const LEVEL = 0.97;

interface Target {
  least?: number;
  most?: number;
}

export function row(what: string, detail: string, figure: number, { least, most }: Target = {}): void {
  const target = least ? `at least ${Number(least.toFixed(2))}` : most ? `at most ${most}` : "";
  const missed = figure < (least ?? 0) || figure > (most ?? Infinity);
  console.log(
    `| ${what} | ${detail} | ${figure.toFixed(figure < 100 ? 2 : 0)} | ${target}${missed ? ": MISSED" : ""} |`,
  );
}

const against = (ours: number[], theirs: number[]) =>
  `${median(ours).toPrecision(3)} s against ${median(theirs).toPrecision(3)} s`;

export function speedRow(what: string, ours: number[], theirs: number[], least?: number): void {
  row(what, against(ours, theirs), medianRatio(theirs, ours), { least });
}

export function costRow(what: string, ours: number[], base: number[], most?: number): void {
  row(what, against(ours, base), medianRatio(ours, base), { most });
}

export function sizeRow(what: string, megabytes: number, most: number): void {
  row(`${what}, in MB`, "", megabytes, { most });
}
