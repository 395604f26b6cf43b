// Lists in brackets, as programs print them: `[0, 1]` on each line, or `[[0, 1], [1, 1]]` on any lines.
import { quoted } from "../../messages/wording.ts";
import { isBlank, type Line, Misfit } from "./lines.ts";

const CLOSING = new Map([["[", "]"], ["(", ")"], ["{", "}"]]);
const ADVICE = "write a list for each row, as in [[0, 1, 0], [0, 1, 1]]";

/** What stands between a pair of brackets that hold no others, and the line on which it starts. */
export interface List extends Line {
  bracket: string;
  /** Whether it is one of a list of lists. */
  isNested: boolean;
}

interface OpenList extends List {
  hasLists: boolean;
}

/** Nothing unless the first line starts with a bracket. Outside the lists there may be only spaces and commas. */
export function listsIn(lines: Line[]): List[] | undefined {
  const written = lines.filter((line) => !isBlank(line));
  if (!CLOSING.has(written[0]?.text.trimStart()[0])) return undefined;
  const lists: List[] = [];
  const open: OpenList[] = [];
  for (const { number, text } of written) {
    for (const [token] of text.matchAll(/[[\](){}]|[^[\](){}]+/g)) {
      if (CLOSING.has(token)) open.push(opened(token, number, open, lists));
      else if (token === CLOSING.get(open.at(-1)?.bracket ?? "")) close(open.pop()!, number, lists);
      else if (open.length > 0 && !/[\])}]/.test(token)) open.at(-1)!.text += token;
      else refuseCells(token, number);
    }
    if (open.length > 0) open.at(-1)!.text += "\n";
  }
  if (open.length > 0) throw new Misfit(open[0].number, `has a ${open[0].bracket} that is never closed`);
  return lists;
}

function opened(bracket: string, number: number, open: OpenList[], before: List[]): OpenList {
  const [outer] = open;
  const isNested = open.length > 0;
  const startsSecondListOfLists = isNested && !outer.hasLists && before.length > 0;
  const followsListOfLists = !isNested && before[0]?.isNested;
  if (open.length > 1 || startsSecondListOfLists || followsListOfLists) {
    throw new Misfit(number, `has more than one list of lists: ${ADVICE}`);
  }
  if (isNested) outer.hasLists = true;
  return { number, text: "", bracket, isNested, hasLists: false };
}

function close(list: OpenList, number: number, lists: List[]): void {
  if (list.hasLists) return refuseCells(list.text, number);
  // NumPy breaks a long row over several lines. In a lone list, those could as well be several rows.
  if (!list.isNested && number > list.number) throw new Misfit(number, `goes on with the list above it: ${ADVICE}`);
  lists.push(number > list.number ? { ...list, text: list.text.replace(/\s+/g, " ").trim() } : list);
}

function refuseCells(outside: string, number: number): void {
  const stray = /[^\s,;]+/.exec(outside)?.[0];
  if (stray) throw new Misfit(number, `has ${quoted(stray)} outside the lists: ${ADVICE}`);
}
