// A list of sums of whole numbers that stays exact at any size. Doubles are quick, and exact below 2^53, so each sum is
// a double until it nears that, and then moves into a bigint. It is plain data, so that a worker can send it.

/** Two doubles below this add up exactly. */
const SMALL_LIMIT = 2 ** 52;

export interface ExactSums {
  small: Float64Array;
  /** By index: the rest of each sum that has grown large. */
  large?: Map<number, bigint>;
}

export function zeros(length: number): ExactSums {
  return { small: new Float64Array(length) };
}

export function lengthened({ small, large }: ExactSums, length: number): ExactSums {
  const longer = new Float64Array(length);
  longer.set(small);
  return { small: longer, large: large && new Map(large) };
}

export function sumAt({ small, large }: ExactSums, index: number): bigint {
  return BigInt(small[index]) + (large?.get(index) ?? 0n);
}

/** Leaves the whole sum in one of its two places, so that equal sums look alike. */
export function addLarge(sums: ExactSums, index: number, term: bigint): void {
  const total = sumAt(sums, index) + term;
  const isSmall = Math.abs(Number(total)) < SMALL_LIMIT;
  sums.small[index] = isSmall ? Number(total) : 0;
  if (isSmall) sums.large?.delete(index);
  else (sums.large ??= new Map()).set(index, total);
}

/** Adds `a` times `b`. Their product may be too large for a double to hold exactly. */
export function addProduct(sums: ExactSums, index: number, a: number, b: number): void {
  const total = sums.small[index] + a * b;
  if (Math.abs(total) < SMALL_LIMIT) sums.small[index] = total;
  else addLarge(sums, index, BigInt(a) * BigInt(b));
}

/** In a list of pairs: adds `value` less `base` to a pair's first sum, and the difference of their squares to its second. */
export function addPair(sums: ExactSums, pair: number, value: number, base = 0): void {
  addProduct(sums, 2 * pair, value - base, 1);
  addProduct(sums, 2 * pair + 1, value - base, value + base);
}

export function pairAt(sums: ExactSums, pair: number): [sum: bigint, squares: bigint] {
  return [sumAt(sums, 2 * pair), sumAt(sums, 2 * pair + 1)];
}

export function addEach(sums: ExactSums, { small, large }: ExactSums): void {
  for (let index = 0; index < small.length; index++) addProduct(sums, index, small[index], 1);
  for (const [index, sum] of large ?? []) addLarge(sums, index, sum);
}

export interface StoredSums {
  /** Little-endian doubles in base 64. */
  small: string;
  large?: [index: number, sum: string][];
}

/** Equal sums give equal text, in whatever order they were added up. */
export function encodeSums(sums: ExactSums): StoredSums {
  for (const index of [...sums.large?.keys() ?? []]) addLarge(sums, index, 0n);
  const large = [...sums.large ?? []].sort(([a], [b]) => a - b);
  return {
    small: new Uint8Array(sums.small.buffer).toBase64(),
    large: large.length > 0 ? large.map(([index, sum]) => [index, String(sum)]) : undefined,
  };
}

export function decodeSums({ small, large }: StoredSums): ExactSums {
  return {
    small: new Float64Array(Uint8Array.fromBase64(small).buffer),
    large: large && new Map(large.map(([index, sum]) => [index, BigInt(sum)])),
  };
}
