// Worlds, against boards that the reference engine steps.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { simulateReference } from "../../src/life/reference.ts";
import { startingBoard } from "../../src/life/run.ts";
import {
  boardFromText,
  boardToText,
  census,
  createWorld,
  InputError,
  nextGeneration,
  simulate,
} from "../../src/mod.ts";
import { runOf } from "../support/experiments.ts";
import { slowTest } from "../support/slow.ts";
import { changesBetween, stepperOf } from "../support/stepping.ts";

/** A world at its plainest. A copy draws again all that its original has drawn. */
class Model {
  generation = 0;

  constructor(readonly options, public board = startingBoard(runOf(options))) {
    this.stepper = stepperOf(runOf(options));
  }

  step(generations) {
    for (let left = generations; left > 0; left--) this.board = this.stepper(this.board);
    this.generation += generations;
  }

  copy() {
    const copy = new Model(this.options);
    copy.step(this.generation);
    copy.board = structuredClone(this.board);
    return copy;
  }

  settle() {
    const { seed: _, density: __, ...rest } = this.options;
    const { condition } = runOf(this.options);
    const isRandom = condition.synchrony < 1 || condition.noise > 0;
    const { outcome, lifespan, generations, period, objects } = isRandom
      ? this.copy().#endingAtRandom(condition)
      : simulateReference(runOf({ ...rest, board: this.board }));
    const [populations, births] = [[census(this.board)], [0]];
    for (let left = generations; left > 0; left--) {
      const before = this.board;
      this.step(1);
      populations.push(census(this.board));
      births.push(changesBetween(before, this.board)[0]);
    }
    return { outcome, lifespan, generations, period, populations, births, objects, isRandom };
  }

  /** The reference engine can only start a random run from its first draws, so this follows the manual's definitions. */
  #endingAtRandom({ stop, window, noise, maxGenerations: cap, rule, boundary }) {
    const ended = (outcome, lifespan, generations, period = undefined) => ({
      outcome,
      lifespan,
      period,
      generations: stop === "never" ? cap : generations,
    });
    const populations = [];
    for (let now = 0; now <= cap && noise === 0; now++, this.step(1)) {
      populations.push(census(this.board));
      if (populations[now] === 0) return ended("extinct", now, now);
      const isSteady = now >= window && new Set(populations.slice(now - window)).size === 1;
      if (stop === "unchanged" && isSteady) return ended("unchanged", now - window, now);
      const isFrozen = boardToText(nextGeneration(this.board, { rule, boundary })) === boardToText(this.board);
      if (stop !== "unchanged" && isFrozen && now < cap) return ended("cycle", now, now + 1, 1);
    }
    return ended("limit", undefined, cap);
  }
}

const options = fc.tuple(
  fc.record({
    size: fc.constantFrom("5x4", "9x8", "33x6", "7x129", "65x7", "66x33"),
    boundary: fc.constantFrom("dead", "torus"),
    rule: fc.constantFrom("Life", "Life", "HighLife", "Maze", "Day & Night"),
    density: fc.constantFrom(0, 0.1, 0.35),
    seed: fc.nat(),
    maxGenerations: fc.constantFrom(3, 25, 70),
    activity: fc.boolean(),
  }),
  fc.oneof(
    {
      weight: 5,
      arbitrary: fc.record({
        stop: fc.constantFrom("unchanged", "repeat", "never"),
        window: fc.constantFrom(2, 10),
        synchrony: fc.constantFrom(1, 1, 0.9, 0.97),
        objects: fc.boolean(),
      }),
    },
    { weight: 1, arbitrary: fc.constant({ stop: "never", noise: 0.01 }) },
  ),
).map(([board, ending]) => ({ ...board, ...ending }));

const calls = fc.array(
  fc.record({
    name: fc.constantFrom("set", "set", "step", "step", "settle", "copy", "simulate"),
    which: fc.nat(),
    row: fc.nat(),
    col: fc.nat(),
    generations: fc.constantFrom(0, 1, 1, 2, 23),
  }),
  { minLength: 8, maxLength: 24, size: "max" },
);

function checkCalls(settings, sequence) {
  const pairs = [[createWorld(settings), new Model(settings)]];
  const results = [];
  for (const { name, which, row, col, generations } of sequence) {
    const [world, model] = pairs[which % pairs.length];
    if (name === "copy") pairs.push([world.copy(), model.copy()], [world.copy(), model.copy()]);
    if (name === "simulate") simulate({ ...settings, seed: which });
    if (name === "step") { for (const each of [world, model]) each.step(generations); }
    // Three in a row come to life, so that even an empty board does something next.
    for (const offset of name === "set" ? [0, 1, 2] : []) {
      const [r, c] = [row % model.board.length, (col + offset) % model.board[0].length];
      assert.equal(world.get(r, c), model.board[r][c]);
      model.board[r][c] ^= 1;
      world.set(r, c, offset === 1 ? model.board[r][c] === 1 : model.board[r][c]);
    }
    if (name === "settle") results.push([world.settle(), model.settle(), boardToText(model.board)]);

    assert.deepEqual([world.generation, world.population], [model.generation, census(model.board)]);
    const [other, otherModel] = pairs[row % pairs.length];
    const [born, died] = changesBetween(otherModel.board, model.board);
    assert.equal(world.distanceTo(other), born + died);
  }
  for (const [world, model] of pairs) assert.equal(boardToText(world.board()), boardToText(model.board));
  for (const [actual, expected, lastBoard] of results) {
    for (const name of ["outcome", "lifespan", "generations", "period"]) {
      assert.equal(actual[name], expected[name], name);
    }
    assert.deepEqual([...actual.populations], expected.populations);
    assert.deepEqual(actual.births && [...actual.births], settings.activity ? expected.births : undefined);
    if (!expected.isRandom) assert.deepEqual(actual.objects, expected.objects && { ...expected.objects });
    assert.equal(boardToText(actual.finalBoard()), lastBoard);
  }
}

for (const [test, numRuns] of [[Deno.test, 50], [slowTest, 250]]) {
  test(`${numRuns} random sequences of calls agree with the reference engine`, async () => {
    await fc.assert(fc.property(options, calls, checkCalls), { seed: 50, numRuns });
  });
}

Deno.test("a world that is never edited follows the run of its seed", () => {
  for (const more of [{}, { stop: "repeat", boundary: "torus", objects: true }, { synchrony: 0.97, activity: true }]) {
    for (let seed = 1; seed <= 30; seed++) {
      const settings = { size: "70x40", seed, ...more };
      const [world, run] = [createWorld(settings), simulate(settings)];
      assert.deepEqual(world.settle(), run);
      assert.deepEqual([world.generation, world.board()], [run.generations, run.finalBoard()]);
    }
  }
});

Deno.test("a frozen world has the same future after an edit, however it was stepped", () => {
  const settings = { size: 12, density: 0.4, seed: 4, synchrony: 0.95 };
  const [atOnce, singly, model] = [createWorld(settings), createWorld(settings), new Model(settings)];
  assert.equal(simulate(settings).lifespan, 98);
  atOnce.step(106);
  model.step(106);
  for (let left = 106; left > 0; left--) singly.step();
  for (let col = 0; col < 12; col++) {
    model.board[5][col] = 1;
    for (const world of [atOnce, singly]) world.set(5, col, true);
  }
  for (const each of [atOnce, singly, model]) each.step(12);
  for (const world of [atOnce, singly]) assert.deepEqual(world.board(), model.board);
});

Deno.test("a long step skips whole cycles", () => {
  const world = createWorld({ board: boardFromText(".O.\n..O\nOOO"), size: 20, boundary: "torus" });
  const twin = world.copy();
  world.step(1_000_000_000 - 77);
  twin.step(3);
  assert.deepEqual([world.distanceTo(twin), world.population], [0, 5]);
});

Deno.test("100,000 copies can be made, stepped and dropped", () => {
  const world = createWorld({ size: 20, density: 0.4 });
  const expected = census(nextGeneration(world.board()));
  for (let count = 0; count < 100_000; count++) {
    const copy = world.copy();
    copy.step();
    assert.equal(copy.population, expected);
  }
});

Deno.test("a world refuses bad arguments, and stays as it was", () => {
  const world = createWorld({ size: "8x5" });
  const before = world.board();
  const refused = [
    () => createWorld({ boundary: "plane" }),
    () => createWorld({ boundry: "torus" }),
    ...[[5, 0], [0, 8], [-1, 0], [0.5, 0], ["1", 1], [NaN, 0], []].map((cell) => () => world.get(...cell)),
    ...[2, -1, "1", null, undefined].map((value) => () => world.set(0, 0, value)),
    () => world.set(5, 0, 1),
    ...[-1, 1.5, NaN, Infinity, "2", 2e9].map((generations) => () => world.step(generations)),
    () => world.settle({ maxGenerations: 5 }),
    ...[createWorld({ size: "5x8" }), before, undefined].map((other) => () => world.distanceTo(other)),
  ];
  for (const call of refused) assert.throws(call, InputError);
  assert.deepEqual([world.generation, world.board(), world.get(4, 7)], [0, before, before[4][7]]);
});
