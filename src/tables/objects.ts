import { integer, real, type RunTable, type TallyTable, text } from "./columns.ts";
import { csvText, figure, parseCsv } from "./csv.ts";
import { standardDeviation, tooManyUnknown } from "./statistics.ts";
import { runsIn, UNKNOWN } from "./tally.ts";

const APGCODE = text("apgcode", "The object's code, as on Catagolue; or edge_ and a code, wrap, or unknown");

export const OBJECTS: RunTable = {
  file: "objects.csv",
  about: "What each run leaves behind",
  madeFrom: "runs",
  hasRunId: true,
  hasCondition: false,
  columns: [APGCODE, integer("count", "How many the run leaves; empty if its objects are unknown")],
  isIn: ({ objects, keep }) => objects && keep === "all",
  countRows: ({ objects }) => objects.values().reduce((rows, { runsWith }) => rows + runsWith, 0),

  write(rows, { objects }) {
    for (const apgcode of objects ? Object.keys(objects).sort() : [UNKNOWN]) {
      rows.startRow();
      rows.field(apgcode);
      rows.field(objects?.[apgcode]);
      rows.endRow();
    }
  },
};

export const OBJECT_SUMMARY: TallyTable = {
  file: "object_summary.csv",
  about: "Each condition's objects, commonest first",
  madeFrom: "tallies",
  hasRunId: false,
  hasCondition: true,
  columns: [
    APGCODE,
    text("name", "Its common name, if it has one"),
    integer("count", "How many there are in all the condition's runs"),
    real("share", "Its share of all the condition's objects; empty if the objects of over 1% of the runs are unknown"),
    real("mean_per_run", "The mean count in the runs whose objects are known; empty where share is empty"),
    real("se_per_run", "The standard error of mean_per_run"),
    integer("runs_with", "How many runs leave it"),
    integer("first_run_id", "The first run that leaves it"),
  ],
  isIn: ({ objects }) => objects,
  countRows: ({ objects }) => objects.size,

  *rows(tally, conditionFields) {
    const unknown = tally.objects.get(UNKNOWN);
    const runs = runsIn(tally) - (unknown?.runsWith ?? 0);
    const hasMeans = !tooManyUnknown(runsIn(tally), unknown?.runsWith ?? 0);
    const known = [...tally.objects].filter(([apgcode]) => apgcode !== UNKNOWN);
    known.sort(([code, sum], [otherCode, other]) => Number(other.count - sum.count) || (code < otherCode ? -1 : 1));
    const total = Number(known.reduce((all, [, { count }]) => all + count, 0n));
    for (const [apgcode, { count, squares, runsWith, firstRunId }] of known) {
      const sd = standardDeviation(runs, count, squares);
      const means = [Number(count) / total, Number(count) / runs, sd && sd / Math.sqrt(runs)];
      const figures = means.map((mean) => figure(hasMeans ? mean : undefined));
      yield conditionFields +
        [apgcode, csvText(nameOfObject(apgcode)), count, ...figures, runsWith, firstRunId].join(",");
    }
    if (unknown) yield `${conditionFields}${UNKNOWN},,,,,,${unknown.runsWith},${unknown.firstRunId}`;
  },
};

let names: Map<string, string> | undefined;

/** The common name, as Catagolue and LifeWiki use it, or empty. */
export function nameOfObject(apgcode: string): string {
  if (!names) {
    const text = Deno.readTextFileSync(new URL("./object_names.csv", import.meta.url));
    names = new Map(parseCsv<"apgcode" | "name">(text).map((row) => [row.apgcode, row.name]));
  }
  return names.get(apgcode) ?? "";
}
