// Counts, lists and users' text as they are written for people.

export function withCommas(count: number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Users' text as it may appear in a message: quoted, short, and with a code for each character that cannot be seen. */
export function quoted(text: string): string {
  const codeOf = (character: string): string =>
    `<U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}>`;
  const short = text.length > 60 ? `${text.slice(0, 57)}...` : text;
  return JSON.stringify(short).replace(/(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu, codeOf);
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
export function inProse(items: string[], last = "and"): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Lines of at most so many letters, broken at spaces where there are any. Nothing is cut. */
export function wrapped(text: string, letters: number): string[] {
  const lines = text.match(new RegExp(`.{1,${letters}}(?= |$)|.{1,${letters}}`, "gsu")) ?? [""];
  return lines.map((line) => line.trim());
}
