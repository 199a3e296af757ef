// Files that can be read in a wrong way without any error, each beside the files that the wrong way is right for.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "../../js/index.js";
import { tableToInline } from "../../js/tables/inline.js";
import { assertReads, assertRefused, codesOf, fixture, messageOf, sheetXml, workbook } from "./support.js";

const misread = (name, options) => readTable(fixture(`misread/${name}`), options);
const namesOf = ({ columns }) => columns.map(({ name }) => name);
const valuesOf = ({ columns }, name) => [...columns.find((column) => column.name === name).values];
const labelsOf = (table, name) => [...new Set(valuesOf(table, name))];
const written = (rows, separator = ",") => `${rows.map((row) => row.join(separator)).join("\n")}\n`;

const HEADER = ["site", "depth", "flow", "wet"];
const ROWS = Array.from({ length: 12 }, (_, i) => [
  ["north", "south", "east"][i % 3],
  i + 0.5,
  (i * 7) % 11,
  i % 2 ? "yes" : "no",
]);

/** The table with some cells replaced, given as [row from 0, column, value]. */
const changed = (...edits) => [
  HEADER,
  ...ROWS.map((row, i) => row.map((cell, j) => edits.find(([a, b]) => a === i && b === j)?.[2] ?? cell)),
];

test("stray quotes do not swallow the rows between them", async () => {
  const table = await misread("ditto-marks.csv");
  assert.equal(table.rowCount, 12);
  assert.match(messageOf(table, "stray-quote"), /4 and 9/);
  const cases = [
    changed([2, 0, '"'], [3, 0, '"']),
    changed([0, 0, '"'], [11, 0, '"']),
    changed([2, 3, '"'], [7, 3, '"']),
    changed([2, 0, '"'], [7, 3, '"']),
    changed([1, 0, '"'], [4, 0, '"'], [5, 0, '"'], [9, 0, '"']),
    changed([1, 0, '"'], [4, 0, '"'], [9, 0, '"']),
    changed([1, 0, '"wide'], [6, 0, 'pipe_12"']),
  ];
  for (const rows of cases) {
    for (const separator of [",", ";", "\t", " "]) {
      assert.ok(codesOf(await assertReads(written(rows, separator), rows)).includes("stray-quote"));
    }
  }
  const inOneRow = changed([2, 0, '"'], [2, 3, '"']);
  await assertReads(written(inOneRow), inOneRow);
});

test("stray quotes beside sound ones, and the numbers of the rows after them", async () => {
  const text = written(
    changed([1, 0, '"'], [1, 3, "no"], [4, 0, '"'], [4, 3, '"a, b"'], [6, 0, '"c\nd"'], [9, 1, "x"]),
  );
  const table = await readTable(text);
  assert.deepEqual(
    [table.rowCount, valuesOf(table, "wet")[4], valuesOf(table, "site")[6]],
    [12, "a, b", "c\nd"],
  );
  assert.match(messageOf(table, "not-a-number"), /"x" in row 11/);
});

test("a cell of several lines stays one cell", async () => {
  const tables = [
    [["id", "address", "rent"], ...ROWS.map((_, i) => [i, `${i} High St, Flat 2\nLeeds, UK`, 500 + i])],
    [["text", "kind"], ...ROWS.map((row, i) => [`Dear ${i}, hello\nthanks, bye\nAnn`, row[3]])],
    changed([3, 3, "see\nbelow"], [5, 0, ", or so"]),
    changed([3, 3, "readings:\n1,2\n3,4"]),
  ];
  for (const rows of tables) {
    const text = written(rows.map((row) => row.map((cell) => (/[,\n]/.test(cell) ? `"${cell}"` : cell))));
    assert.ok(!codesOf(await assertReads(text, rows)).includes("stray-quote"));
  }
});

test("rows that describe the columns are not data", async () => {
  const orange = await misread("orange-header.tab");
  assert.deepEqual([orange.rowCount, labelsOf(orange, "kind")], [40, ["oak", "elm"]]);
  const descriptions = [
    ["d,c,c,d", "m,,,c"],
    ["north south east,c,c,no yes", "meta,,ignore,class"],
    ["string,continuous,continuous,discrete", ",,,"],
    ["<chr>,<dbl>,<int>,<fct>"],
    ["object,float64,int64,bool"],
    ["input,input,input,output"],
    [",,,target"],
    ["1,2,3,4"],
    ["(1),(2),(3),(4)"],
  ];
  for (const lines of descriptions) {
    await assertReads(written([HEADER, ...lines.map((line) => [line]), ...ROWS]), changed());
  }
  const pick = (...columns) => changed().map((row) => columns.map((j) => row[j]));
  for (const [[header, ...rows], ...lines] of [
    [pick(0, 3), ["discrete", "discrete"], ["", "class"]],
    [pick(0, 3), ["d", "d"]],
    [pick(1, 3), ["continuous", "discrete"]],
    [pick(1, 2), ["float", "int"]],
  ]) {
    await assertReads(written([header, ...lines, ...rows], "\t"), [header, ...rows]);
  }
});

test("a first row of data that looks like a description is kept", async () => {
  const letters = [["cap", "gill", "stalk"], ...["cds", "cst", "dds", "cdt", "sds"].map((row) => [...row])];
  const counts = [["a", "b", "c"], [1, 2, 3], ...ROWS.map((row) => [row[1], row[2], 4])];
  for (const rows of [
    letters,
    [["from", "to"], ...Array(5).fill(["c", "d"])],
    counts,
    changed([0, 0, "class"]),
  ])
    await assertReads(written(rows), rows);
});

test("names under a row of column numbers are the header", async () => {
  assert.deepEqual(namesOf(await misread("names-in-second-row.csv")), [
    "length",
    "width",
    "height",
    "girth",
    "kind",
  ]);
  for (const line of ["0,1,2,3", "1,2,3,4", "V1,V2,V3,V4", "Column1,Column2,Column3,Column4", "A,B,C,D"]) {
    await assertReads(`${line}\n${written(changed())}`, changed());
    if (line !== "1,2,3,4")
      await assertReads(`${line}\n${written(ROWS)}`, [line.split(","), ...ROWS], { header: true });
  }
  const words = changed().map((row) => [row[0], row[3]]);
  await assertReads(`0,1\n${written(words)}`, words);
  await assertReads(`V1,V2,V3,V4\n,m,l/s,\n${written(ROWS)}`, [["V1", "V2", "V3", "V4"], ...ROWS]);
});

test("a title in the middle is not a row", async () => {
  assert.equal((await misread("title-in-the-middle.csv")).rowCount, 30);
  const between = [
    ["Second survey,,,", HEADER],
    ["Second survey", "By the river", HEADER, ",m,l/s,"],
    [",,,", "Second survey,,,"],
    [",Second survey,,"],
    ["Total,18,27,", ",,,", "Second survey,,,", HEADER],
  ];
  for (const lines of between) {
    const rows = [HEADER, ...ROWS.slice(0, 6), ...lines.map((line) => [line]), ...ROWS.slice(6)];
    assert.ok(codesOf(await assertReads(written(rows), changed())).includes("not-data"));
  }
  const bare = changed().with(5, ["west", null, null, null]);
  await assertReads(written(bare), bare);
});

test("a block of statistics under the table is not data", async () => {
  for (const block of [
    ["Mean,6,4.9,", "SD,3.6,3.4,"],
    [",,,", "Average,6,4.9,", "Std. Dev.,3.6,3.4,", "Min,0.5,0,", "Max,11.5,10,", "n,12,12,"],
  ]) {
    const table = await assertReads(written(changed()) + block.join("\n"), changed());
    assert.match(messageOf(table, "footer-rows"), /3\.6 3\.4/);
  }
  const numbers = changed().map((row) => row.slice(1, 3));
  await assertReads(`${written(numbers)}min,0\nmax,10\nmean,4.9\n`, numbers);
  const people = [...changed().map((row) => row.slice(0, 3)), ["Max", 3, 4]];
  await assertReads(written(people), people);
  await assertReads(`${written(people)}Total,75,63\n`, people);
});

test("the names are the first of three rows that describe the columns", async () => {
  const longer = ["Where it was taken", "Depth of the water", "Rate of flow", "Was it wet?"];
  const imports = HEADER.map((_, j) => `"{""ImportId"":""QID${j}""}"`);
  for (const third of [
    imports,
    ["(name)", "m", "l/s", "(yes or no)"],
    ["text", "real", "integer", "boolean"],
  ])
    await assertReads(written([HEADER, longer, third, ...ROWS]), changed());
});

const labelsRead = async (...labels) =>
  labelsOf(
    await readTable(
      written([["label", "x"], ...[...labels, ...labels, ...labels].map((label, i) => [label, i])]),
    ),
    "label",
  );

test("letter case is kept where it tells labels apart", async () => {
  assert.deepEqual(labelsOf(await misread("genotypes.csv"), "genotype"), ["AA", "Aa", "aa"]);
  const kept = [
    ["RR", "rr"],
    ["AaBb", "AABB", "aabb", "Aabb"],
    ["A/A", "A/a", "a/a"],
    ["mW", "MW", "kW"],
    ["T", "t"],
    [..."abcdefgABCDEFG"],
  ];
  for (const labels of kept) assert.deepEqual(await labelsRead(...labels), labels);
  assert.deepEqual(await labelsRead("AA", "Aa", "Aa.", "aa"), ["AA", "Aa", "aa"]);
  assert.deepEqual(await labelsRead("M", "F", "m", "f"), ["M", "F"]);
  assert.deepEqual(await labelsRead("No", "NO", "no", "Yes"), ["No", "Yes"]);
  assert.deepEqual(await labelsRead("AA", "AG", "GG", "ag", "aa"), ["AA", "AG", "GG"]);
  assert.deepEqual(await labelsRead("A", "B", "C", "a", "b", "c"), ["A", "B", "C"]);
});

test("Na is sodium among elements, and missing elsewhere", async () => {
  assert.deepEqual(labelsOf(await misread("elements.csv"), "element"), ["Li", "Na", "K"]);
  assert.deepEqual(await labelsRead("Na", "Cl", "SO4", "NA"), ["Na", "Cl", "SO4", null]);
  assert.deepEqual(await labelsRead("Lab", "Nat", "NaT"), ["Lab", "Nat", null]);
  for (const labels of [
    ["Y", "N"],
    ["Yes", "No"],
    ["M", "F"],
    ["US", "CN"],
    ["A", "B", "C", "D"],
  ]) {
    assert.deepEqual(await labelsRead(...labels, "Na"), [...labels, null]);
  }
});

test("a merged cell belongs to each of its rows", async () => {
  const sites = valuesOf(await misread("merged-cells.xlsx"), "site");
  assert.deepEqual(
    sites,
    [0, 4, 8].flatMap((row) => Array(4).fill(sites[row])),
  );
  assert.ok(!sites.includes(null));
  const sheet = sheetXml([
    ["Survey of the river"],
    [],
    ["site", "Size", null, "wet"],
    [null, "depth", "flow"],
    ["north", 1.5, 2, "no"],
    [null, 3, null, "yes"],
    ["south", 4.5, null, "no"],
    ["Total", null, 5],
    ["Source: the water board"],
  ]);
  const merged = ["A1:D2", "A3:A4", "B3:C3", "D3:D4", "A5:A6", "B6:C6", "A8:B8", "A9:D9"];
  await assertReads(workbook({ Data: sheet }, { merged }), [
    HEADER,
    ["north", 1.5, 2, "no"],
    ["north", 3, 3, "yes"],
    ["south", 4.5, null, "no"],
  ]);
});

test("a chart sheet or a hidden sheet is passed over", async () => {
  assert.equal((await misread("chart-sheet.xlsx")).rowCount, 12);
  assert.equal((await misread("chart-sheet.xlsx", { sheet: 2 })).rowCount, 12);
  const table = await misread("hidden-sheet.xlsx");
  assert.equal(table.rowCount, 12);
  assert.match(messageOf(table, "guessed-sheet"), /"Data", and not "Old" \(hidden\)/);
  assert.notDeepEqual(
    tableToInline(await misread("hidden-sheet.xlsx", { sheet: "Old" })),
    tableToInline(table),
  );
  const sheets = { Cover: sheetXml([["A survey"]]), Data: sheetXml(changed()) };
  await assertReads(workbook(sheets, { hidden: ["Data"] }), changed());
});

test("a workbook's times are right to the millisecond", async () => {
  const times = (await misread("times.xlsx")).columns[0].values;
  assert.equal(times[2], "2024-03-01T08:20:00");
  assert.ok(times.every((time) => time.endsWith("0:00")));
  const moments = Array.from({ length: 200 }, (_, i) => 1 + i * 431_003);
  const rows = moments.map((ms) => [
    { days: (45_352 + ms / 864e5).toPrecision(16) },
    { days: ms / 864e5 },
    1,
  ]);
  const table = await readTable(workbook({ Log: sheetXml([["when", "time", "x"], ...rows]) }));
  const expected = moments.map((ms) => new Date(Date.UTC(2024, 2, 1) + ms).toJSON().replace(/(\.000)?Z/, ""));
  assert.deepEqual(valuesOf(table, "when"), expected);
  assert.deepEqual(
    valuesOf(table, "time"),
    expected.map((text) => text.slice(11)),
  );
});

test("ARFF: a declaration may run over several lines", async () => {
  assert.equal((await misread("list-on-next-line.arff")).rowCount, 10);
  await assertReads(
    "@relation r\n@attribute x\n real\n@attribute c % it's {\n\n{ a, % first\n b }\n@data\n1,b\n",
    [
      ["x", "c"],
      [1, "b"],
    ],
  );
  await assertRefused("@relation r\n@attribute x\n@data\n1\n", "unreadable-file", /Row 2/);
});

test("ARFF: a question mark in quotes is a label, where it can be one", async () => {
  assert.deepEqual(labelsOf(await misread("quoted-question-mark.arff"), "mark"), ["?", "!"]);
  const header =
    "@relation r\n@attribute x real\n@attribute a {'?',b}\n@attribute s string\n@attribute c {p,q}\n@data\n";
  await assertReads(`${header}'?','?',"?",'?'\n1,?,?,p\n{0 2}\n`, [
    ["x", "a", "s", "c"],
    [null, "?", "?", null],
    [1, null, null, "p"],
    [2, "?", null, "p"],
  ]);
});

test("LIBSVM whose pairs look like times of day", async () => {
  const table = await misread("like-clock-times.libsvm");
  assert.deepEqual([table.rowCount, table.columns.length], [12, 4]);
  for (const text of [
    "+1 2:30 5:45\n-1 3:15 4:20\n",
    "3 2:30 5:45\n2 4:20\n",
    "0 1:30 2:45\n2 1:10 3:11\n0 2:20 3:30\n",
  ]) {
    assert.ok(codesOf(await readTable(text)).includes("libsvm"), text);
  }
  for (const text of ["1 8:30 17:15\n2 9:45 16:30\n", "Mon 1:30 2:45\nTue 1:15 3:20\n", "1 9:05\n1 9:30\n"]) {
    assert.ok(!codesOf(await readTable(text)).includes("libsvm"), text);
  }
});

test("windows-1252 has a euro sign and curly quotes", async () => {
  const encoding = "windows-1252";
  assert.equal(valuesOf(await misread("windows-1252.csv", { encoding }), "price")[0], 606);
  await assertReads(
    Buffer.from("name,x\n\x93\x8aa\x94,1\n", "latin1"),
    [
      ["name", "x"],
      ["“Ša”", 1],
    ],
    { encoding },
  );
  await assertRefused(Buffer.from("name,x\n1,\xc3", "latin1"), "undecodable-text", /utf-8/);
});
