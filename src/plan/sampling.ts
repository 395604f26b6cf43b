import { greatestCommonDivisor } from "../life/arithmetic.ts";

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
