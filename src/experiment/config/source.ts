import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import leven from "leven";
import { withCommas } from "../../messages/wording.ts";
import { InputError, quoted } from "../../messages/errors.ts";
import { MAX_CONDITIONS } from "../experiment.ts";
import { commaAdvice } from "../values.ts";

const MAX_DEPTH = 32;
const MOST_PROBLEMS_SHOWN = 50;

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
export class Source {
  readonly root: Node;
  readonly #problems: { offset: number; message: string }[] = [];
  readonly #splitNumbers = new Set<number>();

  /** Without a `name` the text is not the user's own, and places in it are not reported. */
  constructor(readonly text: string, readonly name?: string) {
    const errors: ParseError[] = [];
    const root = parseTree(this.#screen(), errors, { allowTrailingComma: true, allowEmptyContent: true });
    for (const { error, offset, length } of errors) {
      const code = printParseErrorCode(error);
      const advice = SYNTAX_ADVICE[code] ?? `cannot read ${quoted(text.slice(offset, offset + length))}: ` +
          'put keys and text in straight double quotes ("), and write numbers as in 0.25';
      // Past any other fault, what the parser makes of the text is guesswork.
      if (code !== "CommaExpected") this.refuse(offset, `invalid JSON: ${advice}`);
      this.complain(offset, `invalid JSON: ${advice}`);
    }
    if (root?.type !== "object") this.refuse(root?.offset ?? 0, 'a config is an object, such as { "size": 50 }');
    this.root = root;
  }

  static decode(bytes: Uint8Array, name: string): Source {
    const text = new TextDecoder().decode(bytes);
    const undecoded = text.search(/[\uFFFD\0]/);
    if (undecoded < 0) return new Source(text, name);
    throw new InputError(`${name}:${lineAndColumn(text, undecoded)}: this is not UTF-8 text: save the file as UTF-8`);
  }

  /** Finds what the parser would overflow on, labour over or garble: deep nesting, a vast list, a comma in a number. */
  #screen(): string {
    const { text } = this;
    const scanner = createScanner(text, true);
    const open: string[] = [];
    const kept: string[] = [];
    const splitNumber = /(\d+)(,\d+)+/y;
    let keptTo = 0;
    let key = "";
    let items = 0;
    for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
      const offset = splitNumber.lastIndex = scanner.getTokenOffset();
      const first = text[offset];
      if (first === "}" || first === "]") open.pop();
      else if ((first === "{" || first === "[") && open.push(first) > MAX_DEPTH) {
        this.refuse(offset, `nested deeper than the limit of ${MAX_DEPTH} levels`);
      } else if (first === '"' && open.length === 1) [key, items] = [scanner.getTokenValue().trim().toLowerCase(), 0];
      else if (first === "," && key !== "seeds" && ++items > MAX_CONDITIONS + 1) {
        this.refuse(offset, `this list is longer than the limit of ${withCommas(MAX_CONDITIONS)} conditions`);
      }
      const split = open.at(-1) === "{" && splitNumber.exec(text);
      if (!split) continue;
      this.complain(offset, `${commaAdvice(split[0])}, or put several values in [ ]`);
      this.#splitNumbers.add(offset);
      kept.push(text.slice(keptTo, offset), split[1].padEnd(split[0].length));
      scanner.setPosition(keptTo = splitNumber.lastIndex);
    }
    return kept.join("") + text.slice(keptTo);
  }

  complain(offset: number, message: string): undefined {
    this.#problems.push({ offset, message });
  }

  /** Complains, and gives up at once. */
  refuse(offset: number, message: string): never {
    this.complain(offset, message);
    throw this.#refusal();
  }

  throwIfAnyProblem(): void {
    if (this.#problems.length > 0) throw this.#refusal();
  }

  #refusal(): InputError {
    const lines = this.#problems.sort((a, b) => a.offset - b.offset).slice(0, MOST_PROBLEMS_SHOWN)
      .map(({ offset, message }) =>
        this.name ? `${this.name}:${lineAndColumn(this.text, offset)}: ${message}` : message
      );
    const more = this.#problems.length - lines.length;
    return new InputError([...lines, ...(more ? [`and ${withCommas(more)} more problems`] : [])].join("\n"));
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

  /** Reads a number or a string with `parse`. Gives nothing if that fails, and notes why. */
  scalar<T>(node: Node, name: string, parse: (text: string, name: string) => T): T | undefined {
    if (this.#splitNumbers.has(node.offset)) return undefined;
    const written = this.text.slice(node.offset, node.offset + node.length);
    if (node.type !== "string" && node.type !== "number") {
      const got = node.type === "array" ? "a list" : node.type === "object" ? "an object" : written;
      return this.complain(node.offset, `${name} must be a single number or text, got ${got}`);
    }
    try {
      return parse(node.type === "string" ? node.value : written, name);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.complain(node.offset, error.message);
    }
  }

  /** Once no more problems can be shown, looking for more in a huge list only delays the answer. */
  get hasProblemsEnough(): boolean {
    return this.#problems.length > MOST_PROBLEMS_SHOWN;
  }
}

function lineAndColumn(text: string, offset: number): string {
  let line = 1;
  let lineStart = 0;
  for (let at = 0; at < offset; at++) {
    if (text[at] === "\n" || text[at] === "\r" && text[at + 1] !== "\n") [line, lineStart] = [line + 1, at + 1];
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
