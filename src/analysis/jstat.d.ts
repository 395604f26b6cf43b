// The one function used from jstat, which ships no types.
declare const jStat: { studentt: { inv(probability: number, degreesOfFreedom: number): number } };
export default jStat;
