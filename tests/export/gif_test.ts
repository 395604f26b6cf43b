// Decodes animations with another library than the one that wrote them.
import assert from "node:assert/strict";
import omggif from "omggif";
import { framesOf } from "../../src/export/gif.ts";
import { census, newBoard, nextGeneration, simulate } from "../../src/mod.ts";
import { Scratch } from "../support/scratch.ts";

async function animation(...flags) {
  using scratch = new Scratch();
  await scratch.ok("replay", ...flags, "--gif", "run.gif");
  await scratch.fails(2, /already exists: add --force/, "replay", ...flags, "--gif", "run.gif");
  const reader = new omggif.GifReader(Deno.readFileSync(scratch.path("run.gif")));
  return Array.from({ length: reader.numFrames() }, (_, frame) => {
    const pixels = new Uint8Array(4 * reader.width * reader.height);
    reader.decodeAndBlitFrameRGBA(frame, pixels);
    const row = (y) => Array.from({ length: reader.width }, (_, x) => pixels[4 * (y * reader.width + x)]);
    const rows = (from, to = reader.height) => Array.from({ length: to - from }, (_, at) => row(from + at));
    return { rows, width: reader.width, delay: reader.frameInfo(frame).delay };
  });
}

Deno.test("a GIF shows every board of a run in crisp cells, with its generation, and pauses on the last", async () => {
  const frames = await animation("--seed", "11", "--size", "20x8", "--density", "0.3", "--fps", "10");
  const { generations } = simulate({ seed: 11, size: "20x8", density: 0.3 });
  assert.deepEqual(frames.map(({ delay }) => delay), [...Array(generations).fill(10), 210]);

  const enlarged = (list) => [...list].flatMap((item) => Array(20).fill([item]).flat());
  let board = newBoard(8, 20, 0.3, 11);
  for (const { rows } of frames) {
    const expected = enlarged(board.map((cells) => enlarged(cells.map((alive) => alive ? 0 : 255)).join()));
    assert.deepEqual(rows(0, 160).map(String), expected);
    board = nextGeneration(board);
  }
  assert.equal(new Set(frames.map(({ rows }) => String(rows(160)))).size, frames.length);
});

Deno.test("a large board is scaled down, and each pixel's shade counts its live cells", async () => {
  const [{ rows, width }] = await animation("--seed", "1", "--size", "1600x40", "--max-generations", "1");
  const alive = rows(0, 20).flat().reduce((sum, light) => sum + Math.round(4 * (1 - light / 255) ** 2), 0);
  assert.equal(width, 800);
  assert.equal(alive, census(newBoard(40, 1600, 0.25, 1)));
});

Deno.test("a long run has at most 1,000 frames, from its start to its end, in which oscillators still blink", () => {
  for (const [generations, period] of [[0], [999], [1000], [1998], [5994, 2], [10_000, 11], [29_970, 15], [1e7]]) {
    const frames = framesOf({ generations, period });
    assert.ok(frames.length <= 1000);
    assert.deepEqual([frames[0], frames.at(-1)], [0, generations]);
    for (const oscillator of generations > 0 ? [2, 3, 15, period ?? 2] : []) assert.notEqual(frames[1] % oscillator, 0);
  }
});

Deno.test("a GIF's delays average out to any number of frames a second", async () => {
  for (const fps of [30, 40, 7]) {
    const delays = (await animation("--seed", "11", "--size", "20", "--density", "0.3", "--fps", `${fps}`))
      .slice(0, -1).map(({ delay }) => delay);
    assert.ok(Math.abs(delays.reduce((sum, delay) => sum + delay) - 100 * delays.length / fps) <= 0.5);
    assert.ok(Math.min(...delays) >= 2);
  }
});
