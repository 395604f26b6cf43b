// Prints a run's boards: one as RLE or as cells, or a range of them as cells.
import { engineFor, evolutionAt } from "../../engine/engine.ts";
import { boardIn, type Evolution, rleOf, wholeBoardOf } from "../../engine/evolution.ts";
import { formatSize, MAX_SIDE } from "../../life/board.ts";
import { isBounded } from "../../life/boundaries.ts";
import { boardToText } from "../../life/formats/grid.ts";
import type { Run } from "../../life/run.ts";
import { type Box, boxAround } from "../../life/segments.ts";
import { InputError } from "../../messages/problems.ts";
import type { Generation, GenerationRange } from "../generations.ts";
import { print } from "../terminal/output.ts";

export function printRle(run: Run, at: Generation): void {
  print(rleOf(evolutionAt(run, numberOf(at, run)), run.condition));
}

export function printCells(run: Run, at: Generation): void {
  print(boardToText(wholeBoardOf(evolutionAt(run, numberOf(at, run)))));
}

export function printRange(run: Run, { from, to, step }: GenerationRange): void {
  const last = numberOf(to, run);
  if (from > last) throw new InputError(`--at starts at ${from}, and this run ends at generation ${last}`);
  function* eachBoard(): Generator<Evolution> {
    const evolution = evolutionAt(run, from);
    yield evolution;
    while (evolution.generation + step <= last) {
      evolution.step(step);
      yield evolution;
    }
  }
  const window = isBounded(run.condition) ? undefined : windowAround(eachBoard());
  for (const evolution of eachBoard()) {
    const gap = evolution.generation > from ? "\n" : "";
    print(`${gap}! generation ${evolution.generation}\n${boardToText(boardIn(evolution, window))}`);
  }
}

function numberOf(at: Generation, run: Run): number {
  return at === "end" ? engineFor(run.condition).simulate(run).generations : at;
}

/** The one box that holds the live cells of all these boards on the plane. If they have none, it is one cell. */
function windowAround(boards: Iterable<Evolution>): Box {
  let window: Box | undefined;
  for (const evolution of boards) {
    if (evolution.population === 0) break;
    const bounds = evolution.bounds();
    window = boxAround(window ?? bounds, bounds);
    if (Math.max(window.width, window.height) <= MAX_SIDE) continue;
    throw new InputError(
      `by generation ${evolution.generation} the live cells span ${formatSize(window)}, ` +
        `past the limit of ${MAX_SIDE} a side: end the range sooner`,
    );
  }
  return window ?? { row: 0, col: 0, width: 1, height: 1 };
}
