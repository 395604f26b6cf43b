// Prints boards as programs and people do. It shares nothing with the reader. A board is rows of 0 and 1.

export interface Style {
  name: string;
  /** Whether the manual promises to read it. */
  isPromised: boolean;
  print(board: number[][]): string;
}

const MANUAL_LIVE = [..."Oo*#Xx1@█"];
const MANUAL_DEAD = [...".-_0"];
const PROMISED_SYMBOLS = [
  ...MANUAL_LIVE.flatMap((live) => MANUAL_DEAD.map((dead) => [live, dead])),
  ["0", "."],
];
const WORDS = [["true", "false"], ["True", "False"], ["TRUE", "FALSE"]];
const OTHER_SYMBOLS = [
  ["A", "."],
  ["*", "o"],
  ["X", "O"],
  ["O", "#"],
  ["o", "b"],
  ["1", "-1"],
  ["1", "2"],
  ["2", "0"],
  ["#", "·"],
  ["■", "□"],
  ["+", "-"],
  ["$", "."],

  ["0", "_"],
  ["0", "-"],
  [".", "_"],
  ["T", "F"],
  ["L", "D"],
  ["1.", "0."],
  ["1.0", "0.0"],
  ["1.00e+00", "0.00e+00"],
  ["alive", "dead"],
  ["[X]", "[ ]"],
  ["#", "b"],
  ["#", "o"],
];

const lines = (rows) => rows.join("\n") + "\n";

/** Each lays out rows of cells, which are text already. */
const PROMISED_LAYOUTS = {
  "commas": (rows) => lines(rows.map((row) => row.join(","))),
  "commas and spaces": (rows) => lines(rows.map((row) => row.join(", "))),
  "semicolons": (rows) => lines(rows.map((row) => row.join(";"))),
  "tabs": (rows) => lines(rows.map((row) => row.join("\t"))),
  "spaces": (rows) => lines(rows.map((row) => row.join(" "))),
  "spaces, indented": (rows) => lines(rows.map((row) => `   ${row.join(" ")} `)),
  "a list on each line": (rows) => lines(rows.map((row) => `[${row.join(", ")}]`)),
  "lists on one line": (rows) => `[${rows.map((row) => `[${row.join(",")}]`).join(",")}]`,
  "lists in braces": (rows) => `{\n${rows.map((row) => `  {${row.join(", ")}},\n`).join("")}};\n`,
  "NumPy": (rows) => `[${rows.map((row) => `[${row.join(" ")}]`).join("\n ")}]\n`,
  "a cell on each line": (rows) => `[\n${rows.map((row) => `  [\n    ${row.join(",\n    ")}\n  ]`).join(",\n")}\n]`,
};
const SIDE_BY_SIDE = {
  "side by side": (rows) => lines(rows.map((row) => row.join(""))),
  "side by side in brackets": (rows) => lines(rows.map((row) => `[${row.join("")}]`)),
};
const OTHER_LAYOUTS = {
  "MATLAB": (rows) => `[${rows.map((row) => row.join(" ")).join("; ")}]`,
  "MATLAB with commas": (rows) => `[${rows.map((row) => row.join(",")).join(";")}]`,
  "MATLAB on several lines": (rows) => `[${rows.map((row) => row.join(" ")).join("\n ")}]`,
  "bars": (rows) => lines(rows.map((row) => `|${row.join("|")}|`)),
  "a comma after each": (rows) => lines(rows.map((row) => `${row.join(",")},`)),
  "a cell in each bracket": (rows) => lines(rows.map((row) => row.map((cell) => `[${cell}]`).join(""))),
  "a text for each row": (rows) => JSON.stringify(rows.map((row) => row.join(""))),
  "an assignment": (rows) => `board = [${rows.map((row) => `[${row.join(", ")}]`).join(", ")}]`,
  "numbered rows": (rows) => lines(rows.map((row, at) => `${at + 1}: ${row.join("")}`)),
  "rows numbered from 0": (rows) => lines(rows.map((row, at) => `${at} ${row.join(" ")}`)),
  "pandas": (rows) => lines([["", ...rows[0].keys()], ...rows.map((row, at) => [at, ...row])].map(String)),
  "a title": (rows) => lines(["Generation 0", ...rows.map((row) => row.join(""))]),
};

function framed(symbol) {
  return (rows) => {
    const edge = symbol.repeat(rows[0].join("").length + 2);
    return lines([edge, ...rows.map((row) => symbol + row.join("") + symbol), edge]);
  };
}

const SIZES = {
  "rows and columns": (width, height) => `${height} ${width}\n`,
  "width x height": (width, height) => `${width} x ${height}\n`,
  "two lines": (width, height) => `${width}\n${height}\n`,
};

function* gridStyles() {
  const styleOf = ([live, dead], name, layout, isPromised): Style => ({
    name: `${live} and ${dead}, ${name}`,
    isPromised,
    print: (board) => layout(board.map((row) => row.map((alive) => alive ? live : dead))),
  });
  for (const symbols of [...PROMISED_SYMBOLS, ...WORDS, ...OTHER_SYMBOLS]) {
    const isKnown = !OTHER_SYMBOLS.includes(symbols);
    const inQuotes = (quote) => symbols.map((symbol) => quote + symbol + quote);
    for (const [name, layout] of Object.entries(PROMISED_LAYOUTS)) {
      yield styleOf(symbols, name, layout, isKnown);
      yield styleOf(inQuotes("'"), name, layout, false);
    }
    yield styleOf(inQuotes('"'), "commas", PROMISED_LAYOUTS.commas, false);
    for (const [name, layout] of Object.entries(OTHER_LAYOUTS)) yield styleOf(symbols, name, layout, false);
    // Side by side, -1 or 1. would be the same text as two cells.
    if (symbols.some((symbol) => /^(-1|\d\.)$/.test(symbol))) continue;
    for (const [name, layout] of Object.entries(SIDE_BY_SIDE)) {
      yield styleOf(symbols, name, layout, PROMISED_SYMBOLS.includes(symbols));
    }
    // A frame of one of the cells' own symbols is the same text as a larger board.
    for (const frame of [..."#*+|-"].filter((frame) => !symbols.includes(frame))) {
      yield styleOf(symbols, `in a frame of ${frame}`, framed(frame), false);
    }
  }
  for (const live of MANUAL_LIVE) {
    yield styleOf([live, " "], "side by side", SIDE_BY_SIDE["side by side"], true);
    yield styleOf([live, ""], "commas", PROMISED_LAYOUTS.commas, true);
    yield styleOf([live, ""], "tabs", PROMISED_LAYOUTS.tabs, true);
    yield styleOf([`'${live}'`, "' '"], "NumPy", PROMISED_LAYOUTS.NumPy, false);
  }
  for (const live of "0.A") yield styleOf([live, " "], "side by side", SIDE_BY_SIDE["side by side"], false);
}

const PAIRS = {
  "spaces": (cells) => lines(cells.map(([x, y]) => `${x} ${y}`)),
  "commas": (cells) => lines(cells.map(([x, y]) => `${x},${y}`)),
  "round brackets": (cells) => lines(cells.map(([x, y]) => `(${x}, ${y})`)),
  "a set": (cells) => `{${cells.map(([x, y]) => `(${x}, ${y})`).join(", ")}}`,
  "JSON": (cells) => JSON.stringify(cells),
  "Life 1.06": (cells) => "#Life 1.06\n" + lines(cells.map(([x, y]) => `${x} ${y}`)),
};

function cellsOf(board, origin = 0) {
  return board.flatMap((row, y) => row.flatMap((alive, x) => alive ? [[origin + x, origin + y]] : []));
}

function* coordinateStyles() {
  for (const [name, print] of Object.entries(PAIRS)) {
    for (const origin of [0, 1, -2, 9]) {
      const cells = (board) => cellsOf(board, origin);
      yield { name: `pairs from ${origin}, ${name}`, isPromised: true, print: (board) => print(cells(board)) };
      yield { name: `pairs backwards, ${name}`, isPromised: true, print: (board) => print(cells(board).reverse()) };
    }
    const countFirst = (board) => `${cellsOf(board).length}\n${print(cellsOf(board))}`;
    yield { name: `pairs below their count, ${name}`, isPromised: false, print: countFirst };
  }
}

function* withSizes(styles: Style[]) {
  for (const style of styles) {
    const isPairs = style.name.startsWith("pairs");
    for (const [name, size] of Object.entries(SIZES)) {
      // A bare pair that is no larger than the others is the same text as one more cell, so it gives the width first.
      const sizeOf = isPairs && name === "rows and columns" ? (width, height) => size(height, width) : size;
      yield {
        name: `${style.name}, below ${name}`,
        isPromised: style.isPromised && !(isPairs && (name === "rows and columns" || style.name.endsWith("1.06"))),
        print: (board) => sizeOf(board[0].length, board.length) + style.print(board),
      };
    }
  }
}

const plain = [...gridStyles(), ...coordinateStyles()];
const mayHaveSize = plain.filter(({ name }) =>
  /^(O and \.|1 and 0|X and {2}|# and -|true and false|1 and -1|pairs from 0),/.test(name)
);

export const STYLES: Style[] = [...plain, ...withSizes(mayHaveSize)];

export const LINE_ENDS = ["\r\n", "\r", "\r\r\n"];

export const COMMENTS = [
  { above: "!Name: Glider\n!\n", isPromised: true },
  { above: "# A glider\n", below: "# The end\n", isPromised: true },
  { above: "# A glider\n#\n", isPromised: false },
  { above: "#\n# A glider\n", isPromised: false },
  { above: "# A glider\n##\n\n", isPromised: false },
  { below: "#\n# The end\n", isPromised: false },
];
