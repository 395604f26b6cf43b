// The one function used from vega-statistics, which ships no types.
export function quantileNormal(probability: number): number;
