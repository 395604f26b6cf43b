// Warns of tables that a spreadsheet cannot open, with a command that gives ones that it can.
import { MAX_GENERATIONS } from "../../config/limits.ts";
import { type CommandWords, folderBeside, withFlags } from "../../messages/commands.ts";
import { withCommas } from "../../messages/wording.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Table } from "../../tables/columns.ts";
import { CENSUS_FOLDER, SPREADSHEET_ROWS, storedName } from "../../tables/layout.ts";
import { CENSUS, RUNS } from "../../tables/runs.ts";
import { commandLine } from "../invocation.ts";
import { warn } from "../terminal/output.ts";

/** An estimate of the rows may be too high by this factor. */
const ESTIMATE_MARGIN = 1.25;

export interface Tables {
  plan: Plan;
  folder: string;
  rows: Map<Table, number>;
  /** The command that runs this experiment. */
  command: CommandWords;
  /** For tables that are not written yet: how the rows were found. */
  forecast?: "about" | "at least";
}

export function warnOfLongTables(tables: Tables): void {
  const { plan, rows, forecast } = tables;
  for (const [table, count] of rows) {
    if (count < SPREADSHEET_ROWS || storedName(table, plan.experiment) === CENSUS_FOLDER) continue;
    const isClose = forecast === "about" && count < ESTIMATE_MARGIN * SPREADSHEET_ROWS;
    const has = forecast ? `${isClose ? "may" : "would"} have ${forecast}` : "has";
    const problem = `${table.file} ${has} ${withCommas(count)} rows, and a spreadsheet opens only ` +
      `${withCommas(SPREADSHEET_ROWS)}. Read it with pandas or R.`;
    const command = table === CENSUS && commandForShorterCensus(tables);
    warn(command ? `${problem} Or keep fewer generations, in a new folder:\n  ${commandLine(...command)}` : problem);
  }
}

/** A folder's census cannot be thinned afterwards, since that would lose rows. Gives nothing if no census would fit. */
function commandForShorterCensus({ plan, folder, rows, command }: Tables): CommandWords | undefined {
  // Each run keeps its first generation and its last.
  const room = SPREADSHEET_ROWS / ESTIMATE_MARGIN - 2 * rows.get(RUNS)!;
  if (room <= 0) return undefined;
  const factor = 10 ** Math.ceil(Math.log10(rows.get(CENSUS)! / room));
  const every = String(Math.min(factor * plan.experiment.censusEvery, MAX_GENERATIONS));
  const afresh = command.filter((word) => word !== "--extend" && word !== "--force");
  return withFlags(afresh, ["--census-every", every], ["--out", folderBeside(folder, `every-${every}`)]);
}
