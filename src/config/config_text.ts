import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import leven from "leven";
import { InputError, Warnings } from "../messages/problems.ts";
import { quoted, withCommas } from "../messages/wording.ts";
import { prescan, withoutSplitNumbers } from "./prescan.ts";
import { commaAdvice, doubtAboutPoints, type ValueType } from "./values.ts";

/** Where a config's text comes from: a file, a flag, or with neither a program's own object. */
export interface Origin {
  file?: string;
  flag?: string;
  /** Where its relative paths start. */
  folder?: string;
}

const MAX_PROBLEMS_SHOWN = 50;

const SYNTAX_ADVICE: Record<string, string> = {
  CommaExpected: "a comma is missing before this",
  ColonExpected: "a colon is missing after the key",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  PropertyNameExpected: 'expected a key in double quotes, such as "size"',
  ValueExpected: "a value is missing here",
  EndOfFileExpected: "there is more after the config's closing }: remove it",
  UnexpectedEndOfString: 'a closing " is missing',
  UnexpectedEndOfComment: "a closing */ is missing",
  InvalidCharacter: "text cannot hold a tab or a line break: write \\t or \\n",
  InvalidEscapeCharacter: "a backslash in text must be doubled; in a path, write /",
};

/** A config's text as a tree, with the problems found in it so far and where they are. */
export class ConfigText {
  readonly root: Node;
  readonly warnings = new Warnings();
  readonly #problems: { offset: number; message: string }[] = [];
  readonly #splitNumbers = new Set<number>();

  constructor(readonly text: string, readonly origin: Origin = {}) {
    const undecoded = origin.file ? text.search(/[\uFFFD\0]/) : -1;
    if (undecoded >= 0) this.refuse(undecoded, "this is not UTF-8 text: save the file as UTF-8");

    const scanned = prescan(text);
    for (const { offset, text } of scanned.splitNumbers) {
      this.complain(offset, `${commaAdvice(text)}, or put several values in [ ]`);
      this.#splitNumbers.add(offset);
    }
    if (scanned.refusal) this.refuse(scanned.refusal.offset, scanned.refusal.message);

    const errors: ParseError[] = [];
    const options = { allowTrailingComma: true, allowEmptyContent: true };
    const root = parseTree(withoutSplitNumbers(text, scanned), errors, options);
    for (const error of errors) this.#noteSyntaxError(error);
    if (root?.type !== "object") this.refuse(root?.offset ?? 0, 'a config is an object, such as { "size": 50 }');
    this.root = root;
  }

  #noteSyntaxError({ error, offset, length }: ParseError): void {
    const code = printParseErrorCode(error);
    const advice = SYNTAX_ADVICE[code] ?? `cannot read ${quoted(this.text.slice(offset, offset + length))}: ` +
        'put keys and text in straight double quotes ("), and write numbers as in 0.25';
    // Past any other fault, what the parser makes of the text is guesswork.
    if (code !== "CommaExpected") this.refuse(offset, `invalid JSON: ${advice}`);
    this.complain(offset, `invalid JSON: ${advice}`);
  }

  complain(offset: number, message: string): undefined {
    this.#problems.push({ offset, message });
  }

  warn(offset: number, kind: string, message: string): void {
    this.warnings.add(kind, this.locate(offset, message));
  }

  /** Complains, and gives up at once. */
  refuse(offset: number, message: string): never {
    this.complain(offset, message);
    throw new InputError(this.problems().join("\n"));
  }

  /** Each with its place, in the order of the text. */
  problems(): string[] {
    const shown = this.#problems.toSorted((a, b) => a.offset - b.offset).slice(0, MAX_PROBLEMS_SHOWN);
    const lines = shown.map(({ offset, message }) => this.locate(offset, message));
    const more = this.#problems.length - lines.length;
    return more > 0 ? [...lines, `and ${withCommas(more)} more problems`] : lines;
  }

  locate(offset: number, message: string): string {
    const { file, flag } = this.origin;
    if (file) return `${file}:${lineAndColumn(this.text, offset)}: ${message}`;
    return flag ? `${flag}: ${message}` : message;
  }

  /** An object's values by key. Keys match in any letter case; unknown and repeated ones are problems. */
  fields<Name extends string>(object: Node, names: readonly Name[]): Partial<Record<Name, Node>> {
    const found: Partial<Record<Name, Node>> = {};
    for (const { children: [key, value] = [] } of object.children ?? []) {
      const written = String(key.value).trim().toLowerCase();
      const name = names.find((name) => name.toLowerCase() === written);
      if (!name) this.complain(key.offset, `unknown key ${quoted(key.value)}: ${suggestion(written, names)}`);
      else if (found[name]) this.complain(key.offset, `"${name}" is given twice: keep one`);
      else found[name] = value;
    }
    return found;
  }

  /** Reads one value. Gives nothing if that fails, and notes why. */
  scalar<T>(node: Node, name: string, type: Omit<ValueType<T>, "schema">): T | undefined {
    if (this.#splitNumbers.has(node.offset)) return undefined;
    const written = this.text.slice(node.offset, node.offset + node.length);
    const isReadable = node.type === "string" || node.type === "number" || node.type === "boolean" && type.isSwitch;
    if (!isReadable) {
      const wanted = type.isSwitch ? "true or false" : "a single number or text";
      const got = node.type === "array" ? "a list" : node.type === "object" ? "an object" : written;
      return this.complain(node.offset, `${name} must be ${wanted}, got ${got}`);
    }
    const text = node.type === "string" ? node.value : written;
    // The command line has its own look at flags, where it can show the whole of what was typed.
    const doubt = type.isWhole && !this.origin.flag && doubtAboutPoints(text);
    if (doubt) this.warn(node.offset, "points", doubt);
    try {
      return type.parse(text, name);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.complain(node.offset, error.message);
    }
  }

  /** Once no more problems can be shown, looking for more in a huge list only delays the answer. */
  get hasProblemsEnough(): boolean {
    return this.#problems.length > MAX_PROBLEMS_SHOWN;
  }
}

function lineAndColumn(text: string, offset: number): string {
  let line = 1;
  let lineStart = 0;
  for (let at = 0; at < offset; at++) {
    const endsLine = text[at] === "\n" || text[at] === "\r" && text[at + 1] !== "\n";
    if (!endsLine) continue;
    line++;
    lineStart = at + 1;
  }
  return `${line}:${offset - lineStart + 1}`;
}

function suggestion(written: string, names: readonly string[]): string {
  const distance = (name: string): number => leven(written.slice(0, 60), name.toLowerCase());
  const nearest = names.reduce((best, name) => distance(name) < distance(best) ? name : best);
  return distance(nearest) <= Math.max(2, nearest.length / 2)
    ? `did you mean "${nearest}"?`
    : `the keys are ${names.join(", ")}`;
}
