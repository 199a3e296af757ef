import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "../../js/index.js";
import { toCsv } from "../../js/tables/csv.js";
import { encodeRows } from "../../js/tables/encode.js";
import { inlineToTable, tableToInline } from "../../js/tables/inline.js";
import { tableToProblem } from "../../js/tables/problem.js";
import { readTableFor } from "../../js/tables/read-table.js";
import { suggestProblem } from "../../js/tables/suggest.js";
import { codesOf, fixture, messageOf, refusal } from "./support.js";

const amount = (i) => ((i * 37) % 101) + 0.5;
const cycle =
  (...values) =>
  (i) =>
    values[i % values.length];
const serial = (i) => 840_001 + 7919 * (i % 57);
const person = (i) => `Person ${i}`;

/** A table of 60 rows, from a function of the row for each column. */
const tableOf = (makers) =>
  inlineToTable({
    columns: Object.keys(makers),
    rows: Array.from({ length: 60 }, (_, i) => Object.values(makers).map((make) => make(i))),
  });
const unnamed = (...makers) => Object.fromEntries(makers.map((make, j) => [`column${j + 1}`, make]));

const TARGETS = {
  "the last column": [{ a: amount, b: amount, c: amount }, "c", "regression"],
  "a few whole numbers at the end": [
    unnamed(serial, cycle(1, 5, 9), amount, cycle(2, 4)),
    "column4",
    "classification",
  ],
  "the only labels, after an id": [
    unnamed(serial, cycle("M", "B"), amount, amount),
    "column2",
    "classification",
  ],
  "the only codes, at the start": [unnamed(cycle(1, 2, 3), amount, amount), "column1", "classification"],
  "the first, when names come last": [
    unnamed(amount, cycle(4, 6), cycle(1, 2, 3), person),
    "column1",
    "regression",
  ],
  "a telling name": [
    { Survived: cycle(0, 1), class_of: cycle(1, 2), port: cycle("S", "C") },
    "Survived",
    "classification",
  ],
  "not the year": [
    { bird: cycle("a", "b"), isle: cycle("c", "d"), mass: amount, year: cycle(2007, 2008) },
    "bird",
    "classification",
  ],
  "not a coordinate": [{ x: amount, y: amount, colour: cycle("r", "g") }, "colour", "classification"],
  "not a feature named default": [
    { age: amount, default: cycle("no", "yes"), loan: cycle(0, 1), deposit: cycle(1, 0) },
    "deposit",
    "classification",
  ],
  "default, when it comes first": [
    { default: cycle("no", "yes"), student: cycle(0, 1), income: amount },
    "default",
    "classification",
  ],
  "a verdict, not the salary before it": [
    { age: amount, salary: amount, years: amount, bought: cycle("y", "n") },
    "bought",
    "classification",
  ],
  "the price, not a yes or no about the house": [
    { area: amount, price: amount, lift: cycle(1, 0) },
    "price",
    "regression",
  ],
  "not what the rows are filed under": [
    { Category: cycle("toys", "food"), units: amount, revenue: amount },
    "revenue",
    "regression",
  ],
  "the category of a series": [
    { Category: cycle("cat", "dog"), pixel1: amount, pixel2: amount },
    "Category",
    "classification",
  ],
  "a class that is called an id": [
    { a: amount, b: amount, class_id: cycle(1, 2) },
    "class_id",
    "classification",
  ],
};

for (const [kind, [makers, ...expected]] of Object.entries(TARGETS)) {
  test(`suggests as the target ${kind}`, () => {
    const { target, task } = suggestProblem(tableOf(makers));
    assert.deepEqual([target, task], expected);
  });
}

test("the model's task settles a doubt about the target", () => {
  const filed = tableOf({ Category: cycle("toys", "food"), units: amount, revenue: amount });
  assert.equal(suggestProblem(filed, { task: "classification" }).target, "Category");
  const staff = tableOf({ age: amount, salary: amount, years: amount, remote: cycle(0, 1) });
  assert.equal(suggestProblem(staff, { task: "regression" }).target, "salary");
});

test("files whose target or id was once guessed wrongly", async () => {
  const suggested = async (name) => suggestProblem(await readTable(fixture(`misread/${name}`)));
  assert.equal((await suggested("feature-named-default.csv")).target, "deposit");
  assert.deepEqual((await suggested("student-ids.csv")).features, ["hours", "sleep"]);
});

test("an identifier is known by its name and its values together", () => {
  const isFeature = (name, make) =>
    [
      { [name]: make, a: amount },
      { a: amount, [name]: make },
    ].map((columns) => suggestProblem(tableOf({ ...columns, b: amount, y: amount })).features.includes(name));
  const issued = (i) => 20_415 + ((i * 37) % 60) * 7;
  const withGaps = (i) => 1 + i + (i >> 1);
  for (const name of [
    "studentid",
    "student_no",
    "Roll No",
    "Matrikelnummer",
    "EmployeeNumber",
    "empid",
    "Pat-Nr",
    "plotid",
  ]) {
    for (const make of [issued, withGaps]) assert.deepEqual(isFeature(name, make), [false, false], name);
  }
  const features = {
    year: (i) => 1960 + i,
    Year: (i) => i + 1,
    dose: (i) => i,
    "Dose (mg)": (i) => 5 * i,
    "Reynolds number": (i) => 1000 + 150 * i * i,
    "student number": cycle(21, 25, 30, 28),
    room_number: cycle(1, 2, 3),
    paid: (i) => 100 + 13 * i * i,
    humid: (i) => 40 + (i % 35),
    acid: amount,
    income: issued,
  };
  for (const [name, make] of Object.entries(features))
    assert.deepEqual(isFeature(name, make), [true, true], name);
});

test("suggests what to leave out, and why", () => {
  const table = tableOf({
    "row names": person,
    patientID: (i) => i >> 2,
    "Sample code number": serial,
    seen: (i) => `2024-0${1 + (i % 9)}-${10 + (i % 19)}`,
    name: person,
    site: () => "A",
    cabin: cycle("C1", null, null, "C2", null),
    population: serial,
    paid: cycle(1, 2, 3),
    label: cycle("a", "b"),
  });
  const { leftOut, features, maybeCategorical } = suggestProblem(table);
  assert.deepEqual(
    leftOut.map(({ reason }) => reason),
    ["row-names", "id", "id", "date", "text", "constant", "mostly-missing"],
  );
  assert.deepEqual([features, maybeCategorical], [["population", "paid"], ["paid"]]);
  assert.deepEqual(suggestProblem(table, { exclude: ["PAID"] }).features, ["population"]);
  assert.deepEqual(suggestProblem(table, { features: ["paid", 1] }).features, ["paid", "patientID"]);
  assert.deepEqual(suggestProblem(tableOf({ x: (i) => i, y: amount })).features, ["x"]);
  assert.deepEqual(suggestProblem(tableOf(unnamed(serial, amount, amount))).features, ["column2"]);
});

test("the positive class is the one looked for, or else the last", () => {
  const positive = (labels, choices) =>
    suggestProblem(tableOf({ x: amount, y: cycle(...labels) }), choices).positiveClass;
  const pairs = [
    ["M", "B"],
    [10, 2],
    ["abnormal", "normal"],
    ["fraud", "ok"],
    ["Cancer", "No cancer"],
    ["Active", "Inactive"],
  ];
  for (const labels of pairs) assert.equal(positive(labels), labels[0]);
  assert.equal(positive(["a", "b", "c"]), null);
  assert.equal(positive(["M", "B"], { positiveClass: "b" }), "B");
  assert.equal(positive([0, 1], { positiveClass: "0" }), 0);
  assert.equal(positive(["TRUE", "FALSE"], { positiveClass: false }), "FALSE");
});

test("choices that cannot work are refused with the remedy", () => {
  const table = tableOf({ size: amount, site: () => "A", kind: cycle("a", "b") });
  const refused = (choices, code, pattern) =>
    assert.throws(() => tableToProblem(table, choices), refusal(code, pattern));
  refused({ target: "knd" }, "unknown-column", /Did you mean "kind"/);
  refused({ target: 3 }, "unknown-column", /count from 0/);
  refused({ task: "regression" }, "unusable-table", /needs numbers/);
  refused({ target: "site" }, "unusable-table", /two classes/);
  refused({ positiveClass: "c" }, "invalid-option", /no such class/);
  refused({ target: "kind", features: ["kind"] }, "unusable-table", /give the answer away/);
  refused({ exclude: ["size"] }, "unusable-table", /No column is left/);
});

const TRAINING =
  "id,size,soil,beds,grew\n1,1.5,sand,3+,yes\n2,,clay,01,no\n3,2,,2,\n4,1.5,sand,3+,yes\n5,4,NA,3+,no\n";
const train = async (choices) =>
  tableToProblem(await readTable(TRAINING, { stringColumns: ["beds"] }), choices);

test("a table becomes X and y, with its doubts", async () => {
  const problem = await train();
  assert.deepEqual(problem.X.toArray(), [
    [1.5, 1, 1],
    [NaN, 0, 0],
    [1.5, 1, 1],
    [4, NaN, 1],
  ]);
  assert.deepEqual(
    [problem.y, [...problem.rows]],
    [
      ["yes", "no", "yes", "no"],
      [0, 1, 3, 4],
    ],
  );
  assert.deepEqual(problem.encoding.features, [
    { name: "size", kind: "number" },
    { name: "soil", kind: "category", levels: ["clay", "sand"] },
    { name: "beds", kind: "category", levels: ["01", "3+"] },
  ]);
  assert.deepEqual(codesOf(problem), [
    "guessed-target",
    "left-out",
    "missing-target",
    "duplicate-rows",
    "tiny-class",
  ]);
  assert.match(messageOf(problem, "duplicate-rows"), /1 row of 4/);
  assert.deepEqual(tableToProblem(tableOf({ x: amount, y: cycle(0, 1) }), { target: "y" }).warnings, []);
});

test("an identifier that repeats is pointed out as a group", () => {
  const table = tableOf({ visit_id: (i) => i, patient_id: (i) => i >> 2, x: amount, y: cycle(0, 1) });
  assert.match(
    messageOf(tableToProblem(table), "left-out"),
    /"visit_id" is an identifier and "patient_id" is an identifier that repeats .*group/,
  );
  assert.doesNotMatch(messageOf(tableToProblem(table, { group: "patient_id" }), "left-out"), /group/);
});

test("codes chosen as categorical sort as numbers", () => {
  const { X, encoding } = tableToProblem(tableOf({ code: cycle(10, 2), y: amount }), {
    target: "y",
    categorical: ["code"],
  });
  assert.deepEqual(
    [encoding.features[0].levels, [...X.data.slice(0, 2)]],
    [
      [2, 10],
      [1, 0],
    ],
  );
});

async function encodeFile(text, encoding) {
  const { X, warnings } = encodeRows(
    await readTableFor(text, encoding),
    JSON.parse(JSON.stringify(encoding)),
  );
  return { rows: X.toArray(), warnings };
}

test("a raw file is encoded as the training rows were", async () => {
  const { encoding } = await train();
  const files = {
    "Beds;extra;SOIL;size\n3+;x;Sand;1,5\n": [[1.5, 1, 1]],
    "size,soil,beds\n,clay,01\n": [[NaN, 0, 0]],
    "size,soil,beds\nbig,,1\n": [[NaN, NaN, 0]],
    "9,2.5,clay,3+,no\n": [[2.5, 0, 1]],
    "9,,clay,3+\n": [[NaN, 0, 1]],
    "2.5,clay,3+\n": [[2.5, 0, 1]],
  };
  for (const [text, rows] of Object.entries(files))
    assert.deepEqual((await encodeFile(text, encoding)).rows, rows, text);

  const unseen = await encodeFile("size,soil,beds\n1,peat,01\n", encoding);
  assert.deepEqual(unseen.rows, [[1, -1, 0]]);
  assert.match(messageOf(unseen, "unseen-level"), /"soil" holds "peat"/);
  await assert.rejects(encodeFile("size,soil\n1,clay\n", encoding), refusal("missing-column", /"beds"/));
  await assert.rejects(
    encodeFile("1,clay\n", encoding),
    refusal("missing-column", /no header and 2 columns/),
  );
  await assert.rejects(
    encodeFile(TRAINING, { ...encoding, features: [{}] }),
    refusal("damaged-model", /columns/),
  );
});

test("a table whose kinds differ from training's is encoded by value", async () => {
  const { encoding } = await train();
  const encoded = encodeRows(
    inlineToTable({
      columns: ["beds", "soil", "size"],
      rows: [
        [1, null, "2.5"],
        [7, null, "big"],
      ],
    }),
    encoding,
  );
  assert.deepEqual(encoded.X.toArray(), [
    [2.5, NaN, 0],
    [NaN, NaN, -1],
  ]);
  assert.deepEqual(codesOf(encoded), ["not-a-number", "unseen-level"]);
});

test("files with no names predict as they trained", async () => {
  const plain = tableToProblem(await readTable("M,1,2\nB,3,4.5\nB,5,6\n"));
  assert.deepEqual((await encodeFile("7,8\n", plain.encoding)).rows, [[7, 8]]);
  assert.deepEqual((await encodeFile("M,7,8\n", plain.encoding)).rows, [[7, 8]]);
  const sparse = tableToProblem(await readTable("1 1:1 3:2\n0 2:5\n"));
  assert.deepEqual((await encodeFile("1:4\n", sparse.encoding)).rows, [[4, 0, 0]]);
});

test("the inline form is lossless, and names what is wrong with it", async () => {
  const table = await readTable(fixture("plants.arff"));
  assert.deepEqual(inlineToTable(JSON.parse(JSON.stringify(tableToInline(table)))).columns, table.columns);
  const refused = (inline, pattern) =>
    assert.throws(() => inlineToTable(inline), refusal("invalid-input", pattern));
  refused({ columns: ["a", "a"], rows: [] }, /columns\[1\]/);
  refused({ columns: ["a"], rows: [[1], [1, 2]] }, /rows\[1\] has 2 values/);
  refused({ columns: ["a"], rows: [[1], ["x"]] }, /rows\[1\]\[0\] is "x"/);
  refused({ columns: ["a"], rows: [[{}]] }, /rows\[0\]\[0\] is an object/);
  refused([], /"columns"/);
});

test("CSV text cannot run as a formula, and numbers stay numbers", () => {
  const cells = [-1.5, "-1", "+1e3", NaN, "a,b", "=1+1", "-2+3", "@SUM(A1)", " =A1", "+x\ny", "a;=b"];
  const lines = [
    "-1.5",
    "-1",
    "+1e3",
    '""',
    '"a,b"',
    `"'=1+1"`,
    `"'-2+3"`,
    `"'@SUM(A1)"`,
    `"' =A1"`,
    `"'+x\ny"`,
    '"a;=b"',
  ];
  assert.equal(toCsv({ columns: ["=x"], rows: cells.map((cell) => [cell]) }), `"'=x"\n${lines.join("\n")}\n`);
});
