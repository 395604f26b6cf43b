// Boards that are simply stepped, with no stop rule and nothing skipped.
import { randomStepper } from "../../src/life/chance.ts";
import { nextGeneration } from "../../src/life/board.ts";
import { startingBoard } from "../../src/life/run.ts";

/** A function from each of a run's boards to the next. */
export function stepperOf(run) {
  const withChance = randomStepper(run);
  return (board) => withChance(board, nextGeneration(board, run.condition));
}

export function* steppedBoards(run) {
  const step = stepperOf(run);
  for (let board = startingBoard(run);; board = step(board)) yield board;
}

export function changesBetween(before, after) {
  const pairs = before.flatMap((cells, row) => Array.from(cells, (alive, col) => `${alive}${after[row][col]}`));
  return ["01", "10"].map((change) => pairs.filter((pair) => pair === change).length);
}
