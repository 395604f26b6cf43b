// What is used from seedrandom and from vega-statistics, which ship no types.
export default function alea(seed: string): () => number;
export function quantileNormal(probability: number): number;
