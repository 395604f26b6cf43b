// How a condition's runs divide up: by outcome, or by lifespan.
import type { Level } from "../../analysis/grid.ts";
import { LIFESPAN } from "../../analysis/measures.ts";
import type { ShownOutcome } from "../../analysis/outcomes.ts";
import type { Row } from "../../analysis/row.ts";
import type { Study } from "../../analysis/study.ts";
import { sum } from "../../life/arithmetic.ts";
import { percent, withCommas } from "../../messages/wording.ts";
import type { View } from "../view.ts";
import { amount, bands, HOVER, inLines, legendFor, rowHeight, widthForUprightNames } from "./encodings.ts";
import type { Chart, Note } from "./figure.ts";

export function outcomeCharts({ rows }: Study, { along, panels, leftOut }: View, seen: ShownOutcome[]): Chart[] {
  const share = amount("share", "Share of runs", [1], false, { format: "~%" });
  const color = legendFor("outcome", "Outcome", seen.map(({ name }) => name), seen.map(({ colour }) => colour));
  const count = along.levels.length;
  // One order for all panels, so that they can be compared row by row.
  const rankOf = (level: Level): number => sum(panels.map(({ offset }) => liveliness(rows[offset + level.offset])));
  const levels = along.axis?.name === "rule" ? along.levels.toSorted((a, b) => rankOf(a) - rankOf(b)) : along.levels;
  return panels.map(({ offset, caption }) => {
    const values = levels.flatMap((level) =>
      seen.flatMap(({ name, countIn }, order) => {
        const row = rows[offset + level.offset];
        const share = countIn(row) / row.runs;
        const counts = `${withCommas(countIn(row))} of ${withCommas(row.runs)} runs`;
        const about = `${level.label}: ${name}, ${percent(share)} (${counts})`;
        return share > 0 ? { at: inLines(level.label), outcome: name, order, share, about } : [];
      })
    );
    const uprightWidth = widthForUprightNames(along);
    const names = bands("at", { ...along, levels }, uprightWidth ? { labelFontSize: 9 } : {});
    const isUpright = along.isNumeric || uprightWidth;
    const size = isUpright ? { height: 130 } : { width: 280, height: count * rowHeight(along) };
    const encoding = {
      ...isUpright ? { x: names, y: share } : { x: share, y: names },
      color,
      order: { field: "order" },
      ...HOVER,
    };
    const spec = {
      ...size,
      ...uprightWidth && { width: uprightWidth, height: 220 },
      mark: "bar",
      encoding,
    };
    return { title: "How runs ended", caption, notes: [leftOut], values, spec };
  });
}

/** From -1 where every run dies out, to 1 where none ever ends. */
function liveliness({ extinct, limit, growing, runs }: Row): number {
  return (limit + growing - extinct) / runs;
}

/** `runs` holds how many had each lifespan. */
export function histogram(runs: Map<number, number>, note: Note): Chart[] {
  if (runs.size < 2) return [];
  const axis = { labelOverlap: true, labelSeparation: 8, format: ",~f" };
  const encoding = {
    x: { field: "value", bin: { maxbins: 40 }, title: LIFESPAN.axisTitle, axis },
    y: { field: "runs", aggregate: "sum", title: "Runs", axis: { tickMinStep: 1 } },
  };
  const values = Array.from(runs, ([value, runs]) => ({ value, runs }));
  return [{ title: "Lifespans", notes: [note], values, spec: { mark: "bar", encoding } }];
}
