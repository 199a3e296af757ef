import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { readTable } from "../../js/index.js";
import { assertReads, assertRefused, codesOf, fixture, messageOf, sheetXml, workbook } from "./support.js";

test("LIBSVM: an absent index is 0", async () => {
  const expected = [
    ["label", "feature1", "feature2", "feature3"],
    [1, 0.5, 0, -1],
    [-1, 0, 0, 0],
    [1, 0, 0, 1.234],
  ];
  await assertReads("# plants\n+1 1:0.5 3:-1 \r\n-1\n\n+1\t3:1.234 # last\n", expected);
});

test("LIBSVM: indices from 0, query ids, and lists of labels", async () => {
  await assertReads("2.5 qid:7 0:1 1:2\n1 qid:7 1:3\n", [
    ["label", "qid", "feature0", "feature1"],
    [2.5, 7, 1, 2],
    [1, 7, 0, 3],
  ]);
  await assertReads("1,2 1:1\n3 1:2\n", [
    ["label", "feature1"],
    ["1,2", 1],
    ["3", 2],
  ]);
});

test("LIBSVM: faults are named by row", async () => {
  const table = await assertReads("1 1:2\n0 1:2x\n", [
    ["label", "feature1"],
    [1, 2],
    [0, null],
  ]);
  assert.match(messageOf(table, "not-a-number"), /"2x" in row 2/);
  await assertRefused("1 1:2\n1 1:2\n0 1:2 7\n", "unreadable-file", /Row 3 .*"7"/);
  await assertRefused("1 1:2 1:3\n", "unreadable-file", /index 1 twice/);
});

test("times of day are not LIBSVM", () =>
  assertReads("1 12:30\n2 14:45\n", [
    ["column1", "column2"],
    [1, "12:30"],
    [2, "14:45"],
  ]));

test("ARFF: quotes, escapes, comments and every type", () =>
  assertReads(fixture("plants.arff"), [
    ["leaf length", "soil", "note", "sown", "class"],
    [1.5, "clay", "it's 50%, or so", "2024-03-01", "1"],
    [null, "sandy loam", "NA", null, "0"],
    [2.5, "peat", "none", "2024-03-03", "1"],
  ]));

const ARFF = "@relation r\n@attribute x numeric\n@attribute c {no,yes,a,A}\n@data\n";

test("ARFF: a sparse row leaves out zeros and first labels", async () => {
  const expected = [
    ["x", "c"],
    [2, "no"],
    [0, "yes"],
    [0, "no"],
    [null, "A"],
  ];
  const table = await assertReads(`${ARFF}{0 2}\n{1 'yes'}, {5}\n{}\n{0 ?, 1 A}\n`, expected);
  assert.match(messageOf(table, "row-weights"), /row 6/);
});

test("ARFF: a column of labels that are all missing is read as it is from a CSV file", async () => {
  const [arff, csv] = [await readTable(`${ARFF}1,?\n2,?\n`), await readTable("x,c\n1,?\n2,?\n")];
  assert.deepEqual(arff.columns, csv.columns);
  assert.deepEqual((await readTable(`${ARFF}1,\n2,\n`)).columns, csv.columns);
});

test("ARFF: declared labels stay apart, and others are reported", async () => {
  const table = await assertReads(`${ARFF}1,a\n2,A\n3,YES\n4,maybe,{2}\n`, [
    ["x", "c"],
    [1, "a"],
    [2, "A"],
    [3, "yes"],
    [4, "maybe"],
  ]);
  assert.match(messageOf(table, "undeclared-label"), /"YES" \(read as "yes"\) and "maybe" \(kept\)/);
});

test("ARFF: faults are named by row", async () => {
  await assertRefused(`${ARFF}1,no\n2\n`, "ragged-rows", /Row 6 has 1 value/);
  await assertReads(
    `${ARFF}1,no\n2\n`,
    [
      ["x", "c"],
      [1, "no"],
    ],
    { dropRagged: true },
  );
  await assertRefused(`${ARFF}{2 1}\n`, "unreadable-file", /Row 5.*from 0 to 1/);
  await assertRefused(`${ARFF}{0 1\n`, "unreadable-file", /Row 5.*brace/);
  await assertRefused(`${ARFF}1,'no\n`, "unreadable-file", /Row 5.*quote/);
  await assertRefused(ARFF.replace("numeric", "relational"), "unreadable-file", /Row 2.*"relational"/);
  await assertRefused(ARFF, "empty-table", /no rows/);
  await assertRefused("x,y\n1,2\n", "unreadable-file", /@attribute/, { format: "arff" });
});

test("a workbook: a cover sheet, a title, dates, errors and numbers stored as text", async () => {
  const table = await assertReads(fixture("plants.xlsx"), [
    ["sown", "height", "share", "grew"],
    ["2024-03-01", 12.5, 0.25, "TRUE"],
    ["2024-03-02", null, 0.5, "FALSE"],
    ["2024-03-03", 9.75, null, "TRUE"],
    ["2024-03-04", 1.125, 1, "TRUE"],
  ]);
  assert.deepEqual(codesOf(table), ["guessed-sheet", "title-rows", "empty-columns", "not-a-number"]);
  assert.match(messageOf(table, "not-a-number"), /"height".*"#DIV\/0!" in row 5/);
});

test("a workbook's first table is read, unless the sheet option names another", async () => {
  const rows = (count) => [["x", "y"], ...Array.from({ length: count }, (_, i) => [i, i / 8])];
  const bytes = workbook({ Small: sheetXml(rows(12)), Large: sheetXml(rows(200)) });
  await assertReads(bytes, rows(12));
  for (const sheet of ["large", 2]) await assertReads(bytes, rows(200), { sheet });
  await assertReads(bytes, rows(12), { decimal: "," });
  await assertRefused(bytes, "unknown-sheet", /Did you mean "Large"/, { sheet: "Larg" });
});

test("a broken workbook, and an archive that is none", async () => {
  await assertRefused(fixture("plants.xlsx").subarray(0, 900), "unreadable-file", /damaged/);
  await assertRefused(zipSync({ "train.csv": strToU8("x,y") }), "unreadable-file", /"train.csv".*Unpack/);
  await assertRefused(fixture("plants.xlsx").toString(), "invalid-input", /bytes/);
  await assertRefused(workbook({ Empty: "" }), "empty-table", /no rows/);
});

test("a file that is not text is not blamed on its encoding", async () => {
  const refused = (start, code, pattern) =>
    assertRefused(Buffer.from(start.padEnd(400, "\x01\x02\xf0\x90\x10"), "latin1"), code, pattern);
  for (const start of ["\x89PNG\r\n", "\xff\xd8\xff\xe0", "GIF89a"])
    await refused(start, "unreadable-file", /an image/);
  await refused("MATLAB 5.0 MAT-file, Platform", "unreadable-file", /MATLAB.*writetable/);
  await refused("\x93NUMPY", "unreadable-file", /own format/);
  await refused("\x80\x04\x95", "unreadable-file", /neither text nor a workbook/);
  await assertRefused(Buffer.from("\ufeffвес,рост\n1,2\n", "utf16le"), "undecodable-text", /utf-16le/);
});
