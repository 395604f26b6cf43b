// Counts, figures, lists and users' text as they are written for people.

/** By their significant digits. Making a format takes far longer than using it. */
const numberFormats = new Map<number | undefined, Intl.NumberFormat>();

function formatted(value: number | bigint, maximumSignificantDigits?: number): string {
  const newFormat = (): Intl.NumberFormat => new Intl.NumberFormat("en", { maximumSignificantDigits });
  return numberFormats.getOrInsertComputed(maximumSignificantDigits, newFormat).format(value);
}

export function withCommas(count: number | bigint): string {
  return formatted(count);
}

export function counted(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Users' text as it may appear in a message: quoted, short, and with a code for each character that cannot be seen. */
export function quoted(text: string): string {
  return JSON.stringify(shortened(text, 60)).replace(/(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu, codeOf);
}

/** With a code for each character that would command a terminal, or turn the text around. */
export function harmless(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, codeOf);
}

function codeOf(character: string): string {
  return `<U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}>`;
}

export function shortened(text: string, letters: number): string {
  return text.length > letters ? `${text.slice(0, letters - 3)}...` : text;
}

/** A heading and its items, one to a line. A long list is cut. */
export function listed(heading: string, items: string[], most = 30): string {
  const cut = items.length > most ? [`and ${items.length - most} more`] : [];
  return [`${heading}:`, ...items.slice(0, most), ...cut].join("\n  ");
}

/** Values in one line, with the middle left out of a long list. */
export function abridged(values: (string | number)[], most = 25): string {
  if (values.length <= most) return values.join(", ");
  return `${values.slice(0, 3).join(", ")}, ..., ${values.at(-1)} (${withCommas(values.length)} values)`;
}

/** As in "a, b and c". */
export function inProse(items: string[], last: "and" | "or" = "and"): string {
  return new Intl.ListFormat("en-GB", { type: last === "and" ? "conjunction" : "disjunction" }).format(items);
}

/** The same, with a count in place of the end of a long list. */
export function firstInProse(items: string[], most: number): string {
  return inProse(
    items.length > most ? [...items.slice(0, most - 1), `${withCommas(items.length - most + 1)} more`] : items,
  );
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Lines of at most so many letters, broken at spaces where there are any. Nothing is cut. */
export function wrapped(text: string, letters: number): string[] {
  const lines = text.match(new RegExp(`.{1,${letters}}(?= |$)|.{1,${letters}}`, "gsu")) ?? [""];
  return lines.map((line) => line.trim());
}

/** The tables hold no more. */
const MAX_DIGITS = 8;

const powerOfTen = (value: number): number => Math.floor(Math.log10(Math.abs(value)));

/** Three significant digits, or every digit before the point, or enough to reach the first digit of `error`. */
export function rounded(value: number, error = 0): string {
  const digitsToError = error > 0 ? powerOfTen(value) - powerOfTen(error) + 1 : 0;
  const digits = Math.max(3, powerOfTen(value) + 1, Math.min(digitsToError, MAX_DIGITS));
  return formatted(value, digits);
}

/** A share is always written as a percentage, and a density always as a decimal, as in a config. */
export function percent(share: number, error = 0): string {
  return `${rounded(100 * share, 100 * error)}%`;
}

/** To the decimal place of the error's second digit. */
export function toErrorPlace(value: number, error: number | undefined): string {
  if (!error) return rounded(value);
  const digits = value.toFixed(Math.max(0, Math.min(12, 1 - powerOfTen(error))));
  return digits.replace(/\d{4,}(?=\.|$)(?<!\.\d+)/, (whole) => withCommas(Number(whole)));
}

export function withError(value: number, error: number | undefined): string {
  return toErrorPlace(value, error) + (error ? ` ± ${toErrorPlace(error, error)}` : "");
}

/** From the least to the most, or just one if they are written alike. */
export function fromTo(values: number[], format: (value: number) => string): string {
  const sorted = values.toSorted((a, b) => a - b);
  return [...new Set([format(sorted[0]), format(sorted.at(-1)!)])].join(" to ");
}
