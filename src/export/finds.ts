// The rarest kinds of object, each alone and as the first soup that leaves it.
import { basename, join, resolve } from "node:path";
import { rarestFirst, surveyObjects } from "../analysis/objects.ts";
import { evolutionAt } from "../engine/engine.ts";
import { rleOf } from "../engine/evolution.ts";
import { boardToRle, withComments } from "../life/formats/rle.ts";
import { boardOfCode } from "../life/objects/shape.ts";
import { asArgument, shellLine } from "../messages/commands.ts";
import { InputError } from "../messages/problems.ts";
import { counted, withCommas } from "../messages/wording.ts";
import { replayArguments } from "../plan/replay_words.ts";
import type { Results } from "../store/reading/results.ts";
import type { Export, ExportOptions, Output } from "./export.ts";
import { requireObjects } from "./where.ts";

const DEFAULT_KINDS = 1000;
const NAME_LETTERS = 40;

export default function exportFinds(
  results: Results,
  folder: string,
  { top = DEFAULT_KINDS, program }: ExportOptions,
): Export {
  requireObjects(results);
  const { plan } = results;
  const all = surveyObjects(results).findsOfEachRule;
  if (all.length === 0) throw new InputError(`no run of ${results.folder} is known to leave any object`);
  const kinds = rarestFirst(all).slice(0, top);

  const folderName = asArgument(basename(resolve(results.folder)));
  const outputs = kinds.flatMap((find, index): Output[] => {
    const run = plan.run(find.first_run_id);
    const { rule } = run.condition;
    const rank = String(index + 1).padStart(String(top).length, "0");
    const ofRule = plan.experiment.rule.length > 1 ? [rule.replace("/", "")] : [];
    const name = (find.name ?? find.apgcode).slice(0, NAME_LETTERS).replace(/\W+/g, "-");
    const fileOf = (what: string, text: () => string): Output => ({
      path: join(folder, `${[rank, ...ofRule, name, what].join("-")}.rle`),
      write: (path) => Deno.writeTextFile(path, text()),
    });
    const comments = [
      `apgcode ${find.apgcode}`,
      ...find.name ? [`name ${find.name}`] : [],
      `count ${find.count}`,
      `${program} replay ${shellLine(replayArguments(plan, find.first_run_id, folderName))}`,
    ];
    const soup = fileOf("soup", () => rleOf(evolutionAt(run, 0), run.condition, comments));
    // The others need a border, or their codes do not draw them.
    if (!find.apgcode.startsWith("x")) return [soup];
    const alone = (): string =>
      withComments(boardToRle(boardOfCode(find.apgcode)!, { rule, boundary: "plane" }), comments);
    return [fileOf("object", alone), soup];
  });
  const which = kinds.length < all.length ? `the rarest ${withCommas(kinds.length)} of ` : "";
  return {
    outputs,
    summary: `${folder}: ${counted(outputs.length, "file")}, for ${which}${counted(all.length, "kind")}`,
    wouldBeMixedIn: (path) =>
      /^\d+-.*-(object|soup)\.rle$/.test(basename(path)) && /^#C apgcode /m.test(Deno.readTextFileSync(path)),
  };
}
