// The boards of the longest-lived runs, among those that `--where` asks for.
import { basename, join } from "node:path";
import { evolutionInSlices } from "../engine/engine.ts";
import { rleOf } from "../engine/evolution.ts";
import { describeEnding, lifespanRank } from "../life/outcomes.ts";
import { InputError } from "../messages/problems.ts";
import { counted, inProse } from "../messages/wording.ts";
import { replayFlags } from "../plan/replay_words.ts";
import type { Results } from "../store/reading/results.ts";
import type { StoredRun } from "../store/reading/stored_rows.ts";
import { conditionColumnsOf } from "../tables/columns.ts";
import { NOTABLE_OF_EACH_KIND } from "../tables/notable.ts";
import { NOTABLE_RUNS } from "../tables/runs.ts";
import { totalOf } from "../tables/statistics.ts";
import type { Export, ExportOptions } from "./export.ts";
import { countNaming, notAmongNotable, testFor } from "./where.ts";

const DEFAULT_BOARDS = 10;

export default function exportBoards(results: Results, folder: string, options: ExportOptions): Export {
  const { top = DEFAULT_BOARDS, where, at, program } = options;
  const isNotable = results.runTable === NOTABLE_RUNS;
  if (isNotable && top > NOTABLE_OF_EACH_KIND) throw notAmongNotable(results, `any past --top ${NOTABLE_OF_EACH_KIND}`);
  const matches = testFor(results, where);
  const ranking = new Ranking(top);
  let capped = 0;
  for (const run of results.rows<StoredRun>(results.runTable).filter(matches)) {
    ranking.add(run);
    if (run.outcome === "limit") capped += results.plan.cutShort(run.condition, { limit: 1 });
  }
  if (ranking.leaders().length === 0) {
    const growing = totalOf(results.summary, "growing") > 0
      ? ". Growing runs come only with --where outcome=growing"
      : "";
    throw new InputError(`no run ${where.length > 0 ? `matches ${inProse(where)}` : "has a known lifespan"}${growing}`);
  }

  const outputs = ranking.leaders().map((run, index) => ({
    path: join(folder, `${String(index + 1).padStart(String(top).length, "0")}-run-${run.run_id}.rle`),
    write: async (path: string) =>
      Deno.writeTextFile(path, await describedBoard(results, run, at === "end" ? run.generations : at, program)),
  }));
  const warning = `${isNotable ? "at least " : ""}${counted(capped, "run")} reached the cap. ` +
    "Their lifespans are unknown, so they rank first, in the order of their numbers";
  const source = countNaming("object", where) > 0 ? "each condition's first run with that object" : "the notable runs";
  return {
    outputs,
    summary: `${folder}: ${counted(outputs.length, "board")}${isNotable ? `, from ${source}` : ""}`,
    warnings: capped > 0 ? [warning] : [],
    wouldBeMixedIn: (path) =>
      /^\d+-run-\d+\.rle$/.test(basename(path)) && /^#C run_id /m.test(Deno.readTextFileSync(path)),
  };
}

async function describedBoard(
  { plan, plan: { experiment } }: Results,
  stored: StoredRun,
  generation: number,
  program: string,
): Promise<string> {
  const run = plan.run(stored.run_id);
  const comments = [
    `run_id ${stored.run_id}`,
    ...experiment.seeds ? [`seed ${run.seed}`] : [],
    ...conditionColumnsOf(experiment).map((column) => `${column.name} ${column.of(run.condition)}`),
    describeEnding(stored, run.condition),
    `This is generation ${generation}.`,
    ...run.condition.pattern ? [] : [[program, "replay", ...replayFlags(run)].join(" ")],
  ];
  return rleOf(await evolutionInSlices(run, generation), run.condition, comments);
}

/** Keeps the longest-lived of the runs that it is shown: `limit` runs, then the rest, with ties by `run_id`. */
class Ranking {
  #runs: StoredRun[] = [];

  constructor(readonly most: number) {}

  add(run: StoredRun): void {
    this.#runs.push(run);
    if (this.#runs.length > 2 * this.most + 100) this.#runs = this.leaders();
  }

  leaders(): StoredRun[] {
    return this.#runs.sort((a, b) => lifespanRank(b) - lifespanRank(a) || a.run_id - b.run_id).slice(0, this.most);
  }
}
