// Draws Vega-Lite charts to SVG, with no browser.
import * as vega from "vega";
import { compile, type TopLevelSpec } from "vega-lite";
import { wrapped } from "../../messages/wording.ts";
import { Html, markup } from "../page.ts";
import { CHART, COLOURS, type Spec } from "./encodings.ts";

export type Note = string | false | undefined;

export interface Chart {
  title: string;
  /** What is held fixed in it. */
  caption?: string;
  /** What a reader must know to read it rightly. These are drawn in the chart, so that a saved one says them too. */
  notes?: Note[];
  values: object[];
  spec: Spec;
  /** What the specification leaves open, so that charts of one kind can share a view. */
  signals?: Record<string, unknown>;
}

// With no canvas to measure text on, Vega guesses 0.8 em a character, and leaves wide margins.
const { textMetrics } = vega as unknown as {
  textMetrics: { width(item: { fontSize?: number }, text: unknown): number };
};
textMetrics.width = ({ fontSize = 11 }, text) => 0.6 * fontSize * String(text).length;

const TITLE_LETTERS = 44;
const NOTE_LETTERS = 50;
const NOTE_PIXELS = 14;
/** A chart may shrink to fit the page until its notes are this small, and then scrolls. */
const SMALLEST_NOTE_PIXELS = 11;
const LABELS = { labelFontSize: 12, labelLimit: 0, titleFontWeight: "normal" };

/** Narrow, with large type, so that it is still legible when shrunk to a phone. */
const DEFAULTS: Spec = {
  ...CHART,
  background: "white",
  data: { name: "values" },
  config: {
    font: "Helvetica, Arial, sans-serif",
    view: { stroke: null },
    mark: { color: COLOURS[0] },
    rule: { color: COLOURS[0] },
    axis: { ...LABELS, titleFontSize: 13, gridColor: "#e8e8e8" },
    axisQuantitative: { tickCount: 5, labelSeparation: 5 },
    legend: { ...LABELS, orient: "bottom", titleFontSize: 12, titleLimit: 0 },
  },
};

const TITLE_STYLE = {
  anchor: "start",
  fontSize: 16,
  subtitleFontSize: NOTE_PIXELS,
  subtitleColor: "#555",
  offset: 10,
} as const;

/** Draws a report's charts, and keeps them. */
export class Figures {
  /** SVG by a name that says what it shows, and is a file's name on any system. */
  readonly drawn = new Map<string, string>();
  /** Views by their specification. Many charts differ only in data and signals, and setting up a view is most of the cost. */
  readonly #views = new Map<string, vega.View>();

  /** `settings` are those that the whole experiment holds fixed. Every chart names them, for it may be saved alone. */
  constructor(readonly settings: string) {}

  async draw(chart: Chart): Promise<Html> {
    const svg = polished(await this.#render(chart));
    const name = this.#newName(chart);
    this.drawn.set(name, svg);
    const button = markup`<button type="button">Save as SVG</button>`;
    const narrowest = Math.ceil(Number(/width="(\d+)/.exec(svg)![1]) * SMALLEST_NOTE_PIXELS / NOTE_PIXELS);
    return markup`<figure style="--narrowest: ${narrowest}px" class="chart" data-name="${name}">${new Html(
      svg,
    )}${button}</figure>`;
  }

  #render({ title, caption, notes = [], values, spec, signals: own }: Chart): Promise<string> {
    const subtitle = [caption, this.settings, ...notes].flatMap((line) => line ? wrapped(line, NOTE_LETTERS) : []);
    const signals = Object.entries({ ...own, heading: wrapped(title, TITLE_LETTERS), subtitle });
    const view = this.#views.getOrInsertComputed(JSON.stringify(spec), () => newView(spec, signals));
    for (const [name, value] of signals) view.signal(name, value);
    return view.data("values", values).resize().toSVG();
  }

  #newName({ title, caption = "" }: Chart): string {
    const words = `${title} ${caption}`.toLowerCase().replaceAll("/", "").match(/[\p{L}\p{N}+]+(\.\d+)?/gu)!;
    const base = [...words.join("-")].slice(0, 80).join("");
    let name = base;
    for (let number = 2; this.drawn.has(name); number++) name = `${base}-${number}`;
    return name;
  }
}

function newView(spec: Spec, open: [name: string, value: unknown][]): vega.View {
  const compiled = compile({ ...DEFAULTS, ...spec } as unknown as TopLevelSpec).spec;
  const signals = [...compiled.signals ?? [], ...open.map(([name]) => ({ name }))];
  const title = { ...TITLE_STYLE, text: { signal: "heading" }, subtitle: { signal: "subtitle" } };
  return new vega.View(vega.parse({ ...compiled, signals, title }), { renderer: "none" });
}

function polished(svg: string): string {
  // A tenth of a pixel is enough, and halves the page. Only geometry is rounded, never a label.
  const roundGeometry = (path: string): string =>
    path.replace(/ (d|transform)="[^"]*"/g, (geometry) => geometry.replace(/(\.\d)\d+/g, "$1"));
  // A mark's description becomes its title, which a browser shows on hover, in a saved chart too.
  const described = /<path aria-label="([^"]*)" role="graphics-symbol" aria-roledescription="[^"]*"([^>]*)\/>/g;
  return svg
    .replace(/<path [^>]*>/g, roundGeometry)
    .replace(described, (_, label: string, rest: string) => `<path${rest}><title>${label}</title></path>`)
    // Smoothed edges would draw hairlines between the cells of a heat map.
    .replaceAll('<g class="mark-rect role-mark', '<g shape-rendering="crispEdges" class="mark-rect role-mark');
}
