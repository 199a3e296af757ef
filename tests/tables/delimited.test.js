import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "../../js/index.js";
import { assertReads, assertRefused, codesOf, messageOf, unnamed } from "./support.js";

const PLANTS = [
  ["height", "leaves", "soil"],
  [1.5, 4, "clay"],
  [2.25, 6, "sand"],
  [-3, 5, "clay"],
];
const CLEAN = "height,leaves,soil\n1.5,4,clay\n2.25,6,sand\n-3,5,clay\n";
const [HEADER, ...LINES] = CLEAN.trim().split("\n");
const BODY = `${LINES.join("\n")}\n`;

test("a clean file gives typed columns and no warnings", async () => {
  assert.deepEqual(await readTable(CLEAN), {
    rowCount: 3,
    columns: [
      { name: "height", kind: "number", values: Float64Array.of(1.5, 2.25, -3) },
      { name: "leaves", kind: "number", values: Float64Array.of(4, 6, 5) },
      { name: "soil", kind: "category", values: ["clay", "sand", "clay"] },
    ],
    warnings: [],
  });
});

// Each is the clean file as someone saved it, with the warnings that it must raise.
const SAME_TABLE = {
  "a byte-order mark": [`\ufeff${CLEAN}`],
  "Windows line ends": [CLEAN.replaceAll("\n", "\r\n")],
  "old Mac line ends": [CLEAN.replaceAll("\n", "\r")],
  "mixed line ends": [CLEAN.replace("\n", "\r\n").replace("sand\n", "sand\r")],
  "no final line end": [CLEAN.trim()],
  "a DOS end-of-file mark": [`${CLEAN}\x1a`],
  "stray spaces": [CLEAN.replaceAll(",", " ,\u00a0")],
  "every cell in quotes": [CLEAN.replace(/[^,\n]+/g, '"$&"')],
  "quotes after spaces": [CLEAN.replace(/[^,\n]+/g, ' "$&"')],
  "whole rows in quotes": [CLEAN.replace(/.+/g, '"$&"'), "quoted-rows"],
  "the rows that had quotes wrapped in more": [
    `${HEADER}\n${BODY.replace(/[a-z]+/g, '""$&""').replace(/.+/g, '"$&";')}`,
    "quoted-rows",
  ],
  "a title with as many commas as a row": [`Beans, spring term, group B\n${CLEAN}`, "title-rows"],
  "invisible characters": [CLEAN.replace("2.25", "\u200e2.25\u200b").replace("clay", "clay\u200b")],
  "single quotes": [CLEAN.replace(/[a-z]+/g, "'$&'")],
  "Excel's separator hint": [`sep=;\n${CLEAN.replaceAll(",", ";")}`],
  "rows of bare commas below": [`${CLEAN},,\n,,\n`],
  "a trailing comma on the rows": [`${HEADER}\n${BODY.replaceAll("\n", ",\n")}`],
  "a trailing comma on the header": [`${HEADER},\n${BODY}`, "empty-columns"],
  "an empty first column": [CLEAN.replace(/^(?=.)/gm, ","), "empty-columns"],
  "an empty named column": [CLEAN.replace(/,(?=[a-z]+$)/gm, ",,").replace(",,", ",notes,"), "empty-columns"],
  semicolons: [CLEAN.replaceAll(",", ";"), "guessed-delimiter"],
  "pasted cells": [CLEAN.replaceAll(",", "\t"), "guessed-delimiter"],
  "pasted cells with decimal commas": [
    CLEAN.replaceAll(",", "\t").replaceAll(".", ","),
    "guessed-delimiter",
    "decimal-comma",
  ],
  "spaces with decimal commas": [
    CLEAN.replaceAll(",", " ").replaceAll(".", ","),
    "guessed-delimiter",
    "decimal-comma",
  ],
  "quoted decimal commas": [CLEAN.replace(/(\d)\.(\d+)/g, '"$1,$2"'), "decimal-comma"],
  "aligned columns": [
    "  height leaves  soil\n  1.50    4\tclay \n  2.25    6\tsand\n -3.      5\tclay\n",
    "guessed-delimiter",
  ],
  "doubled tabs in one row": [CLEAN.replaceAll(",", "\t").replace("\t6", "\t\t6"), "guessed-delimiter"],
  "NumPy's commented header": [`# ${CLEAN.replaceAll(",", " ")}`, "guessed-delimiter"],
  "a commented header under comments": [`# made by a script, today\n# ${CLEAN}`, "title-rows"],
  "a Markdown table": [
    `${HEADER}\n---,:---:,---\n${BODY}`.replace(/.+/g, ",$&,").replaceAll(",", " | "),
    "guessed-delimiter",
    "not-data",
    "empty-columns",
  ],
  "a code fence": [`\`\`\`csv\n${CLEAN}\`\`\`\n`, "title-rows", "footer-rows"],
  "a title": [`Greenhouse trial\n${CLEAN}`, "title-rows"],
  "a title with a comma": [`Greenhouse trial, spring\n\n${CLEAN}`, "title-rows"],
  "a wordy title above spaces": [
    `The greenhouse trial of last spring\n${CLEAN.replaceAll(",", " ")}`,
    "guessed-delimiter",
    "title-rows",
  ],
  "export details": [`Exported,2024-05-01,\nRows,3,\n,,\n${CLEAN}`, "title-rows"],
  "group names above the header": [`Size,,Site\n${CLEAN}`, "title-rows"],
  "a row of units": [`${HEADER}\ncm,(count),\n${BODY}`, "not-data"],
  "a row of dashes for units": [`${HEADER}\n-,-,\n${BODY}`, "not-data"],
  "an empty row": [CLEAN.replace("sand\n", "sand\n \n"), "empty-rows"],
  "a comment among the rows": [CLEAN.replace("sand\n", "sand\n# second bed\n"), "not-data"],
  "a repeated header": [CLEAN.replace("sand\n", `sand\n\ufeff${HEADER.toUpperCase()}\n`), "repeated-header"],
  "a total": [`${CLEAN}Total,15,\n`, "footer-rows"],
  "notes below": [`${CLEAN}\nSource: our own measurements,,\nAll rights reserved,,\n`, "footer-rows"],
};

for (const [trait, [text, ...codes]] of Object.entries(SAME_TABLE)) {
  test(`the same table with ${trait}`, async () => {
    const table = await assertReads(new TextEncoder().encode(text), PLANTS);
    assert.deepEqual(codesOf(table), codes);
  });
}

test("reads no header, and a label in the first row", () => assertReads(BODY, unnamed(PLANTS.slice(1))));

test("a header with numbers among its names is reported as a guess", async () => {
  assert.deepEqual(codesOf(await readTable("2,4,oak,elm,ash\n1.5,2,3,4,0\n2.5,1,3,2,1\n")), [
    "guessed-header",
  ]);
});

test("options override the guesses about the layout", async () => {
  await assertReads(
    "1,2\n3,4\n",
    [
      ["1", "2"],
      [3, 4],
    ],
    { header: true },
  );
  await assertReads(
    "a,b\nc,d\n",
    unnamed([
      ["a", "b"],
      ["c", "d"],
    ]),
    { header: false },
  );
  await assertReads(
    "a:b\n1:2\n",
    [
      ["a", "b"],
      [1, 2],
    ],
    { delimiter: ":" },
  );
  await assertReads(`"open\n3,2,clay\n${CLEAN}9,9,sand\n\n`, PLANTS, { skipRows: 2, skipFooter: 1 });
  await assertReads(
    "n,x\na,1\nTotal,1\n",
    [
      ["n", "x"],
      ["a", 1],
      ["Total", 1],
    ],
    { skipFooter: 0 },
  );
  await assertRefused(CLEAN, "unknown-option", /Did you mean "delimiter"/, { delimeter: "," });
  await assertRefused(CLEAN, "invalid-option", /delimiter is "tab"/, { delimiter: "tab" });
});

test("what is ambiguous is refused, with the option that settles it", async () => {
  await assertRefused("x\n1,5\n2,5\n", "ambiguous-delimiter", /Set decimal to ","/);
  await assertReads("x\n1,5\n2,5\n", [["x"], [1.5], [2.5]], { decimal: "," });
  await assertRefused("dose,7\n1,2\n3,4\n", "ambiguous-header", /Set header/);
  await assertRefused("x,y\n1,5,2,5\n3,5,4,5\n", "ragged-rows", /Row 2 has 4 cells.*2 columns/);
  await assertRefused("x,y\n1.5,2,3\n2.5,4,5\n", "ragged-rows", /Row 2 has 3 cells/);
  await assertRefused("x,y\n1,2\ny,x\n3,4\n", "unreadable-file", /Row 3 repeats the header in another order/);
  await assertRefused('x,t\n1,"a,b"\n2,"c\n3,d\n', "unreadable-file", /quotes in row 3/);
});

test("a row with too many or too few cells is never shifted in silence", async () => {
  const long = CLEAN.replace("sand\n", "sand\n1,5,4,clay\n");
  await assertRefused(long, "ragged-rows", /Row 4 has 4 cells.*dropRagged/);
  assert.match(messageOf(await assertReads(long, PLANTS, { dropRagged: true }), "ragged-rows"), /row 4/);
  const short = await assertReads(`${CLEAN}7,8\n`, [...PLANTS, [7, 8, null]]);
  assert.match(messageOf(short, "short-rows"), /row 5/);
  await assertRefused("a b c\n1 2 3\n4   6\n7 8 9\n", "ragged-rows", /Row 3 has 2 cells.*write NA/);
});

test("bytes are decoded as the encoding option says, and in no other way", async () => {
  const expected = [
    ["Höhe", "y"],
    [1, 2],
  ];
  const latin = Buffer.from("Höhe,y\n1,2\n", "latin1");
  await assertRefused(latin, "undecodable-text", /encoding option/);
  await assertReads(latin, expected, { encoding: "windows-1252" });
  const wide = Buffer.from("\ufeffHöhe\ty\r\n1\t2\r\n", "utf16le");
  await assertRefused(wide, "undecodable-text", /utf-16le/);
  await assertRefused(Buffer.from(CLEAN, "utf16le"), "undecodable-text", /utf-16le/);
  await assertReads(wide, expected, { encoding: "utf-16le" });
  await assertRefused(latin, "invalid-option", /encoding is "klingon"/, { encoding: "klingon" });
});

test("takes text, bytes, a view into a larger buffer, or a Blob", async () => {
  const bytes = new TextEncoder().encode(CLEAN);
  const view = new TextEncoder().encode(`junk${CLEAN}junk`).subarray(4, -4);
  for (const source of [CLEAN, bytes.buffer, view, new Blob([bytes])]) await assertReads(source, PLANTS);
  await assertRefused(undefined, "invalid-input", /bytes/);
});

test("a file that is not a table is named for what it is", async () => {
  await assertRefused(" \n", "empty-table", /empty/);
  await assertRefused(",,\n,,\n", "empty-table", /no rows/);
  await assertRefused("x,y\n", "empty-table", /column names/);
  await assertRefused("data/plants.csv", "invalid-input", /not its path/);
  await assertRefused("\n<!DOCTYPE html>\n<html>", "unreadable-file", /web page/);
  await assertRefused('[\n {"x": 1}\n]', "unreadable-file", /JSON/);
  await assertRefused(Buffer.from("d0cf11e0a1b11ae1", "hex"), "unreadable-file", /\.xls /);
  await assertRefused(Buffer.from("1f8b0800", "hex"), "unreadable-file", /Unpack/);
});

test("the words of a title and a note do not make spaces the separator of a table with tabs", async () => {
  const rows = [
    ["length", "colour"],
    [1.5, "dark blue"],
    [2.5, "light red"],
    [3.5, "dark red"],
    [4.5, "pale green"],
  ];
  const table = rows.map((row) => row.join("\t")).join("\n");
  await assertReads(`Results of trial\n${table}\n\nSource: the lab`, rows);
});

test("names parted by spaces stand over rows parted by tabs", () =>
  assertReads(`${HEADER.replaceAll(",", " ")}\n${BODY.replaceAll(",", "\t")}`, PLANTS));
