import type { Tiling } from "./tiling.ts";

/** The constant lines that steps load. They lie in memory, because V8 builds a vector constant anew at each use. */
export class Masks {
  readonly #addresses = new Map<string, number>();

  constructor(readonly tiling: Tiling) {}

  /** The address of a line with the first `width` bits set in some lanes. */
  addressOf(width: number, hasLane: (lane: number) => boolean): number {
    const { lanes, laneBytes, lineBytes, address } = this.tiling;
    const laneOf = (bits: bigint): number[] =>
      Array.from({ length: laneBytes }, (_, at) => Number(bits >> BigInt(8 * at) & 255n));
    const bytes = Array.from({ length: lanes }, (_, lane) => laneOf(hasLane(lane) ? (1n << BigInt(width)) - 1n : 0n))
      .flat();
    const text = bytes.map((byte) => `\\${byte.toString(16).padStart(2, "0")}`).join("");
    return this.#addresses.getOrInsert(text, address.masks + this.#addresses.size * lineBytes);
  }

  dataSegment(): string {
    return `(data (i32.const ${this.tiling.address.masks}) "${[...this.#addresses.keys()].join("")}")`;
  }
}
