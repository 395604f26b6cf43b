// Which of a grid's symbols is alive. Rows come here with one character to a cell, and a space for a blank one.
import { quoted } from "../../messages/wording.ts";
import { type Line, Misfit } from "./lines.ts";

export const LIVE: RegExp = /[Oo*#Xx1@█]/u;
export const DEAD: RegExp = /[._0-]/;
/** Drawings mix these three. */
const USUAL_LIVE = "Oo*";

/** The symbols that stand for a live cell. It refuses rows that have any but those and one dead symbol. */
export function liveSymbolsOf(rows: Line[]): string {
  const all = rows.map(({ text }) => text).join("");
  // Beside dots and nothing else, a zero is the round one of the two.
  if (all.includes("0") && all.includes(".") && /^[0. ]*$/.test(all)) return "0";
  refuseIfEitherMayBeAlive(rows, all);
  const live = LIVE.exec(all)?.[0] ?? "O";
  const dead = DEAD.exec(all)?.[0];
  // Without a dead symbol, one of o and * might be it.
  const alike = dead && USUAL_LIVE.includes(live) ? USUAL_LIVE : live;
  refuseStraySymbols(rows, alike, dead);
  if ([...alike].filter((symbol) => all.includes(symbol)).length > 1) refuseFrame(rows, [...alike, dead!]);
  return alike;
}

/** Advice that picked one of the two would run the wrong board half of the time. */
function refuseIfEitherMayBeAlive(rows: Line[], all: string): void {
  const symbols = [...new Set(all)].filter((symbol) => symbol !== " ");
  if (symbols.length !== 2 || symbols.filter((symbol) => DEAD.test(symbol)).length === 1) return;
  const { number } = rows.find(({ text }) => text.includes(symbols[1]))!;
  const ofLive = symbols.every((symbol) => LIVE.test(symbol)) ? "" : ", and O for the live one";
  const both = symbols.map(quoted).join(" and ");
  throw new Misfit(
    number,
    `has ${quoted(symbols[1])}, and either of ${both} may be alive: write . for the dead one${ofLive}`,
  );
}

function refuseStraySymbols(rows: Line[], live: string, dead = "."): void {
  const stray = new RegExp(`[^ ${live}${dead}]`, "u");
  for (const { number, text } of rows) {
    const symbol = stray.exec(text)?.[0];
    if (!symbol) continue;
    const advice = `write only ${dead} for a dead cell and ${live[0]} for a live one, with no frame or row numbers`;
    throw new Misfit(number, `has ${quoted(symbol)}: ${advice}`);
  }
}

/** Among three symbols, one that fills two opposite sides may be a frame around the other two. */
function refuseFrame(rows: Line[], symbols: string[]): void {
  const firstColumn = rows.map(({ text }) => text[0]).join("");
  const lastColumn = rows.map(({ text }) => text.at(-1)).join("");
  const oppositeSides = [rows[0].text + rows.at(-1)!.text, firstColumn + lastColumn];
  const frame = symbols.find((symbol) => oppositeSides.some((sides) => sides === symbol.repeat(sides.length)));
  if (frame) throw new Misfit(rows[0].number, `may start a frame of ${frame}: remove it, or use one live symbol`);
}
