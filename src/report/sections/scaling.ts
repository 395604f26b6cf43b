// How lifespan grows with the board. No single exponent is fitted, because the slope changes with the size.
import { MEAN_LIFESPAN, whatIsLeft } from "../../analysis/measures.ts";
import type { Place, Side } from "../../analysis/sides.ts";
import { withError } from "../../messages/wording.ts";
import type { Statistics } from "../../tables/statistics.ts";
import { MAX_SERIES } from "../charts/encodings.ts";
import { trendCharts } from "../charts/trend.ts";
import { type Html, markup } from "../page.ts";
import type { Section, Subject } from "../subject.ts";
import { type View, viewOf } from "../view.ts";

const MIN_SIZES = 3;

export interface Exponent {
  value: number;
  /** One standard error. A single run has none. */
  error?: number;
}

/** The slope of log lifespan against log side between two sizes, whose runs are taken as independent. */
export function effectiveExponent(smaller: Statistics, larger: Statistics, sideRatio: number): Exponent | undefined {
  const rows = [smaller, larger];
  if (rows.some(({ lifespan_mean }) => !lifespan_mean)) return undefined;
  const value = Math.log(larger.lifespan_mean! / smaller.lifespan_mean!) / Math.log(sideRatio);
  if (smaller.lifespan_se === undefined) return { value };
  const relativeErrors = rows.map((row) => row.lifespan_se! / row.lifespan_mean!);
  return { value, error: Math.hypot(...relativeErrors) / Math.log(sideRatio) };
}

export function scalingSection(subject: Subject): Section | undefined {
  const { plan, summary, isSample } = subject;
  const sizes = sizesToScale(subject);
  if (!sizes) return undefined;
  const series = subject.sides.find(({ axis }) => axis !== sizes.axis);
  const view = viewOf(subject, sizes, series, { along: 25, series: MAX_SERIES, panels: 2 });
  if (sizes.places.length < sizes.axis!.labels.length) {
    view.leftOut = `${view.leftOut ?? ""} Only squares are shown.`.trim();
  }
  const title = `${isSample ? "Mean lifespan" : "Lifespan"} against size`;
  const logLog = trendCharts(view, summary, { ...MEAN_LIFESPAN, title }, { x: true, y: true });
  if (logLog.length === 0) return undefined;

  const left = whatIsLeft(plan);
  const zoomed = { ...left, title: `${left.title} against size`, isZoomed: true };
  return {
    heading: "Scaling with size",
    sentences: [
      "If lifespan grew as a power of the side, it would be a straight line on log-log axes.",
      "The effective exponent is the slope between neighbouring sizes.",
      isSample &&
      "It is given with one standard error, and neighbouring exponents share a point, so their errors are not independent.",
      "Where it drifts with size, no single exponent describes the data, so none is fitted.",
    ],
    charts: [...logLog, ...trendCharts(view, summary, zoomed, { x: true, y: plan.hasPlane })],
    rest: exponentTable(view, summary),
  };
}

/** The square sizes of soups, if there are enough of them to show a trend. */
export function sizesToScale({ plan, sides }: Subject): Side | undefined {
  const sizes = sides.find(({ axis }) => axis?.name === "size");
  const squares = sizes?.places.filter(({ value }) => value !== undefined).sort((a, b) => a.value! - b.value!) ?? [];
  if (squares.length < MIN_SIZES || plan.experiment.pattern) return undefined;
  return { ...sizes!, isNumeric: true, places: squares };
}

function exponentTable({ along, series, panels }: View, summary: Statistics[]): Html {
  const pairs = along.places.slice(1).map((larger, at) => ({ smaller: along.places[at], larger }));
  const rows = panels.flatMap((panel) =>
    series.places.map((line) => {
      const rowOf = (size: Place): Statistics => summary[panel.offset + line.offset + size.offset];
      const cells = pairs.map(({ smaller, larger }) => {
        const exponent = effectiveExponent(rowOf(smaller), rowOf(larger), larger.value! / smaller.value!);
        return markup`<td>${exponent ? withError(exponent.value, exponent.error) : "unknown"}</td>`;
      });
      const label = [panel.caption, line.phrase].filter(Boolean).join(", ") || "Exponent";
      return markup`<tr><th scope="row">${label}</th>${cells}</tr>`;
    })
  );
  const headings = pairs.map(({ smaller, larger }) => markup`<th>${smaller.value} to ${larger.value}</th>`);
  return markup`<div class="scrolls"><table class="exponents"><caption>Effective exponent</caption>
    <thead><tr><th scope="col">Side</th>${headings}</tr></thead><tbody>${rows}</tbody></table></div>`;
}
