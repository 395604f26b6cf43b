// Charts of the summary against what was swept.
import { type Outcome, OUTCOMES } from "../life/run.ts";
import type { Statistics } from "../results/tables.ts";
import { type Chart, COLOURS, type Spec } from "./figure.ts";
import { type Grid, type Place, seriesTitle, type Side } from "./grid.ts";
import type { Measure } from "./measures.ts";

const OUTCOME_COLOURS: Record<Outcome, string> = {
  extinct: "#999999",
  unchanged: COLOURS[0],
  cycle: COLOURS[4],
  limit: "#000000",
};

function labels({ places }: Side): string[] {
  return places.map(({ label }) => label);
}

/** Colours by a field, with a legend in as many columns as its labels leave room for. */
export function colourBy(field: string, title: string, domain: string[], scale: Spec = {}): Spec {
  const longest = Math.max(...domain.map(({ length }) => length));
  const columns = Math.max(1, Math.floor(400 / (28 + 7 * longest)));
  return { field, type: "nominal", title, scale: { domain, ...scale }, legend: { columns, symbolOpacity: 1 } };
}

function bands(field: string, side: Side, axis: Spec = {}): Spec {
  const short = side.isNumeric && { labelOverlap: true, labelSeparation: 6, labelAngle: 0 };
  return {
    field,
    type: "ordinal",
    title: side.title,
    scale: { domain: labels(side) },
    axis: side.name ? { ...short, ...axis } : null,
  };
}

/** Lines with bands along a scale of numbers, or dots with bars beside a list of names. */
export function trendChart({ along, series }: Grid, summary: Statistics[], measure: Measure): Chart | undefined {
  const values = series.places.flatMap((line) =>
    along.places.map((place) => {
      const row = summary[line.offset + place.offset];
      const value = row[measure.column] ?? null;
      const [low = null, high = null] = measure.range(row) ?? [];
      const about = `${[line.label, place.label].filter(Boolean).join(", ")}: ${measure.column} ${value}`;
      return { series: line.label, at: along.isNumeric ? place.value : place.label, value, low, high, about };
    })
  );
  if (values.every(({ value }) => value === null)) return undefined;

  const several = series.places.length > 1;
  const hasRange = values.some(({ low }) => low !== null);
  const color = several ? colourBy("series", series.title, labels(series)) : undefined;
  const amount = (field: string): Spec => ({ field, type: "quantitative", title: measure.axisTitle });
  const dots = (channel: string, size: number): Spec => ({
    mark: { type: "point", filled: true, opacity: 1, size },
    encoding: { [channel]: amount("value"), description: { field: "about" } },
  });
  const least = along.places[0].value!;
  const most = along.places.at(-1)!.value!;
  const scale = least >= 1 && most / least >= 16 ? { type: "log", base: 2, nice: false } : { zero: false };

  const spec = along.isNumeric
    ? {
      encoding: { x: { field: "at", type: "quantitative", title: along.title, scale }, color },
      layer: [
        ...hasRange
          ? [{
            mark: { type: "area", opacity: 0.18, aria: false },
            encoding: { y: amount("low"), y2: { field: "high" } },
          }]
          : [],
        { mark: { type: "line", strokeWidth: 1.5, aria: false }, encoding: { y: amount("value") } },
        dots("y", along.places.length > 30 ? 8 : 28),
      ],
    }
    : {
      height: along.places.length * (16 + 8 * series.places.length),
      width: 300,
      encoding: {
        y: bands("at", along),
        color,
        yOffset: several ? { field: "series", sort: labels(series) } : undefined,
      },
      layer: [
        ...hasRange
          ? [{
            mark: { type: "rule", strokeWidth: 2, aria: false },
            encoding: { x: amount("low"), x2: { field: "high" } },
          }]
          : [],
        dots("x", 50),
      ],
    };
  return { title: measure.title + (hasRange ? ` with ${measure.rangeName}` : ""), spec: { data: { values }, ...spec } };
}

export function heatMap(
  { along, series }: Grid,
  summary: Statistics[],
  { title, axisTitle }: Pick<Measure, "title" | "axisTitle">,
  valueOf: (row: Statistics) => number | undefined,
): Chart | undefined {
  const values = series.places.flatMap((line) =>
    along.places.map((place) => ({
      row: line.label,
      at: place.label,
      value: valueOf(summary[line.offset + place.offset]),
    }))
  ).filter(({ value }) => value !== undefined);
  if (values.length === 0) return undefined;
  const y = bands("row", series, { ticks: false });
  return {
    title,
    spec: {
      data: { values },
      width: 340,
      height: series.isNumeric ? 260 : 15 * series.places.length,
      mark: { type: "rect", aria: false },
      encoding: {
        x: bands("at", along, { ticks: false }),
        y: series.isNumeric ? { ...y, scale: { domain: labels(series).reverse() } } : y,
        color: {
          field: "value",
          type: "quantitative",
          title: axisTitle,
          scale: { scheme: "viridis", zero: true },
          legend: { gradientLength: 260 },
        },
      },
    },
  };
}

export function outcomeChart({ along, series }: Grid, line: Place, summary: Statistics[]): Chart {
  const values = along.places.flatMap((place) => {
    const row = summary[line.offset + place.offset];
    return OUTCOMES.filter((outcome) => row[outcome]).map((outcome) => ({
      at: place.label,
      outcome,
      order: OUTCOMES.indexOf(outcome),
      share: row[outcome]! / row.runs!,
      about: `${place.label}: ${outcome} ${row[outcome]} of ${row.runs}`,
    }));
  });
  const share = {
    field: "share",
    type: "quantitative",
    title: "Share of runs",
    axis: { format: "%" },
    scale: { domain: [0, 1] },
  };
  const upright = along.isNumeric;
  return {
    title: "How runs ended",
    subtitle: seriesTitle(series, line),
    spec: {
      data: { values },
      ...(!upright && { width: 300, height: 26 * along.places.length }),
      mark: "bar",
      encoding: {
        ...(upright ? { x: bands("at", along), y: share } : { y: bands("at", along), x: share }),
        color: colourBy("outcome", "Outcome", [...OUTCOMES], { range: Object.values(OUTCOME_COLOURS) }),
        order: { field: "order" },
        description: { field: "about" },
      },
    },
  };
}

/** `counts` holds how many runs had each value. */
export function histogram(title: string, axisTitle: string, counts: Map<number, number>): Chart | undefined {
  if (counts.size === 0) return undefined;
  return {
    title,
    spec: {
      data: { values: Array.from(counts, ([value, runs]) => ({ value, runs })) },
      mark: "bar",
      encoding: {
        x: {
          field: "value",
          bin: { maxbins: 40 },
          title: axisTitle,
          axis: { labelOverlap: true, labelSeparation: 8, format: "~f" },
        },
        y: { field: "runs", aggregate: "sum", title: "Runs", axis: { tickMinStep: 1 } },
      },
    },
  };
}
