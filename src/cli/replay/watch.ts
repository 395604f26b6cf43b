import { setTimeout as sleep } from "node:timers/promises";
import { Camera, centredOn } from "../../engine/camera.ts";
import { evolutionAt, simulateInPlace } from "../../engine/engine.ts";
import { boardIn, type Evolution, shadesIn } from "../../engine/evolution.ts";
import { formatSize, type Size } from "../../life/board.ts";
import { describeEnding, type Ending } from "../../life/outcomes.ts";
import type { Run } from "../../life/run.ts";
import type { Box } from "../../life/segments.ts";
import { InputError } from "../../messages/problems.ts";
import { counted } from "../../messages/wording.ts";
import { Interrupted, interruptible, SIGNAL_STATUS } from "../terminal/interruption.ts";
import { note, print, streams } from "../terminal/output.ts";

/** The speeds are in generations a second. */
const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
const FRAME_MILLISECONDS = 25;
const KEYS = "space pause   left/right step   up/down speed   q quit";

const TAKE_SCREEN = "\x1b[?1049h\x1b[?25l";
const RESTORE_SCREEN = "\x1b[0m\x1b[?25h\x1b[?1049l";
const HOME = "\x1b[H";
const CLEAR_LINE = "\x1b[K";
const CLEAR_BELOW = "\x1b[J";
const CTRL_C = "\x03";

const HALF_BLOCKS = [" ", "▀", "▄", "█"];
/** The 256-colour palette ends with 24 greys, from black to white. */
const FIRST_GREY = 232;
const GREYS = 24;

export async function watchRun(run: Run): Promise<void> {
  if (!Deno.stdin.isTerminal() || !streams.stdout.isTerminal()) {
    throw new InputError("--watch needs a terminal: without one, use --cells or --rle with --at");
  }
  const player = new Player(run);
  await interruptible("", async (signal) => {
    Deno.stdin.setRaw(true);
    try {
      print("", TAKE_SCREEN);
      await play(player, signal);
    } finally {
      print("", RESTORE_SCREEN);
      Deno.stdin.setRaw(false);
    }
  }, ["SIGQUIT"]);
  note(describeEnding(player.ending, run.condition));
}

async function play(player: Player, signal: AbortSignal): Promise<void> {
  const pressed: string[] = [];
  // Losing the keyboard, in whatever way, is a quit.
  readKeys(pressed).catch(() => {}).then(() => pressed.push("q"));
  while (!signal.aborted) {
    for (const key of pressed.splice(0)) {
      if (key === CTRL_C) throw new Interrupted(SIGNAL_STATUS.SIGINT);
      if (key.toLowerCase() === "q") return;
      player.press(key);
    }
    player.tick();
    player.draw();
    await sleep(FRAME_MILLISECONDS);
  }
}

async function readKeys(pressed: string[]): Promise<void> {
  const arrows: Record<string, string> = { A: "up", B: "down", C: "right", D: "left" };
  for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    // deno-lint-ignore no-control-regex -- terminals send arrows as escape sequences
    for (const [key, arrow] of text.matchAll(/\x1b[[O]([A-D])|./gs)) pressed.push(arrows[arrow] ?? key);
  }
}

class Player {
  readonly ending: Ending;
  readonly #camera: Camera;
  #world: Evolution;
  #paused: boolean;
  #speed = SPEEDS.indexOf(10);
  #tickedAt = performance.now();
  /** Generations that the clock has made due, but that have not been stepped. */
  #owed = 0;
  #drawn = "";
  /** How many dots the terminal has room for. */
  #dots: Size = { width: 0, height: 0 };

  constructor(readonly run: Run) {
    this.ending = simulateInPlace(run);
    this.#world = evolutionAt(run, 0);
    this.#paused = this.ending.generations === 0;
    this.#camera = new Camera(run.condition, (action) => {
      const scale = scaleToFit(action, this.#dots);
      return centredOn(action, { width: scale * this.#dots.width, height: scale * this.#dots.height });
    });
  }

  press(key: string): void {
    const { generation } = this.#world;
    if (key === " ") this.#paused = !this.#paused;
    if (key === "up") this.#speed = Math.min(this.#speed + 1, SPEEDS.length - 1);
    if (key === "down") this.#speed = Math.max(this.#speed - 1, 0);
    if (key === "right") this.#world.step(1);
    // Life cannot run backwards, so a step back is a replay from the start.
    if (key === "left" && generation > 0) this.#world = evolutionAt(this.run, generation - 1);
    if (key === "right" || key === "left") this.#paused = true;
  }

  tick(): void {
    const now = performance.now();
    const speed = SPEEDS[this.#speed];
    this.#owed = this.#paused ? 0 : Math.min(this.#owed + (now - this.#tickedAt) * speed / 1000, 1 + speed / 5);
    this.#tickedAt = now;
    // A board too slow for the speed falls behind, and the keys still answer.
    const deadline = now + 4 * FRAME_MILLISECONDS;
    while (this.#owed >= 1 && !this.#paused && performance.now() < deadline) {
      this.#owed--;
      this.#world.step(1);
      this.#paused = this.#world.generation === this.ending.generations;
    }
  }

  draw(): void {
    const window = Deno.consoleSize();
    const columns = window.columns || 80;
    const rows = window.rows || 24;
    const { generation, population } = this.#world;
    const status = `generation ${generation}   population ${population}   ${SPEEDS[this.#speed]}/s` +
      (this.#paused ? "   paused" : "");
    const frame = `${columns} ${rows} ${status}`;
    if (frame === this.#drawn) return;
    this.#drawn = frame;

    // The last column stays free: clearing the line from there would erase it.
    const dots = { width: Math.max(1, columns - 1), height: 2 * Math.max(1, rows - 2) };
    const isResized = formatSize(dots) !== formatSize(this.#dots);
    this.#dots = dots;
    const shot = this.#camera.aim(this.#world, isResized);
    const { lines, scale } = drawBoard(this.#world, shot.window, dots);
    const footer = [
      status + (scale > 1 ? `   scale 1:${scale}` : "") +
      (shot.escaped > 0 ? `   ${counted(shot.escaped, "ship")} gone` : ""),
      generation === this.ending.generations
        ? `${describeEnding(this.ending, this.run.condition)}   space goes on`
        : KEYS,
    ].map((line) => line.slice(0, columns - 1));
    print("", HOME + [...lines, ...footer].join(`${CLEAR_LINE}\r\n`) + CLEAR_BELOW);
  }
}

function scaleToFit({ width, height }: Size, dots: Size): number {
  return Math.ceil(Math.max(1, width / dots.width, height / dots.height));
}

/** The lines that show a window, two dots to a character, and the cells to a side of each dot. */
export function drawBoard(evolution: Evolution, window: Box, room: Size): { lines: string[]; scale: number } {
  const scale = scaleToFit(window, room);
  // Scaled down, on-or-off dots would make a large board one solid block, so those are shaded.
  const dots = scale === 1 ? boardIn(evolution, window) : shadesIn(evolution, window, scale);
  const grey = (shade: number): number => FIRST_GREY + Math.ceil(Math.min(1, shade / 160) * (GREYS - 1));
  const character = (top: number, bottom: number): string =>
    scale === 1 ? HALF_BLOCKS[top + 2 * bottom] : `\x1b[38;5;${grey(top)};48;5;${grey(bottom)}m▀`;

  const lines: string[] = [];
  for (let row = 0; row < dots.length; row += 2) {
    const characters = Array.from(dots[row], (top, col) => character(top, dots[row + 1]?.[col] ?? 0));
    lines.push(characters.join("") + (scale === 1 ? "" : "\x1b[0m"));
  }
  return { lines, scale };
}
