// How a condition's runs divide up: by outcome, or by a number.
import { type Outcome, OUTCOME_NAMES, OUTCOMES } from "../../life/outcomes.ts";
import { percent, withCommas } from "../../messages/wording.ts";
import type { Statistics } from "../../tables/statistics.ts";
import type { View } from "../view.ts";
import { amount, bands, HOVER, inLines, legendFor, rowHeight } from "./encodings.ts";
import type { Chart, Note } from "./figure.ts";

export function outcomeCharts({ along, panels, leftOut }: View, summary: Statistics[], seen: Outcome[]): Chart[] {
  const share = amount("share", "Share of runs", [1], false, { format: "~%" });
  const entries = seen.map((outcome) => OUTCOMES[outcome]);
  const places = bands("at", along);
  const lying = { width: 280, height: along.places.length * rowHeight(along) };
  const spec = {
    ...along.isNumeric ? { height: 130 } : lying,
    mark: "bar",
    encoding: {
      ...along.isNumeric ? { x: places, y: share } : { x: share, y: places },
      color: legendFor("outcome", "Outcome", entries.map(({ word }) => word), entries.map(({ colour }) => colour)),
      order: { field: "order" },
      ...HOVER,
    },
  };
  return panels.map(({ offset, caption }) => {
    const values = along.places.flatMap((place) => {
      const row = summary[offset + place.offset];
      return OUTCOME_NAMES.filter((outcome) => row[outcome] > 0).map((outcome) => ({
        at: inLines(place.label),
        outcome: OUTCOMES[outcome].word,
        order: OUTCOME_NAMES.indexOf(outcome),
        share: row[outcome] / row.runs,
        about: `${place.label && `${place.label}: `}${OUTCOMES[outcome].word}, ${percent(row[outcome] / row.runs)} ` +
          `(${withCommas(row[outcome])} of ${withCommas(row.runs)} runs)`,
      }));
    });
    return { title: "How runs ended", caption, notes: [leftOut], values, spec };
  });
}

/** `runs` holds how many had each value. */
export function histogram(title: string, axisTitle: string, runs: Map<number, number>, note: Note): Chart[] {
  if (runs.size < 2) return [];
  const axis = { labelOverlap: true, labelSeparation: 8, format: ",~f" };
  const encoding = {
    x: { field: "value", bin: { maxbins: 40 }, title: axisTitle, axis },
    y: { field: "runs", aggregate: "sum", title: "Runs", axis: { tickMinStep: 1 } },
  };
  const values = Array.from(runs, ([value, runs]) => ({ value, runs }));
  return [{ title, notes: [note], values, spec: { mark: "bar", encoding } }];
}
