// Prints a run's boards: one as RLE or as cells, or a range of them as cells.
import { MAX_GENERATIONS } from "../../config/limits.ts";
import { endingUnderRepeat, evolutionAt, simulateInPlace } from "../../engine/engine.ts";
import { boardIn, type Evolution, rleOf, wholeBoardOf } from "../../engine/evolution.ts";
import { formatSize, MAX_SIDE } from "../../life/board.ts";
import { isBounded } from "../../life/boundaries.ts";
import { boardToText } from "../../life/formats/grid.ts";
import type { Run } from "../../life/run.ts";
import { type Box, boxAround } from "../../life/segments.ts";
import { InputError } from "../../messages/problems.ts";
import type { Generation, GenerationRange } from "../generations.ts";
import { print } from "../terminal/output.ts";

/** A shorter step is over before a run could be simulated again. */
const SKIP_FROM = 10_000;

export function printRle(run: Run, at: Generation): void {
  print(rleOf(evolutionAt(run, numberOf(at, run)), run.condition));
}

export function printCells(run: Run, at: Generation): void {
  print(boardToText(wholeBoardOf(evolutionAt(run, numberOf(at, run)))));
}

export function printList(run: Run, typed: GenerationRange[]): void {
  const ranges = typed.map(({ from, to, step }) => ({ from: numberOf(from, run), to: numberOf(to, run), step }));
  const late = ranges.find(({ from, to }) => from > to);
  if (late) throw new InputError(`--at starts at ${late.from}, and this run ends at generation ${late.to}`);
  function* eachBoard(): Generator<Evolution> {
    for (const { from, to, step } of ranges) {
      const skips = step >= SKIP_FROM && settlesBy(run, step);
      let evolution = evolutionAt(run, from);
      yield evolution;
      while (evolution.generation + step <= to) {
        if (skips) evolution = evolutionAt(run, evolution.generation + step);
        else evolution.step(step);
        yield evolution;
      }
    }
  }
  const window = isBounded(run.condition) ? undefined : windowAround(eachBoard());
  let gap = "";
  for (const evolution of eachBoard()) {
    print(`${gap}! generation ${evolution.generation}\n${boardToText(boardIn(evolution, window))}`);
    gap = "\n";
  }
}

/** If so, it is quicker to find a board afresh, by skipping whole cycles, than to step so far. */
function settlesBy({ condition, seed }: Run, generation: number): boolean {
  const maxGenerations = Math.min(generation, MAX_GENERATIONS);
  return endingUnderRepeat({ condition: { ...condition, maxGenerations }, seed }).lifespan !== undefined;
}

function numberOf(at: Generation, run: Run): number {
  return at === "end" ? simulateInPlace(run).generations : at;
}

/** The one box that holds the live cells of all these boards on the plane. If they have none, it is one cell. */
function windowAround(boards: Iterable<Evolution>): Box {
  let window: Box | undefined;
  for (const evolution of boards) {
    if (evolution.population === 0) continue;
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
