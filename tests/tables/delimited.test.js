import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "../../js/index.js";
import { assertReads, assertRefused, codesOf, fixture, messageOf } from "./support.js";

const PLANTS = [
  ["height", "leaves", "soil"],
  [1.5, 4, "clay"],
  [2.25, 6, "sand"],
  [-3, 5, "clay"],
];
const CLEAN = "height,leaves,soil\n1.5,4,clay\n2.25,6,sand\n-3,5,clay\n";
const [HEADER, ...LINES] = CLEAN.trim().split("\n");
const BODY = `${LINES.join("\n")}\n`;
const unnamed = (rows) => [rows[0].map((_, j) => `column${j + 1}`), ...rows];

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

const OTHER_TABLES = {
  "decimal commas with no header": [
    "0,5;1,25\n2,5;3,75\n4,5;6,5\n",
    unnamed([
      [0.5, 1.25],
      [2.5, 3.75],
      [4.5, 6.5],
    ]),
  ],
  "two short columns": [
    "x;y\n1;2\n3;4\n",
    [
      ["x", "y"],
      [1, 2],
      [3, 4],
    ],
  ],
  "one row": [
    "x,y\n1,a",
    [
      ["x", "y"],
      [1, "a"],
    ],
  ],
  "one column": ["body mass\n1.5\n2\n", [["body mass"], [1.5], [2]]],
  "no header, and a label in the first row": [BODY, unnamed(PLANTS.slice(1))],
  "no header, and a gap in the first row": [
    "?,2,a\n3,4,b\n5,6,b",
    unnamed([
      [null, 2, "a"],
      [3, 4, "b"],
      [5, 6, "b"],
    ]),
  ],
  "no header, and a slip in the first row": [
    "oops,2,7\n3,4,1\n5,6,1",
    unnamed([
      [null, 2, 7],
      [3, 4, 1],
      [5, 6, 1],
    ]),
  ],
  "no header, under a title": [
    "|1x3 Cross validator\n25, Private, <=50K.\n38, State, >50K.\n",
    unnamed([
      [25, "Private", "<=50K."],
      [38, "State", ">50K."],
    ]),
  ],
  "no header and no numbers": [
    "p,x,s\ne,x,s\np,b,y\n",
    unnamed([
      ["p", "x", "s"],
      ["e", "x", "s"],
      ["p", "b", "y"],
    ]),
  ],
  "a header and no numbers": [
    "sky,play\nsun,no\nrain,yes\n",
    [
      ["sky", "play"],
      ["sun", "no"],
      ["rain", "yes"],
    ],
  ],
  "a slip right under the header": [
    "x,y\noops,a\n1,b\n2,a\n",
    [
      ["x", "y"],
      [null, "a"],
      [1, "b"],
      [2, "a"],
    ],
  ],
  "rows that are mostly gaps at both ends": [
    "n,x,y,z\nAl,,,\nBo,1,2,3\nCy,4,5,6\nDi,,,\n",
    [
      ["n", "x", "y", "z"],
      ["Al", null, null, null],
      ["Bo", 1, 2, 3],
      ["Cy", 4, 5, 6],
      ["Di", null, null, null],
    ],
  ],
  "a last row whose grade is Average": [
    "grade,x\nGood,1\nPoor,2\nAverage,7\n",
    [
      ["grade", "x"],
      ["Good", 1],
      ["Poor", 2],
      ["Average", 7],
    ],
  ],
  "small whole numbers with no header": [
    "0,1,2\n1,1,0\n2,0,1\n",
    unnamed([
      [0, 1, 2],
      [1, 1, 0],
      [2, 0, 1],
    ]),
  ],
  "pandas' index": [
    ",x,y\n0,1.5,a\n1,2.5,b\n0,3.5,a\n",
    [
      ["row names", "x", "y"],
      [0, 1.5, "a"],
      [1, 2.5, "b"],
      [0, 3.5, "a"],
    ],
  ],
  "a pandas series": [
    ",x\n0,1.5\n1,2.5\n",
    [
      ["row names", "x"],
      [0, 1.5],
      [1, 2.5],
    ],
  ],
  "pandas' numbered columns": [
    "0,1,2\n0.5,0.1,3\n0.2,0.7,1\n",
    [
      ["0", "1", "2"],
      [0.5, 0.1, 3],
      [0.2, 0.7, 1],
    ],
  ],
  "numbered columns and a name": [
    "0,1,target\n5,3,0\n2,7,1\n",
    [
      ["0", "1", "target"],
      [5, 3, 0],
      [2, 7, 1],
    ],
  ],
  "years as names": [
    "land,2019,2020\nA,1,2\nB,3,4\n",
    [
      ["land", "2019", "2020"],
      ["A", 1, 2],
      ["B", 3, 4],
    ],
  ],
  "R's write.csv": [
    '"","mpg","am"\n"Car A",21,TRUE\n"Car B",NA,FALSE\n',
    [
      ["row names", "mpg", "am"],
      ["Car A", 21, "TRUE"],
      ["Car B", null, "FALSE"],
    ],
  ],
  "R's write.csv2": [
    '"";"x";"y"\n"1";1,5;"a"\n"2";2;"b"\n',
    [
      ["row names", "x", "y"],
      [1, 1.5, "a"],
      [2, 2, "b"],
    ],
  ],
  "R's write.table": [
    fixture("r-write-table.txt"),
    [
      ["row names", "height", "soil", "yield"],
      [1, 12.5, "sandy loam", 3],
      [2, null, "clay", 4.5],
      [3, 9.75, 'the "good" bed', 1e-4],
    ],
  ],
  "R's write.table of labels": [
    "sky\tplay\n1\tsun\tno\n2\train\tyes\n",
    [
      ["row names", "sky", "play"],
      [1, "sun", "no"],
      [2, "rain", "yes"],
    ],
  ],
  "aligned values that hold spaces": [
    "home town   body mass\nNew York    1.5\nRome        2\n",
    [
      ["home town", "body mass"],
      ["New York", 1.5],
      ["Rome", 2],
    ],
  ],
  "tabs around an empty cell": [
    "a\tb\tc\n1\t\t3\n\t5\t6\n7\t8\t\n",
    [
      ["a", "b", "c"],
      [1, null, 3],
      [null, 5, 6],
      [7, 8, null],
    ],
  ],
  "commas in text between tabs": [
    "ham\tWell, yes, I do\nspam\tWin, now\nham\tNo, thanks\n",
    unnamed([
      ["ham", "Well, yes, I do"],
      ["spam", "Win, now"],
      ["ham", "No, thanks"],
    ]),
  ],
  "semicolons in text between commas": [
    "x,tags\n1,a;b;c\n2,d;e;f\n",
    [
      ["x", "tags"],
      [1, "a;b;c"],
      [2, "d;e;f"],
    ],
  ],
  "quotes, commas and line breaks in a cell": [
    'x,t\n1,"Doe, ""J""\r\nJr"\n2,5\'11"\n',
    [
      ["x", "t"],
      [1, 'Doe, "J"\nJr'],
      [2, "5'11\""],
    ],
  ],
  "a quote that never closes": [
    'x\tt\n1\t"Hi there\n2\tBye\n',
    [
      ["x", "t"],
      [1, '"Hi there'],
      [2, "Bye"],
    ],
  ],
  "one column of quoted decimal commas": ['"1,5"\n"2,25"\n', unnamed([[1.5], [2.25]])],
  "one column of quoted places": [
    'place\n"Oak Lane, 4"\n"Elm Row, 7"\n',
    [["place"], ["Oak Lane, 4"], ["Elm Row, 7"]],
  ],
  "a first row with no measurements": [
    "x,y,soil\nlost,torn,clay\n1,2,sand\n3,4,clay\n",
    [
      ["x", "y", "soil"],
      [null, null, "clay"],
      [1, 2, "sand"],
      [3, 4, "clay"],
    ],
  ],
  "names and values that start with #": [
    "#,tag\n1,#fff\n2,#abc\n",
    [
      ["#", "tag"],
      [1, "#fff"],
      [2, "#abc"],
    ],
  ],
  "repeated and awkward names": [
    "x,x,x_2,__proto__,\n1,2,3,4,5\n",
    [
      ["x", "x_3", "x_2", "__proto__", "column5"],
      [1, 2, 3, 4, 5],
    ],
  ],
  "a European spreadsheet's habits": [
    fixture("european-excel.csv"),
    [
      ["Pflanze", "Höhe (cm)", "Ertrag", "Sorte"],
      ["P1", 12.5, 1250.5, "früh"],
      ["P2", 14.25, 980, "spät"],
      ["P3", null, 2100, "früh"],
      ["P4", 9.75, 1005.25, "früh"],
    ],
  ],
};

for (const [trait, [source, expected]] of Object.entries(OTHER_TABLES)) {
  test(`reads ${trait}`, () => assertReads(source, expected));
}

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
