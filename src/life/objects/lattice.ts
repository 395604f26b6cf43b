/** A shift of the unrolled cycle, in whole cycles, whole boards across and whole boards down. */
export type Shift = [cycles: number, across: number, down: number];

/** The shifts that map a group onto itself: all the sums of those added. They are kept in echelon form. */
export class Lattice {
  /** Row i, if there is one, starts with i zeros and then a positive number. */
  readonly rows: (Shift | undefined)[] = [undefined, undefined, undefined];

  add(shift: Shift): void {
    let rest = shift;
    for (let column = 0; column < 3; column++) {
      if (rest[column] === 0) continue;
      // Euclid's algorithm, on whole rows.
      let row = this.rows[column] ?? [0, 0, 0];
      while (rest[column] !== 0) [row, rest] = [rest, less(row, Math.trunc(row[column] / rest[column]), rest)];
      this.rows[column] = row[column] > 0 ? row : less([0, 0, 0], 1, row);
    }
  }

  has(shift: Shift): boolean {
    let rest = shift;
    for (const [column, row] of this.rows.entries()) {
      if (row) rest = less(rest, Math.trunc(rest[column] / row[column]), row);
      if (rest[column] !== 0) return false;
    }
    return true;
  }

  /** Whether the group repeats in space alone, and so has no end. */
  get wraps(): boolean {
    return this.rows[1] !== undefined || this.rows[2] !== undefined;
  }
}

export function less(a: Shift, times: number, b: Shift): Shift {
  return [a[0] - times * b[0], a[1] - times * b[1], a[2] - times * b[2]];
}
