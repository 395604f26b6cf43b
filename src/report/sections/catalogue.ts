// A row for each kind of object, with the command for its first soup. It simulates nothing.
import {
  describeCounted,
  explainCodes,
  type Find,
  isOscillatorOrShip,
  type ObjectSurvey,
  rarestFirst,
} from "../../analysis/objects.ts";
import { boardOfCode } from "../../life/objects/shape.ts";
import { withCommas } from "../../messages/wording.ts";
import { atStart } from "../../plan/describe.ts";
import type { Plan } from "../../plan/plan.ts";
import { OBJECT_SUMMARY } from "../../tables/objects.ts";
import { type Content, type Html, imageOf, markup, paragraph } from "../page.ts";
import { commandFor, replayCommand, type Subject, whereToReplay, whereToType } from "../subject.ts";

const MAX_ROWS = 100;
const PICTURE_PIXELS = 64;

export function catalogue(subject: Subject, survey: ObjectSurvey): Html {
  const { plan } = subject;
  const all = rarestFirst(survey.findsOfEachRule);
  const shown = [...all.filter(isOscillatorOrShip), ...all.filter((find) => !isOscillatorOrShip(find))].slice(
    0,
    MAX_ROWS,
  );
  const advice = paragraph([
    "Oscillators and spaceships come first and then still lifes, each rarest first.",
    `They were counted in ${describeCounted(survey, subject.runs)}.`,
    plan.experiment.rule.length > 1 && "Each rule has its own kinds.",
    "A command prints the first start that leaves that kind, for Golly.",
    whereToReplay(subject),
    ...explainCodes(shown.map(({ apgcode }) => apgcode)),
  ]);
  const rest = paragraph([
    shown.length < all.length &&
    markup`The other ${withCommas(all.length - shown.length)} are in <code>${OBJECT_SUMMARY.file}</code>.`,
    whereToType(subject),
    "This writes the rarest thousand for Golly, each alone and as its first start:",
  ]);
  return markup`<h3>Catalogue of finds</h3>${advice}${shown.map((find) => rowOf(subject, find))}
    ${rest}${commandFor(subject, "export", ".", "--finds", "finds")}`;
}

function rowOf(subject: Subject, find: Find): Html {
  const { plan } = subject;
  const words = markup`<p><b>${find.name ?? "unnamed"}</b> (${linkedCode(plan, find)}): ${
    withCommas(find.count)
  } in all,
    the first ${atStart(plan, find.first_run_id)}.</p>`;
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
