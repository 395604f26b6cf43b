// How lifespan grows with the board. No single exponent is fitted, because the slope changes with the size.
import { MEAN_LIFESPAN } from "../../findings/measures.ts";
import { withError } from "../../findings/numbers.ts";
import type { Place } from "../../findings/sides.ts";
import type { Statistics } from "../../results/tally/statistics.ts";
import { inLines, MOST_SERIES } from "../charts/encodings.ts";
import type { Chart } from "../charts/figure.ts";
import { type Point, trendCharts, trendSpec } from "../charts/trend.ts";
import { type Html, markup } from "../html.ts";
import type { Section } from "../page.ts";
import type { Subject } from "../subject.ts";
import type { Panel, View } from "../view.ts";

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
  const { summary, sides } = subject;
  const sizes = sides.find(({ axis }) => axis?.name === "size");
  const squares = sizes?.places.filter(({ value }) => value !== undefined).sort((a, b) => a.value! - b.value!) ?? [];
  if (!sizes || squares.length < 2) return undefined;

  const along = { ...sizes, isNumeric: true, places: squares };
  const view = subject.view(along, sides.find((side) => side !== sizes), { along: 25, series: MOST_SERIES, panels: 2 });
  if (squares.length < sizes.places.length) view.leftOut = `${view.leftOut ?? ""} Only square boards are shown.`.trim();
  const title = `${subject.isSample ? "Mean lifespan" : "Lifespan"} against size`;
  const logLog = trendCharts(view, summary, { ...MEAN_LIFESPAN, title }, true);
  if (logLog.length === 0) return undefined;

  const slopes = new Slopes(view, summary);
  return {
    heading: "Scaling with size",
    sentences: [
      "If lifespan grew as a power of the board's side, it would be a straight line on these log-log axes.",
      "The effective exponent is the slope between neighbouring sizes.",
      subject.isSample &&
      "It is given with one standard error, and neighbouring exponents share a point, so their errors are not independent.",
      "Where it drifts with size, no single exponent describes the data, so none is fitted.",
      slopes.hasUnknown && "A dash is unknown: a run reached the cap, or the lifespan is 0.",
    ],
    charts: [...logLog, ...squares.length > 2 ? slopes.charts() : []],
    rest: view.panels.map((panel) => slopes.table(panel)),
  };
}

class Slopes {
  readonly #pairs: [smaller: Place, larger: Place][];

  constructor(readonly view: View, readonly summary: Statistics[]) {
    const { places } = view.along;
    this.#pairs = places.slice(1).map((larger, at) => [places[at], larger]);
  }

  get hasUnknown(): boolean {
    return this.view.panels.some((panel) => this.#points(panel).some(({ value }) => value === null));
  }

  charts(): Chart[] {
    const { panels, along, series, leftOut } = this.view;
    const all = panels.flatMap((panel) => this.#points(panel));
    const spec = trendSpec({ along, series }, all, { axisTitle: "Effective exponent" }, { x: true });
    const hasErrors = all.some(({ low }) => low !== null);
    return panels.map((panel) => ({
      title: `Effective exponent${hasErrors ? ", with one standard error" : ""}`,
      caption: panel.caption,
      notes: ["Each point lies between the two sizes that it compares.", leftOut],
      values: this.#points(panel),
      spec,
    })).filter(({ values }) => values.some(({ value }) => value !== null));
  }

  table(panel: Panel): Html {
    const { series } = this.view;
    const rows = this.#pairs.map((pair) => {
      const cells = series.places.map((line) => markup`<td>${describe(this.#exponent(panel, line, pair))}</td>`);
      return markup`<tr><th scope="row">${pair[0].value} to ${pair[1].value}</th>${cells}</tr>`;
    });
    const headings = series.places.map(({ label }) => markup`<th>${label || "Exponent"}</th>`);
    const bySeries = series.axis ? `, by ${series.axis.name}` : "";
    const caption = `Effective exponent${bySeries}${panel.caption && ` (${panel.caption})`}`;
    return markup`<div class="scrolls"><table class="exponents"><caption>${caption}</caption>
      <thead><tr><th scope="col">Side</th>${headings}</tr></thead><tbody>${rows}</tbody></table></div>`;
  }

  #exponent(panel: Panel, line: Place, [smaller, larger]: [Place, Place]): Exponent | undefined {
    const rowOf = (size: Place): Statistics => this.summary[panel.offset + line.offset + size.offset];
    return effectiveExponent(rowOf(smaller), rowOf(larger), larger.value! / smaller.value!);
  }

  #points(panel: Panel): Point[] {
    return this.view.series.places.flatMap((line) =>
      this.#pairs.map((pair) => {
        const exponent = this.#exponent(panel, line, pair);
        const [smaller, larger] = pair.map(({ value }) => value!);
        return {
          series: inLines(line.label),
          at: Math.sqrt(smaller * larger),
          value: exponent?.value ?? null,
          low: exponent?.error ? exponent.value - exponent.error : null,
          high: exponent?.error ? exponent.value + exponent.error : null,
          isUnsettled: false,
          about: `${line.label && `${line.label}, `}${smaller} to ${larger}: ${describe(exponent)}`,
        };
      })
    );
  }
}

function describe(exponent: Exponent | undefined): string {
  return exponent ? withError(exponent.value, exponent.error) : "–";
}
