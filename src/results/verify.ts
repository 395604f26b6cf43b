// Checks a finished folder: every checksum, then a sample of the runs against the reference engine.
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { Engine } from "../engine/engine.ts";
import { Plan, sampleOrder } from "../experiment/plan.ts";
import { listed, WorkError } from "../messages/errors.ts";
import { simulateReference } from "../life/reference.ts";
import type { Run } from "../life/run.ts";
import { censusFileOf, checkCensusFolder } from "./census_folder.ts";
import { CensusRows } from "./census_rows.ts";
import { hashFile, ifPresent } from "./disk.ts";
import { CENSUS, CENSUS_FOLDER, RUNS, tablesOf } from "./files.ts";
import type { Manifest } from "./manifest.ts";
import { Scanner } from "./scanner.ts";
import { conditionFields, parseResult, runRowsOf } from "./tables.ts";

/** In cells stepped: a few seconds of the reference engine. */
const BUDGET = 100_000_000;
/** So that one long run does not use it all. */
const BUDGET_FOR_ONE_RUN = BUDGET / 4;
/** What a generation costs beyond its cells, in the same unit. */
const OVERHEAD = 200;
const MOST_RUNS = 200;

export interface Coverage {
  tables: string[];
  runs: number;
  /** Runs simulated again to their end. */
  whole: number;
  /** For each run too large for that, how many generations were checked. */
  partial: number[];
}

export async function verifyResults(folder: string, manifest: Manifest): Promise<Coverage> {
  const plan = new Plan(manifest.config);
  const tables = tablesOf(manifest.config.census);
  const fail = (faults: string[]): never => {
    throw new WorkError(listed(`${folder} failed verification`, faults));
  };
  const damage = (await Array.fromAsync(tables, (name) => checkTable(folder, name, manifest))).flat();
  if (damage.length > 0) fail(damage);

  const coverage: Coverage = { tables, runs: plan.runs, whole: 0, partial: [] };
  const census = new Scanner(join(folder, CENSUS));
  const censusOf = (runId: number): Scanner | undefined => {
    if (plan.experiment.census === "none") return undefined;
    return plan.experiment.census === "combined"
      ? census
      : new Scanner(join(folder, CENSUS_FOLDER, censusFileOf(runId)));
  };
  const faults = drawSample(folder, plan).flatMap((sample) => {
    if (sample.whole) coverage.whole++;
    else coverage.partial.push(sample.generations);
    return checkRun(sample, plan, join(folder, RUNS), censusOf(sample.runId));
  });
  return faults.length > 0 ? fail(faults) : coverage;
}

async function checkTable(folder: string, name: string, { runs, sha256 }: Manifest): Promise<string[]> {
  if (name === CENSUS_FOLDER) return await checkCensusFolder(folder, runs, sha256[name]);
  const path = join(folder, name);
  const hash = await ifPresent(hashFile(path));
  if (!hash) return [`${path} is missing`];
  return hash.digest("hex") === sha256[name] ? [] : [`${path} has changed or been cut short since it was written`];
}

interface Sample {
  runId: number;
  row: string;
  /** How far to simulate, and whether that is the run's end. */
  generations: number;
  whole: boolean;
}

/** Runs from all over the plan, as many as the budget pays for, in plan order. */
function drawSample(folder: string, plan: Plan): Sample[] {
  const candidates = [...sampleOrder(plan.runs).take(MOST_RUNS)];
  const runs = new Scanner(join(folder, RUNS));
  const rows = new Map(
    candidates.toSorted((a, b) => a - b).map((runId) => {
      runs.skipTo(`${runId},`);
      return [runId, runs.line()];
    }),
  );
  const sample: Sample[] = [];
  for (let left = BUDGET; left > 0 && sample.length < candidates.length;) {
    const runId = candidates[sample.length];
    const row = rows.get(runId)!;
    const { width, height, window } = plan.run(runId).condition;
    const cost = width * height + OVERHEAD;
    const stated = Number(parseResult(row).generations) || 0;
    const generations = Math.min(stated, Math.ceil(BUDGET_FOR_ONE_RUN / cost));
    sample.push({ runId, row, generations, whole: generations === stated });
    // The reference looks a window ahead of every cycle.
    left -= cost * (generations + 1) + window;
  }
  return sample.sort((a, b) => a.runId - b.runId);
}

function checkRun(
  { runId, row, generations, whole }: Sample,
  plan: Plan,
  runsPath: string,
  census?: Scanner,
): string[] {
  const { condition, seed } = plan.run(runId);
  const { censusEvery } = plan.experiment;
  const capped: Run = { condition: { ...condition, maxGenerations: Math.max(1, generations) }, seed };
  const result = simulateReference(capped);
  const { populations } = result;
  const faults: string[] = [];
  const expect = (agrees: boolean, path: string): void => {
    if (!agrees) faults.push(`${path}: run ${runId} is not what the reference engine gives`);
  };

  if (whole) {
    // A run that meets the lowered cap is a true `limit` run only if that is the real cap.
    const ended = result.outcome !== "limit" || generations === condition.maxGenerations;
    expect(ended && runRowsOf(condition)(runId, seed, result) === `${row}\n`, runsPath);
  } else {
    const fast = Engine.for(condition).simulate(capped).populations;
    expect(
      result.outcome === "limit" &&
        row.startsWith(`${runId},${conditionFields(condition)},${condition.pattern ? "" : seed},`) &&
        Number(parseResult(row).initial_population) === populations[0] &&
        populations.every((population, generation) => population === fast[generation]),
      runsPath,
    );
  }

  if (census) {
    const rows = new CensusRows();
    const last = populations.length - 1;
    rows.add(runId, whole ? populations : populations.subarray(0, last - last % censusEvery + 1), censusEvery);
    const expected = rows.take();
    census.skipTo(`${runId},`);
    const stored = Buffer.concat([...census.before(`${runId + 1},`)]);
    expect(stored.subarray(0, whole ? undefined : expected.length).equals(expected), census.path);
  }
  return faults;
}
