// Ways to pick a few of many conditions or runs.
import { greatestCommonDivisor } from "../life/plane/piece.ts";

/** Up to `most` of the numbers from 0 to `count - 1`, evenly spread and including both ends. */
export function spread(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, index) => length === 1 ? 0 : Math.round(index * (count - 1) / (length - 1)));
}

/** The numbers from 1 to `count`, in an order whose every beginning is spread over them all. */
export function* sampleOrder(count: number): Generator<number> {
  let stride = Math.ceil(count * 0.6180339887);
  while (greatestCommonDivisor(stride, count) !== 1) stride++;
  let index = 0;
  for (let taken = 0; taken < count; taken++) {
    yield index + 1;
    index = (index + stride) % count;
  }
}

export function sum(values: Iterable<number>): number {
  return Iterator.from(values).reduce((total, value) => total + value, 0);
}
