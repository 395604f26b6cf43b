// Whether V8 was started so that it fuses pairs of 128-bit vectors into AVX2. v8_flags.ts decides that.

/** V8 cannot be asked for its flags, but one of them makes a global of this name, in every thread. */
export const WIDE_MARKER = "lifesweepHasWideVectors";

/** In a line of a tile. Unfused pairs give the same results, but are slower than single vectors. */
export const VECTORS: number = WIDE_MARKER in globalThis ? 2 : 1;
