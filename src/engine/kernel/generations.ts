// The loop over generations, which every kernel has around its own step.
import { type Code, increase } from "./wat.ts";

/** The most generations that one call of the kernel steps and counts. */
export const LOG_CHUNK = 4096;
/** Awake flags are scanned this many at a time. */
export const FLAG_GROUP = 64;
export const PAGE_BYTES = 65536;

/** Why `advance` returned. */
export const Halt = {
  /** It stepped as far as asked. */
  none: 0,
  extinct: 1,
  /** The population has stayed the same for a whole window. */
  unchanged: 2,
  /** No tile is awake: the board is what it was two generations before (at generation 1, one before), or is frozen. */
  asleep: 3,
  /** The board equals the saved one that it was to watch for. */
  returned: 4,
  /** The population has passed its bound, which only the plane has. */
  overgrown: 5,
} as const;
export type Halt = typeof Halt[keyof typeof Halt];

export interface Stepper {
  memory: WebAssembly.Memory;
  /** Steps up to `most` generations and lists their populations. Gives an `answerOf` how many, and why it halted. */
  advance(most: number, window: number, mark: number, markedPopulation: number): number;
}

/** A kernel returns both in one number, since a pair would have to be allocated. */
export const answerOf = (stepped: number, halt: Halt): number => 8 * stepped + halt;
export const steppedIn = (answer: number): number => answer >> 3;
export const haltIn = (answer: number): Halt => (answer & 7) as Halt;

export const GLOBALS = `
  (global $present (mut i32) (i32.const 0)) ;; which of the two boards, 0 or 1
  (global $population (mut i32) (i32.const 0))
  (global $previousPopulation (mut i32) (i32.const 0))
  (global $highest (mut i32) (i32.const 0)) ;; the largest population so far
  (global $activity (mut i32) (i32.const 0)) ;; only in a kernel that counts it
  (global $streak (mut i32) (i32.const 0)) ;; generations since the population changed
  (global $queueEnd (mut i32) (i32.const 0))`;

/** A reason to halt. Its test may read `$streak`, `$window`, `$mark` and `$markedPopulation`. */
export interface Halting {
  halt: Halt;
  test: string;
}

export const USUAL_HALTS: Halting[] = [
  { halt: Halt.extinct, test: "(i32.eqz (global.get $population))" },
  { halt: Halt.unchanged, test: "(i32.ge_u (local.get $streak) (local.get $window))" },
  { halt: Halt.asleep, test: "(i32.eqz (global.get $queueEnd))" },
];

/** Takes a board through one generation. Its code goes into the loop, and may call its functions. */
export interface Step extends Code {
  functions: string;
}

/** For a step that is a function named `$step`. */
export const calledStep = (functions: string): Step => ({ functions, locals: "", body: "(call $step)" });

/** The global of each series is listed from `log` on, a chunk apart. The first of `halts` that holds ends the loop. */
export function advance(step: Step, log: number, halts: Halting[], series = ["$population"]): string {
  const list = (name: string, index: number): string =>
    `(i32.store offset=${log + 4 * LOG_CHUNK * index} (i32.mul (local.get $done) (i32.const 4)) (global.get ${name}))`;
  const halt = (why: Halt): string =>
    `(global.set $streak (local.get $streak))
    (global.set $highest (local.get $highest))
    (return (i32.add (i32.mul (local.get $done) (i32.const 8)) (i32.const ${why})))`;
  return `${step.functions}
    (func (export "advance")
    (param $most i32) (param $window i32) (param $mark i32) (param $markedPopulation i32) (result i32)
    (local $done i32) (local $streak i32) (local $highest i32) (local $before i32) ${step.locals}
    (local.set $highest (global.get $highest))
    (local.set $streak (global.get $streak))
    (loop $generations
      (local.set $before (global.get $population))
      ${step.body}
      ${series.map(list).join("\n")}
      (drop ${increase("$done", 1)})
      (local.set $highest
        (select (global.get $population) (local.get $highest) (i32.gt_u (global.get $population) (local.get $highest))))
      (local.set $streak (select
        (i32.add (local.get $streak) (i32.const 1))
        (i32.const 0)
        (i32.eq (global.get $population) (local.get $before))))
      ${halts.map((each) => `(if ${each.test} (then ${halt(each.halt)}))`).join("\n")}
      (br_if $generations (i32.lt_u (local.get $done) (local.get $most))))
    ${halt(Halt.none)})`;
}

/** Turns the awake flags into a list of tiles, and clears them. `tiles` is an expression for their number. */
export function queueAwakeTiles(address: { awake: number; queue: number }, tiles: string): string {
  const takeFlags = Array.from({ length: FLAG_GROUP / 16 }, (_, vector) => {
    const place = `offset=${address.awake + 16 * vector} (local.get $group)`;
    return `(local.set $flags (i64.or (local.get $flags)
        (i64.shl (i64.extend_i32_u (i8x16.bitmask (v128.load ${place}))) (i64.const ${16 * vector}))))
      (v128.store ${place} (v128.const i64x2 0 0))`;
  });
  return `(func $queueAwakeTiles
    (local $group i32) (local $flags i64) (local $end i32)
    (loop $groups
      ${takeFlags.join("\n")}
      (block $none (loop $flags
        (br_if $none (i64.eqz (local.get $flags)))
        (i32.store offset=${address.queue} (local.get $end)
          (i32.add (local.get $group) (i32.wrap_i64 (i64.ctz (local.get $flags)))))
        (drop ${increase("$end", 4)})
        (local.set $flags (i64.and (local.get $flags) (i64.sub (local.get $flags) (i64.const 1))))
        (br $flags)))
      (br_if $groups (i32.lt_u ${increase("$group", FLAG_GROUP)} ${tiles})))
    (global.set $queueEnd (local.get $end)))`;
}
