// Whether V8 fuses pairs of 128-bit vectors into AVX2. V8 takes flags only as it starts, and Deno exits on one that it
// does not know, so this file first runs as a program of its own, and prints the arguments that turn fusing on.

/** V8 cannot be asked for its flags, but one of them makes a global of this name, in every thread. */
export const WIDE_MARKER = "lifesweepHasWideVectors";

/** How many vectors make a line of a tile. Unfused pairs give the same results, but are slower than single vectors. */
export const VECTORS: number = WIDE_MARKER in globalThis ? 2 : 1;

/** The flags are experimental. A version is listed only once `.ci/run` has passed on it. */
export const TESTED_V8_VERSIONS = ["15.0.245.2-rusty"];

/**
 * V8 fuses no loads that have bounds checks between them. The kernel's addresses are all generated, and the tests run
 * the same kernel with the checks on.
 */
export const WIDE_FLAGS =
  `--v8-flags=--experimental-wasm-revectorize,--no-wasm-bounds-checks,--expose-gc-as=${WIDE_MARKER}`;

export interface Machine {
  target: string;
  v8: string;
  /** The value of LIFESWEEP_VECTORS. */
  wanted?: string;
  readProcessor(): string;
}

export function canUseWideVectors({ target, v8, wanted, readProcessor }: Machine): boolean {
  return wanted?.trim() !== "128" &&
    target.startsWith("x86_64-unknown-linux") &&
    TESTED_V8_VERSIONS.includes(v8) &&
    /^flags\b.*\bavx2\b/m.test(readProcessor());
}

function readProcessor(): string {
  try {
    return Deno.readTextFileSync("/proc/cpuinfo");
  } catch {
    // Some sandboxes hide it, and the 128-bit path runs anywhere.
    return "";
  }
}

if (import.meta.main) {
  const machine = {
    target: Deno.build.target,
    v8: Deno.version.v8,
    wanted: Deno.env.get("LIFESWEEP_VECTORS"),
    readProcessor,
  };
  if (canUseWideVectors(machine)) console.log(WIDE_FLAGS);
}
