// How a condition's runs divide up: by outcome, or by lifespan.
import type { Level } from "../../analysis/grid.ts";
import { LIFESPAN } from "../../analysis/measures.ts";
import type { Row } from "../../analysis/row.ts";
import { nameOfOutcome, type Study } from "../../analysis/study.ts";
import { type Outcome, OUTCOMES } from "../../life/outcomes.ts";
import { percent, withCommas } from "../../messages/wording.ts";
import type { View } from "../view.ts";
import { amount, bands, HOVER, inLines, legendFor, rowHeight, widthForUprightNames } from "./encodings.ts";
import type { Chart, Note } from "./figure.ts";

export function outcomeCharts(study: Study, { along, panels, leftOut }: View, seen: Outcome[]): Chart[] {
  const { rows } = study;
  const share = amount("share", "Share of runs", [1], false, { format: "~%" });
  const words = seen.map((outcome) => nameOfOutcome(outcome, study));
  const color = legendFor("outcome", "Outcome", words, seen.map((outcome) => OUTCOMES[outcome].colour));
  const count = along.levels.length;
  return panels.map(({ offset, caption }) => {
    const rowOf = (level: Level): Row => rows[offset + level.offset];
    const levels = along.axis?.name === "rule"
      ? along.levels.toSorted((a, b) => byLiveliness(rowOf(a), rowOf(b)))
      : along.levels;
    const values = levels.flatMap((level) =>
      seen.filter((outcome) => rowOf(level)[outcome] > 0).map((outcome) => {
        const { runs, [outcome]: some } = rowOf(level);
        const word = words[seen.indexOf(outcome)];
        const counts = `${withCommas(some)} of ${withCommas(runs)} runs`;
        const about = `${level.label}: ${word}, ${percent(some / runs)} (${counts})`;
        return { at: inLines(level.label), outcome: word, order: seen.indexOf(outcome), share: some / runs, about };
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

/** From the most that die out to the most that never end. */
function byLiveliness(a: Row, b: Row): number {
  const liveliness = ({ extinct, limit, growing, runs }: Row): number => (limit + growing - extinct) / runs;
  return liveliness(a) - liveliness(b);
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
