// A row for each kind of object, with the command for its first soup. It simulates nothing.
import { describeCounted, explainCodes, type Find, isOscillatorOrShip, rarestFirst } from "../../analysis/objects.ts";
import { boardOfCode } from "../../life/objects/shape.ts";
import { withCommas } from "../../messages/wording.ts";
import { atStart } from "../../plan/describe.ts";
import type { Plan } from "../../plan/plan.ts";
import { OBJECT_SUMMARY } from "../../tables/objects.ts";
import { type Content, type Html, imageOf, markup, paragraph } from "../page.ts";
import { commandFor, replayCommand, type Section, type Subject, whereToReplay, whereToType } from "../subject.ts";

const MAX_ROWS = 100;
const PICTURE_PIXELS = 64;

export function catalogueSection(subject: Subject): Section | undefined {
  const { plan, objects: survey } = subject;
  if (!survey || survey.total === 0) return undefined;
  const all = rarestFirst(survey.findsOfEachRule);
  const shown = [...all.filter(isOscillatorOrShip), ...all.filter((find) => !isOscillatorOrShip(find))].slice(
    0,
    MAX_ROWS,
  );
  const aboutRows = paragraph([
    "Below, oscillators and spaceships come first, and then still lifes, each with the rarest first.",
    "Each command prints a starting board that leaves the object, for Golly.",
    whereToReplay(subject),
    shown.length < all.length &&
    markup`The other ${withCommas(all.length - shown.length)} kinds are in <code>${OBJECT_SUMMARY.file}</code>.`,
    ...explainCodes(shown.map(({ apgcode }) => apgcode)),
  ]);
  return {
    heading: "Catalogue of finds",
    sentences: [
      `These kinds of object were found in ${describeCounted(survey, subject.runs)}.`,
      plan.experiment.rule.length > 1 && "Each rule has its own kinds.",
      whereToType(subject),
      "This command writes the rarest thousand for Golly, each alone and as a starting board that leaves it:",
    ],
    rest: [
      commandFor(subject, "export", ".", "--finds", "finds"),
      aboutRows,
      shown.map((find) => rowOf(subject, find)),
    ],
  };
}

function rowOf(subject: Subject, find: Find): Html {
  const { plan } = subject;
  const words = markup`<p><b>${find.name ?? "unnamed"}</b> (${linkedCode(plan, find)}): ${
    withCommas(find.count)
  } in all,
    such as ${atStart(plan, find.first_run_id)}.</p>`;
  const command = replayCommand(subject, find.first_run_id, "--rle");
  return markup`<div class="find">${pictureOf(find)}<div>${words}${command}</div></div>\n`;
}

export function pictureOf({ apgcode }: Find): Html {
  const board = boardOfCode(apgcode, 1);
  return board
    ? imageOf(board.map((cells) => cells.map((alive) => 255 * alive)), `The object ${apgcode}`, PICTURE_PIXELS)
    : markup`<small>No picture</small>`;
}

/** Catagolue has a page for each code of its own kind, under each rule. */
export function linkedCode(plan: Plan, { apgcode, first_run_id }: Find): Content {
  const rule = plan.run(first_run_id).condition.rule.toLowerCase().replace("/", "");
  if (!apgcode.startsWith("x")) return apgcode;
  return markup`<a href="https://catagolue.hatsya.com/object/${apgcode}/${rule}">${apgcode}</a>`;
}
