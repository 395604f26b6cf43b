// Pieces of WebAssembly text that the kernel is made of.

import compile from "watr/compile";

export const VECTOR_BYTES = 16;

/** A module takes about a tenth of a megabyte. */
const MAX_KEPT_MODULES = 500;
const modules = new Map<string, WebAssembly.Module>();

/** Modules are kept by a name that decides their text, because each round of a hunt comes back to the same ones. */
export function moduleOf(name: string, write: () => string): WebAssembly.Module {
  // Rounds visit them in a circle, so the latest is the one to forget: it will be needed last.
  if (modules.size === MAX_KEPT_MODULES && !modules.has(name)) modules.delete([...modules.keys()].at(-1)!);
  return modules.getOrInsertComputed(name, () => new WebAssembly.Module(compile(write())));
}

/** Instructions, and the declarations of the locals that they use. */
export interface Code {
  locals: string;
  body: string;
}

/** A function whose signature is given as text, such as `$step (param $tile i32)`. */
export const functionOf = (signature: string, { locals, body }: Code): string =>
  `(func ${signature} ${locals} ${body})`;

/** A value as wide as a line of a tile: an expression for each of the line's 128-bit vectors. */
export type Line = (vector: number) => string;

const gate = (name: string) => (a: Line, b: Line): Line => (vector) => `(v128.${name} ${a(vector)} ${b(vector)})`;

export const and = gate("and");
export const or = gate("or");
export const xor = gate("xor");
/** `a` and not `b`. */
export const andNot = gate("andnot");
export const not = (a: Line): Line => (vector) => `(v128.not ${a(vector)})`;
export const ZERO: Line = () => "(v128.const i64x2 0 0)";

export const local = (name: string): Line => (vector) => `(local.get $${name}_${vector})`;

/** From a fixed offset past the address `base`. */
export function load(offset: number, base = "(i32.const 0)"): Line {
  return (vector) => `(v128.load offset=${offset + VECTOR_BYTES * vector} ${base})`;
}

/** Adds to a 32-bit local, and gives its new value. */
export const increase = (name: string, by: number | string): string =>
  `(local.tee ${name} (i32.add (local.get ${name}) ${typeof by === "number" ? `(i32.const ${by})` : by}))`;

/** Adds 64-bit terms in a balanced tree, so that each addition need not wait for the one before. */
export function sumOf(terms: string[]): string {
  if (terms.length === 1) return terms[0];
  const half = terms.length >> 1;
  return `(i64.add ${sumOf(terms.slice(0, half))} ${sumOf(terms.slice(half))})`;
}
