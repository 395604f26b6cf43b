// What lies past the edge of a board. A new boundary needs an entry here, and one in each table of engines.

/** What lies past the edge: dead cells, the opposite edge, or on the plane no edge at all. */
export type Boundary = "dead" | "torus" | "plane";

interface BoundaryEntry {
  /** Whether the size is that of a board. If not, it is only that of the box in which a run starts. */
  isBounded: boolean;
  /** Whether each edge is joined to the opposite one. */
  wraps: boolean;
  /** How Golly's name for such a grid starts. */
  gridLetter?: string;
  /** In a label, in a sentence, and explained. */
  phrase: string;
  place: string;
  meaning: string;
}

export const BOUNDARIES: Record<Boundary, BoundaryEntry> = {
  dead: {
    isBounded: true,
    wraps: false,
    gridLetter: "P",
    phrase: "dead border",
    place: "on boards with a dead border",
    meaning: "With a dead border, the cells beyond the edge are always dead.",
  },
  torus: {
    isBounded: true,
    wraps: true,
    gridLetter: "T",
    phrase: "torus",
    place: "on a torus",
    meaning: "On a torus, each edge is joined to the opposite one.",
  },
  plane: {
    isBounded: false,
    wraps: false,
    phrase: "open plane",
    place: "on the unbounded plane",
    meaning: "The plane has no edge, so spaceships fly away for ever.",
  },
};

export const BOUNDARY_NAMES = Object.keys(BOUNDARIES) as Boundary[];

export function isBounded({ boundary }: { boundary: Boundary }): boolean {
  return BOUNDARIES[boundary].isBounded;
}
