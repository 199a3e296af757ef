import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "../../js/index.js";
import { assertReads, assertRefused, codesOf, messageOf } from "./support.js";

/** A file whose column "x" holds these cells. */
const fileOf = (cells, delimiter = "\t") =>
  [["n", "x"], ...cells.map((cell, row) => [row, `"${cell}"`])].map((row) => row.join(delimiter)).join("\n");

async function readCells(cells, options, delimiter) {
  const table = await readTable(fileOf(cells, delimiter), options);
  return { ...table, kind: table.columns[1].kind, values: [...table.columns[1].values] };
}

const NUMBERS = [
  [
    ["+1", "1e16", "-.5", "3504.", "2E-3", "007", "−4", "１２"],
    [1, 1e16, -0.5, 3504, 0.002, 7, -4, 12],
  ],
  [
    ["1,234.5", "12,345", "1,23,456"],
    [1234.5, 12345, 123456],
  ],
  [
    ["1.234,5", "12.345", "1,5E+3"],
    [1234.5, 12345, 1500],
  ],
  [
    ["1 234,5", "2\u202f000"],
    [1234.5, 2000],
  ],
  [
    ["1'234.5", "7"],
    [1234.5, 7],
  ],
  [
    ["0,125", "1,250"],
    [0.125, 1.25],
  ],
  [
    ["$1,200.50", "-$3", "($4.00)", "5"],
    [1200.5, -3, -4, 5],
  ],
  [
    ["$  1,200.50", "$(3.00)", "$ (4,000.25)"],
    [1200.5, -3, -4000.25],
  ],
  [
    ["1,5 €", "2 €"],
    [1.5, 2],
  ],
  [
    ["7%", "14.3 %", "0"],
    [0.07, 0.143, 0],
  ],
  [
    ["(1.5)", "3"],
    [-1.5, 3],
  ],
];

for (const [cells, numbers] of NUMBERS) {
  test(`reads the numbers ${cells.join(" ")}`, async () =>
    assert.deepEqual((await readCells(cells)).values, numbers));
}

test("a sign or a format that changes a number is reported", async () => {
  for (const cells of [
    ["7%", "8%"],
    ["$7", "$8"],
    ["(7)", "8"],
  ]) {
    assert.match(messageOf(await readCells(cells), "number-format"), /Column "x"/);
  }
});

test("a cell that is not a number is missing, and is reported with its row and column", async () => {
  const slips = [
    "12abc",
    "2-",
    "12 kg",
    "0x10",
    "1.2.3",
    "1,5",
    "<5",
    "5%",
    "$5",
    "Inf",
    "1e999",
    "#DIV/0!",
    "1_000",
    "1 2",
  ];
  for (const slip of slips) {
    const column = await readCells(["1.5", slip, "2.5"]);
    assert.deepEqual(column.values, [1.5, NaN, 2.5], slip);
    assert.ok(
      messageOf(column, "not-a-number").includes(
        `"x": not a number, so counted as missing: "${slip}" in row 3`,
      ),
    );
  }
});

test("a word that stands for many missing measurements does not make the column text", async () => {
  const column = await readCells(Array.from({ length: 40 }, (_, i) => (i % 2 ? "trace" : i)));
  assert.equal(column.kind, "number");
  assert.match(messageOf(column, "not-a-number"), /and 15 more/);
});

test("a column with many numerals becomes labels only with a warning", async () => {
  const tickets = Array.from({ length: 40 }, (_, i) => (i % 4 ? 1000 + i : `PC ${i}`));
  const scale = Array.from({ length: 40 }, (_, i) => (i % 10 ? i % 3 : "3+"));
  for (const [cells, kind] of [
    [tickets, "text"],
    [scale, "category"],
    [["2 kg", "3 kg"], "category"],
    [["'15", "'2.5"], "category"],
    [["~1.5", "2.5*", "1.5D+02"], "category"],
  ]) {
    const column = await readCells(cells);
    assert.equal(column.kind, kind);
    assert.match(messageOf(column, "mixed-column"), /Column "x" was read as labels/);
  }
  assert.deepEqual((await readCells(tickets, { numberColumns: ["X"] })).values.slice(0, 2), [NaN, 1001]);
  assert.deepEqual((await readCells(["01", "02"], { stringColumns: [1] })).values, ["01", "02"]);
  await assertRefused(fileOf([1]), "unknown-column", /stringColumns.*Did you mean "x"/, {
    stringColumns: ["xx"],
  });
});

test("a whole number that loses digits is reported", async () => {
  assert.match(messageOf(await readCells(["1", "9007199254740993"]), "number-format"), /row 3.*rounded/);
  assert.equal(messageOf(await readCells(["1", "9007199254740994", "1e30"]), "number-format"), "");
});

test("the usual spellings of a missing value", async () => {
  const marks = ["", "?", "NA", "n/a", "NaN", "null", "#N/A", "-", ".", "<NA>"];
  assert.deepEqual((await readCells([1, ...marks, "None"])).values, [1, ...marks.map(() => NaN), NaN]);
  const labels = await readCells(["a", ...marks, "None", "unknown"]);
  assert.deepEqual(labels.values, ["a", ...marks.map(() => null), "None", "unknown"]);
  assert.match(messageOf(labels, "missing-values"), /"\?" \(1 cell\)/);
  assert.deepEqual((await readCells(["+", "-", "?"])).values, ["+", "-", null]);
});

test("the missing option replaces those spellings", async () => {
  assert.deepEqual((await readCells(["NA", "EU", "x", ""], { missing: ["x"] })).values, [
    "NA",
    "EU",
    null,
    null,
  ]);
  assert.deepEqual((await readCells(["-999", "-999.0", "1"], { missing: [-999] })).values, [NaN, NaN, 1]);
});

test("1,234 is settled by the other columns or the separator, or else refused", async () => {
  const german = await assertReads("a;b\n1,5;1.234\n", [
    ["a", "b"],
    [1.5, 1234],
  ]);
  assert.match(messageOf(german, "guessed-decimal"), /"1.234" was read as 1234, not 1.234/);
  await assertReads("a;b\n1.5;1.234\n", [
    ["a", "b"],
    [1.5, 1.234],
  ]);
  assert.deepEqual(codesOf(await readCells(["1.234"], {}, ",")), []);
  for (const [delimiter, value] of [
    [",", 1234],
    [";", 1.234],
  ]) {
    const column = await readCells(["1,234"], {}, delimiter);
    assert.deepEqual(column.values, [value]);
    assert.ok(codesOf(column).includes("guessed-decimal"));
  }
  await assertRefused(fileOf(["1,234"]), "ambiguous-decimal", /"x", row 2.*1234 or 1.234.*Set decimal/);
  await assertRefused(fileOf(["1.234"], ";"), "ambiguous-decimal", /Set decimal/);
  assert.deepEqual((await readCells(["1,234"], { decimal: "," })).values, [1.234]);
  assert.deepEqual((await readCells(["1,234"], { decimal: "." })).values, [1234]);
});

test("spellings of one label merge into the commonest, with a warning", async () => {
  const cells = ["yes", "Yes", "Yes", "Yes.", "no", "cafe\u0301", "café"];
  const merged = await readCells(cells);
  assert.deepEqual(merged.values, ["Yes", "Yes", "Yes", "Yes", "no", "café", "café"]);
  assert.match(messageOf(merged, "merged-labels"), /"yes" into "Yes"/);
  assert.deepEqual((await readCells(["a", "A"], { mergeCase: false })).values, ["a", "A"]);
});
