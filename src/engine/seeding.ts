// Alea's starting state for a seed. seedrandom gives the same, but takes as long over it as a small board lives.

const TWO_32 = 2 ** 32;
const SPACE = 32;
const ZERO = 48;

/** One step of Baagøe's string hash. Every rounding matters, so the order of the operations must stay. */
function stir(hash: number, character: number): number {
  const scaled = 0.02519603282416938 * (hash + character);
  const whole = Math.floor(scaled);
  const mixed = (scaled - whole) * whole;
  const high = Math.floor(mixed);
  return high + (mixed - high) * TWO_32;
}

/** Every seed begins by hashing three spaces, one for each word of the state. */
const AFTER_SPACES = [stir(0xefc8249d, SPACE)];
while (AFTER_SPACES.length < 3) AFTER_SPACES.push(stir(AFTER_SPACES.at(-1)!, SPACE));

const digits = new Uint8Array(16);

/** V8 caches the strings of numbers, so a string for each seed would outlive collections and swell the heap. */
function writeDigitsBackwards(seed: number): number {
  let length = 0;
  let rest = seed;
  do {
    const tens = Math.floor(rest / 10);
    digits[length++] = ZERO + (rest - 10 * tens);
    rest = tens;
  } while (rest > 0);
  return length;
}

/** Fills `state` with three whole numbers below 2^32. */
export function seedAlea(seed: number, state: Uint32Array): void {
  const length = writeDigitsBackwards(seed);
  let hash = AFTER_SPACES[2];
  for (let word = 0; word < 3; word++) {
    for (let at = length - 1; at >= 0; at--) hash = stir(hash, digits[at]);
    state[word] = (AFTER_SPACES[word] >>> 0) - (hash >>> 0);
  }
}
