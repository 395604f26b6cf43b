import { describeReading, type Measure } from "../../findings/measures.ts";
import { rounded } from "../../findings/numbers.ts";
import type { Statistics } from "../../results/tally/statistics.ts";
import type { View } from "../view.ts";
import { bands, HOVER, inLines, labelsOf, LINE_PIXELS, mostLinesIn, type Spec } from "./encodings.ts";
import type { Chart } from "./figure.ts";

const WIDTH = 340;
const LETTER_PIXELS = 6.2;

interface Cell {
  row: string;
  at: string;
  value: number;
  text: string;
  about: string;
}

/** For two axes of many values. All panels share one colour scale. */
export function heatMaps(view: View, summary: Statistics[], measure: Measure): Chart[] {
  const { along, series } = view;
  const panels = view.panels.map((panel) => {
    const cells = series.places.flatMap((line) =>
      along.places.flatMap((place): Cell[] => {
        const condition = panel.offset + line.offset + place.offset;
        const reading = measure.read(summary[condition], condition);
        if (reading.value === undefined || reading.isUnsettled) return [];
        const about = `${line.label}, ${place.label}: ${describeReading(measure, reading)}`;
        return [{
          row: inLines(line.label),
          at: inLines(place.label),
          value: reading.value,
          text: rounded(reading.value),
          about,
        }];
      })
    );
    return { panel, cells };
  });

  const spec = heatMapSpec(view, panels.flatMap(({ cells }) => cells), measure);
  return panels.filter(({ cells }) => cells.length > 0).map(({ panel, cells }) => ({
    title: `${measure.title}, as a heat map`,
    caption: panel.caption,
    notes: [
      cells.length < along.places.length * series.places.length &&
      "Blank cells are unknown, because runs reached the cap.",
      view.leftOut,
    ],
    values: cells,
    spec,
  }));
}

function heatMapSpec({ along, series }: View, all: Cell[], { axisTitle }: Measure): Spec {
  const most = all.reduce((most, { value }) => Math.max(most, value), 0) || 1;
  const longest = all.reduce((longest, { text }) => Math.max(longest, text.length), 0);
  const rowPixels = LINE_PIXELS * mostLinesIn(labelsOf(series)) + 4;
  const height = series.isNumeric ? Math.min(300, rowPixels * series.places.length) : rowPixels * series.places.length;
  const hasRoom = WIDTH / along.places.length >= LETTER_PIXELS * longest + 2 && height / series.places.length >= 12;

  const rows = bands("row", series, { ticks: false });
  const colours = {
    field: "value",
    type: "quantitative",
    title: axisTitle,
    scale: { scheme: "viridis", domain: [0, most] },
    legend: { gradientLength: 260 },
  };
  const numbers = {
    mark: { type: "text", fontSize: 10, aria: false },
    encoding: {
      text: { field: "text" },
      color: { condition: { test: `datum.value > ${0.55 * most}`, value: "black" }, value: "white" },
    },
  };
  return {
    width: WIDTH,
    height,
    encoding: {
      x: bands("at", along, { ticks: false }),
      y: series.isNumeric ? { ...rows, scale: { domain: labelsOf(series).reverse() } } : rows,
    },
    layer: [{ mark: "rect", encoding: { color: colours, ...HOVER } }, ...hasRoom ? [numbers] : []],
  };
}
