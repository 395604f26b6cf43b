// How earlier releases wrote a folder. Only this folder knows that, and it has two doors:
//
//   view.ts      shows a complete folder as today's, says what in it is stale, and changes nothing
//   convert.ts   under the lock, turns unfinished work into today's parts
//
//   Format 2   The sums keep every multiple of `censusEvery`. Keys and counts at their defaults may be left out. An
//              unfinished folder has its rows beside the manifest. `precision` stopped by a looser rule.
//   Format 1   The same, but a complete folder has no sums, and those of an unfinished one keep every generation.
//
// Their tables also have other columns, but that needs nothing here, since every table is read by name.

export function isFormat1Or2({ format }: { format: number }): boolean {
  return format <= 2;
}
