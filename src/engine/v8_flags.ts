// The flags with which V8 fuses pairs of 128-bit vectors into AVX2. V8 takes flags only as it starts, and Deno exits on
// one that it does not know, so launch.ts chooses them beforehand.

/** The flags are experimental. A version is listed only once `.ci/run` has passed on it. */
export const TESTED_V8_VERSIONS = ["15.0.245.2-rusty"];

/**
 * V8 fuses no loads that have bounds checks between them. The kernel's addresses are all generated, and the tests run
 * the same kernel with the checks on.
 */
const FUSING = "--experimental-wasm-revectorize,--no-wasm-bounds-checks";
/** Left alone, each worker's room for new objects doubles over a long sweep, to no gain in speed. */
const SMALL_HEAP = "--max-semi-space-size=16";

export const WIDE_FLAGS = `--v8-flags=${FUSING},${SMALL_HEAP}`;

/** The processor is not asked: without AVX2, V8 leaves the pairs unfused, and gives the same results. */
export function canUseWideVectors(target: string, v8: string, wanted?: string): boolean {
  return wanted?.trim() !== "128" && target.startsWith("x86_64-unknown-linux") && TESTED_V8_VERSIONS.includes(v8);
}
