// How long does settled ash take to settle again, after one cell is flipped?
//
//   deno run examples/avalanches.ts 1000 > avalanches.csv
import { type Board, countNeighbours, simulate } from "@lifesweep/lifesweep";

const SIDE = 100;
const TORUS = { boundary: "torus", stop: "repeat" } as const;
const flips = Number(Deno.args[0] ?? 1000);

// Park and Miller's generator, so that the same flips are made every time.
let state = 1;
function randomPlace(): number {
  state = state * 48271 % 2147483647;
  return state % SIDE;
}

function flipBesideLife(board: Board): void {
  for (;;) {
    const row = randomPlace();
    const col = randomPlace();
    if (board[row][col] === 1 || countNeighbours(board, row, col, "torus") === 0) continue;
    board[row][col] = 1;
    return;
  }
}

let run = simulate({ ...TORUS, size: SIDE, density: 0.375, seed: 1 });
console.log("flip,lifespan");
for (let flip = 1; flip <= flips && run.outcome !== "extinct"; flip++) {
  const board = run.finalBoard();
  flipBesideLife(board);
  run = simulate({ ...TORUS, board });
  console.log(`${flip},${run.lifespan ?? ""}`);
}
