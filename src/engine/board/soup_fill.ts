import { increase } from "../kernel/wat.ts";
import type { Tiling } from "./tiling.ts";

/**
 * Generates `fillSoup`, which draws a soup straight into the first board.
 *
 * Alea is a multiply-with-carry generator. seedrandom runs it on fractions of 2^32 in doubles, where every step
 * is exact, so whole numbers give the same draws.
 */
export function soupFill(tiling: Tiling): string {
  const { size, laneBits, laneBytes, lines, lineBytes, shelfBytes, columnBytes, columns, address } = tiling;
  const fillLane = (cells: number): string =>
    `${drawCells(cells)}
    (i64.store${laneBits === 32 ? 32 : ""} offset=${address.boards + lineBytes} (local.get $at) (local.get $word))
    (drop ${increase("$at", columnBytes)})`;
  const wholeLanes = `(local.set $column (i32.const 0))
    (loop $columns
      ${fillLane(laneBits)}
      (br_if $columns (i32.lt_u ${increase("$column", 1)} (i32.const ${columns - 1}))))`;

  const names = ["s0", "s1", "s2", "threshold"];
  return `(func (export "fillSoup") ${names.map((name) => `(param $${name}Given f64)`).join(" ")}
    ${[...names, "carry", "product", "word"].map((name) => `(local $${name} i64)`).join(" ")}
    (local $row i32) (local $column i32) (local $at i32)
    ${names.map((name) => `(local.set $${name} (i64.trunc_f64_s (local.get $${name}Given)))`).join("\n")}
    (local.set $carry (i64.const 1))
    (loop $rows
      ;; As Tiling.rowOffset.
      (local.set $at (i32.add
        (i32.mul (i32.rem_u (local.get $row) (i32.const ${lines})) (i32.const ${shelfBytes}))
        (i32.mul (i32.div_u (local.get $row) (i32.const ${lines})) (i32.const ${laneBytes}))))
      ${columns > 1 ? wholeLanes : ""}
      ${fillLane(size.width - (columns - 1) * laneBits)}
      (br_if $rows (i32.lt_u ${increase("$row", 1)} (i32.const ${size.height})))))`;
}

/** Leaves the next cells in the low bits of `$word`. */
function drawCells(cells: number): string {
  const draw = (cell: number): string =>
    `(local.set $product (i64.add (i64.mul (local.get $s0) (i64.const 2091639)) (local.get $carry)))
    (local.set $s0 (local.get $s1))
    (local.set $s1 (local.get $s2))
    (local.set $s2 (i64.extend_i32_u (i32.wrap_i64 (local.get $product))))
    (local.set $carry (i64.shr_u (local.get $product) (i64.const 32)))
    ;; A draw below the threshold leaves a sign bit.
    (local.set $word (i64.or (local.get $word)
      (i64.shl (i64.shr_u (i64.sub (local.get $s2) (local.get $threshold)) (i64.const 63)) (i64.const ${cell}))))`;
  return `(local.set $word (i64.const 0)) ${Array.from({ length: cells }, (_, cell) => draw(cell)).join("\n")}`;
}
