/** A test that stays beside its kind, but takes too long for `deno task test`. `test:system` runs it. */
export function slowTest(name: string, fn: () => unknown): void {
  if (Deno.env.has("SLOW_TESTS")) Deno.test(`${name} (slow)`, fn);
}
