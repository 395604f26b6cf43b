import { describeEstimate, type Measure } from "../../analysis/measures.ts";
import type { Study } from "../../analysis/study.ts";
import { rounded } from "../../messages/wording.ts";
import type { View } from "../view.ts";
import { bands, HOVER, inLines, labelsOf, rowHeight, type Spec } from "./encodings.ts";
import type { Chart } from "./figure.ts";

const HOLLOW = "○";
const WIDTH = 340;
const LETTER_PIXELS = 6.2;

interface Cell {
  row: string;
  at: string;
  value: number | null;
  text: string;
  isUnsettled: boolean;
  about: string;
}

/** For two axes of many values. All panels share one colour scale. */
export function heatMaps({ rows, plan }: Study, view: View, measure: Measure, title: string): Chart[] {
  const { along, series } = view;
  const panels = view.panels.map((panel) => {
    const cells = series.levels.flatMap((line) =>
      along.levels.map((level): Cell => {
        const estimate = measure.read(rows[panel.offset + line.offset + level.offset], plan);
        const value = estimate.value ?? null;
        const isUnsettled = Boolean(estimate.atCap);
        const text = value === null ? "" : rounded(value) + (isUnsettled ? HOLLOW : "");
        const about = `${line.label}, ${level.label}: ${describeEstimate(measure, estimate)}`;
        return { row: inLines(line.label), at: inLines(level.label), value, text, isUnsettled, about };
      })
    );
    return { panel, cells };
  });

  const spec = heatMapSpec(view, panels.flatMap(({ cells }) => cells), measure);
  return panels.map(({ panel, cells }) => ({
    title: `${title}, as a heat map`,
    caption: panel.caption,
    notes: [
      cells.some(({ value }) => value === null) &&
      `Grey cells are unknown, because ${measure.whyUnknown}.`,
      cells.some(({ isUnsettled }) => isUnsettled) &&
      `Cells with ${HOLLOW} include runs that reached the cap, and may be far off.`,
      view.leftOut,
    ],
    values: cells,
    spec,
  }));
}

function heatMapSpec({ along, series }: View, all: Cell[], { axisTitle }: Measure): Spec {
  const most = all.reduce((most, { value }) => Math.max(most, value ?? 0), 0) || 1;
  const longest = all.reduce((longest, { text }) => Math.max(longest, text.length), 0);
  // Cells of whole pixels leave no hairlines between them.
  const cellWidth = Math.ceil(WIDTH / along.levels.length);
  const cellHeight = rowHeight(series);
  const hasRoom = cellWidth >= LETTER_PIXELS * longest + 2;
  const rows = bands("row", series, { ticks: false, labelOverlap: false });
  const colours = {
    field: "value",
    type: "quantitative",
    title: axisTitle,
    scale: { scheme: "viridis", domain: [0, most] },
    legend: { gradientLength: 260 },
    condition: { test: "datum.value === null", value: "#bbbbbb" },
  };
  const numbers = {
    mark: { type: "text", fontSize: 10, aria: false },
    encoding: {
      text: hasRoom ? { field: "text" } : { condition: { test: "datum.isUnsettled", value: HOLLOW }, value: "" },
      color: { condition: { test: `datum.value > ${0.55 * most}`, value: "black" }, value: "white" },
    },
  };
  return {
    width: cellWidth * along.levels.length,
    height: cellHeight * series.levels.length,
    encoding: {
      x: bands("at", along, { ticks: false }),
      y: series.isNumeric ? { ...rows, scale: { domain: labelsOf(series).reverse() } } : rows,
    },
    layer: [
      { mark: { type: "rect", invalid: "show" }, encoding: { color: colours, ...HOVER } },
      ...hasRoom || all.some(({ isUnsettled }) => isUnsettled) ? [numbers] : [],
    ],
  };
}
