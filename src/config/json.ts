// From JSON with comments to an input.
import { dirname } from "node:path";
import { printParseErrorCode, visit } from "jsonc-parser";
import { LINE_END } from "../life/formats/lines.ts";
import { InputError, offering } from "../messages/problems.ts";
import { quoted } from "../messages/wording.ts";
import type { Input, Origin, Problems } from "./input.ts";

const MAX_DEPTH = 32;

/** How such a file starts: with a document's dashes, a table's name or a bare key, perhaps after comments. */
const YAML_OR_TOML = /^\s*(#.*\r?\n\s*){0,100}(---|\[[a-z_]\w*\]|[\w-]+ *[:=])/i;

const SYNTAX_ADVICE: Record<string, string> = {
  CommaExpected: "a comma is missing before this",
  ColonExpected: "a colon is missing after the key",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  PropertyNameExpected: 'expected a key in double quotes, such as "size"',
  ValueExpected: "a value is missing here",
  EndOfFileExpected: "there is more after the end: remove it",
  UnexpectedEndOfString: 'a closing " is missing',
  UnexpectedEndOfComment: "a closing */ is missing",
  InvalidCharacter: "text cannot hold a tab or a line break: write \\t or \\n",
  InvalidEscapeCharacter: "a backslash in text must be doubled; in a path, write /",
};

export function inputOfFile(path: string, text: string, problems: Problems): Input {
  const locate = (offset: number): string => {
    const lines = text.slice(0, offset).split(LINE_END);
    return `${path}:${lines.length}:${lines.at(-1)!.length + 1}: `;
  };
  if (YAML_OR_TOML.test(text)) {
    const refusal = `${path} looks like YAML or TOML, but a config is JSON. This writes one to start from:`;
    throw offering(new InputError(refusal), ["init"]);
  }
  return parseJson(text, { folder: dirname(path), locate }, problems);
}

export function parseJson(text: string, origin: Origin, problems: Problems): Input {
  const open: Input[] = [{ origin, offset: 0, items: [] }];
  let key: Input;
  /** The end of the latest number with commas in it. The parser's complaints about those commas are passed over. */
  let readTo: number | undefined;
  const giveUp = (offset: number, message: string): void => {
    problems.add({ origin, offset }, message);
    problems.throwIfAny();
  };
  const add = (input: Input): unknown => open.at(-1)!.items?.push(input) ?? open.at(-1)!.fields!.push([key, input]);
  const begin = (input: Input): void => {
    add(input);
    if (open.push(input) > MAX_DEPTH + 1) giveUp(input.offset, `nested deeper than the limit of ${MAX_DEPTH} levels`);
  };
  visit(text, {
    onObjectBegin: (offset) => begin({ origin, offset, fields: [] }),
    onArrayBegin: (offset) => begin({ origin, offset, items: [] }),
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onObjectProperty: (name, offset) => key = { origin, offset, text: name },
    onLiteralValue(value, offset, length) {
      if (typeof value !== "number") {
        return add({ origin, offset, text: value?.toString(), isBoolean: typeof value === "boolean" });
      }
      // After a key, 0,25 is one number with a comma in it. Its type then says what to write.
      const withCommas = open.at(-1)!.fields && /^\d+(,\d+)+\s*/.exec(text.slice(offset, offset + 1000))?.[0];
      if (withCommas) readTo = offset + withCommas.length;
      add({ origin, offset, text: withCommas?.trim() ?? text.slice(offset, offset + length) });
    },
    onError(error, offset, length) {
      if (readTo !== undefined && offset <= readTo) return;
      const code = printParseErrorCode(error);
      const advice = SYNTAX_ADVICE[code] ?? `cannot read ${quoted(text.slice(offset, offset + length))}: ` +
          'put keys and text in straight double quotes ("), and write numbers as in 0.25';
      if (code === "CommaExpected") problems.add({ origin, offset }, `invalid JSON: ${advice}`);
      // Past any other fault, what the parser makes of the text is guesswork.
      else giveUp(offset, `invalid JSON: ${advice}`);
    },
  }, { allowTrailingComma: true, allowEmptyContent: true });
  return open[0].items![0] ?? { origin, offset: 0 };
}
