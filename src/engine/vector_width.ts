// Whether V8 was started with the flags of v8_flags.ts.

/** V8 cannot be asked for its flags, so this argument goes with them. Every thread can see it. */
export const WIDE_VECTORS = "--wide-vectors";

/** How many vectors make a line of a tile. Unfused pairs give the same results, but are slower than single vectors. */
export const VECTORS: number = Deno.args[0] === WIDE_VECTORS ? 2 : 1;
