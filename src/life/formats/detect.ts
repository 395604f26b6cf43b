// Tells a pattern's format from its content, since files are often saved under another format's ending.
import { InputError } from "../../messages/problems.ts";
import { shapeOf } from "../pattern.ts";
import { COORDINATES, parseLif } from "./lif.ts";
import { boardFromText, LINE_END } from "./plaintext.ts";
import { parseRle, type PatternFile, STARTS_AS_HEADER } from "./rle.ts";

const SAVE_AS_RLE = "open it in Golly and save it as RLE";

/** How each looks once decoded as text, where a byte that is not UTF-8 has become U+FFFD. */
const UNREADABLE: [start: string, refusal: string][] = [
  ["\x1f\uFFFD", "this is a gzip file: unpack it with gunzip, or " + SAVE_AS_RLE],
  ["PK\x03\x04", "this is a zip archive: unpack it, and name the pattern in it"],
  ["[M2]", `this is a macrocell file: ${SAVE_AS_RLE}`],
  ["#MCell", `this is an MCell file: ${SAVE_AS_RLE}`],
];

export function parsePattern(text: string): PatternFile {
  for (const [start, refusal] of UNREADABLE) if (text.startsWith(start)) throw new InputError(refusal);
  if (text.includes("\0")) throw new InputError("the file is not UTF-8 text: save it as UTF-8");

  const lines = text.split(LINE_END).map((line) => line.trim()).filter(Boolean);
  const body = lines.filter((line) => !line.startsWith("#"));
  if (STARTS_AS_HEADER.test(body[0] ?? "")) return parseRle(text);
  if (/^#Life\s*1\.0[56]/i.test(lines[0] ?? "") || COORDINATES.test(body[0] ?? "")) return parseLif(text);
  const grid = asPlaintext(text);
  if (grid) return { shape: shapeOf(boardFromText(grid)) };
  if (isBareRle(body)) return parseRle(text);
  if (lines.some((line) => /^#P(\s+-?\d+\s+-?\d+)?$/.test(line))) return parseLif(text);
  return { shape: shapeOf(boardFromText(text.replace(/^#/gm, "!"))) };
}

/** A grid of 0 and 1, or of . and #, rewritten with . and O. */
function asPlaintext(text: string): string | undefined {
  const lines = text.split(LINE_END).filter((line) => !/^\s*(!|#.*\p{L})/u.test(line));
  const areAll = (row: RegExp): boolean => lines.some((line) => line.trim()) && lines.every((line) => row.test(line));
  if (areAll(/^[\s.#]*$/) && lines.some((line) => line.includes("#"))) {
    return lines.join("\n").replaceAll("#", "O");
  }
  if (!areAll(/^[\s,;01]*$/)) return undefined;
  return lines.map((line) => line.replace(/[\s,;]/g, "").replaceAll("0", ".").replaceAll("1", "O")).join("\n");
}

/** Plain text has no counts, no `$` and no `b`, and has `!` only to start a comment. */
function isBareRle(body: string[]): boolean {
  if (body[0]?.startsWith("!")) return body.length === 1 && body[0] === "!";
  const cells = body.filter((line) => !line.startsWith("!")).join("");
  return /[$!bBA]|[1-9]0*[oOxy]/.test(cells);
}
