// What lies past the edge of a board. A new boundary needs an entry here, and one in each table of engines.

/** What lies past the edge: dead cells, or the opposite edge. */
export type Boundary = "dead" | "torus";

interface BoundaryEntry {
  /** Whether each edge is joined to the opposite one. */
  wraps: boolean;
  /** How Golly's name for such a grid starts. */
  gridLetter: string;
  phrase: string;
  meaning: string;
}

export const BOUNDARIES: Record<Boundary, BoundaryEntry> = {
  dead: {
    wraps: false,
    gridLetter: "P",
    phrase: "dead border",
    meaning: "With a dead border, the cells beyond the edge are always dead.",
  },
  torus: {
    wraps: true,
    gridLetter: "T",
    phrase: "torus",
    meaning: "On a torus, each edge is joined to the opposite one.",
  },
};

export const BOUNDARY_NAMES = Object.keys(BOUNDARIES) as Boundary[];
