import assert from "node:assert/strict";
import { boardFromRle } from "../../src/mod.ts";

/** The population that Golly gives for a pattern file in each generation from 0 to `last`. */
export async function gollyPopulations(path: string, last: number): Promise<number[]> {
  const { success, stdout } = await new Deno.Command("bgolly", { args: ["-i", "1", "-m", `${last}`, path] }).output();
  const text = new TextDecoder().decode(stdout);
  assert.ok(success, text);
  return Array.from(text.matchAll(/^[\d,]+: ([\d,]+)$/gm), (match) => Number(match[1].replaceAll(",", "")));
}

/** The rows and columns of the live cells that Golly has in a generation, counted from the corner of their box. */
export async function gollyCells(path: string, generation: number): Promise<number[][]> {
  const output = `${path}.later.rle`;
  const { success } = await new Deno.Command("bgolly", { args: ["-m", `${generation}`, "-o", output, path] }).output();
  assert.ok(success, path);
  const board = boardFromRle(Deno.readTextFileSync(output).replace(/^x.*\n/m, ""));
  Deno.removeSync(output);
  return board.flatMap((cells, row) => [...cells].flatMap((alive, col) => alive ? [[row, col]] : []));
}
