import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Papa from "papaparse";
import { Ridge } from "../../js/index.js";
import { experiment, mixedTable, run } from "../experiment/support.js";
import { assertRefused, kernelscope, scratch } from "./support.js";

const ripeness = await run({
  data: { table: mixedTable, target: "ripe", exclude: ["price"] },
  steps: [{ type: "StandardScaler" }, { type: "LogisticRegression" }],
});
// The levels of colour, sorted, are blue, green and red.
const X = [
  [4.5, 1, 20],
  [0.5, 2, 1.5],
  [Number.NaN, 0, 12],
];
const formulas = {
  columns: ["x", "label"],
  rows: Array.from({ length: 20 }, (_, i) => [i + 0.5, i < 10 ? "=1+1" : "@sum"]),
};
const cwd = scratch({
  "model.json": ripeness.saveModel(),
  "formulas.json": (await run({ data: { table: formulas, target: "label" } })).saveModel(),
  "plain.json": new Ridge({ alpha: 0 }).fit([[0], [1]], [1, 3]),
  "experiment.json": experiment(),
  "newer.json": { ...ripeness.saveModel(), kernelscopeModel: 2 },
  "clean.csv": "size,colour,weight\n4.5,green,20\n0.5,red,1.5\n,blue,12\n",
  "messy.csv": "\ufeffid;Weight;COLOUR;size\r\n007;20;Green;4,5\r\n\r\n=2;1,5;red ;0,5\r\n009;12;blue;NA\r\n",
  "headless.csv": "4.5,green,20\n0.5,red,1.5\n,blue,12\n",
  "known.csv":
    "Fruit\nplant no,id,size,colour,weight,Ripe\n3,007,4.5,green,20,YES\n\n3,008,0.5,red,1.5,yes\n3,009,2,red,9,\n3,010,1,red,2,no\n",
  "unknown.csv": "size,colour,weight,ripe\n4.5,green,20,\n",
  "pink.csv": "size,colour,weight\n4.5,pink,20\n",
  "short.csv": "size,colour\n4.5,green\n",
  "x.csv": "x\n0\n19\n",
  "gap.csv": "x\n0\nNA\n19\n",
});
const predict = (...args) => kernelscope(["predict", ...args], { cwd });
const rowsOf = (csv) => Papa.parse(csv.trim()).data;

for (const file of ["clean.csv", "messy.csv", "headless.csv"]) {
  test(`${file} gets the fitted model's own predictions and probabilities`, async () => {
    const { status, stdout, stderr } = await predict("model.json", file, "--scores");
    const labels = ripeness.model.predict(X);
    const probabilities = ripeness.model.predictProba(X).toArray();
    assert.deepEqual(rowsOf(stdout), [
      ["prediction", "probability no", "probability yes"],
      ...probabilities.map((row, i) => [labels[i], ...row.map(String)]),
    ]);
    assert.match(stderr, /Filled in .*"size" \(1 row\)/);
    assert.equal(status, 0);
  });
}

test("--keep copies an id as it was written, and -o writes a file", async () => {
  const { stdout } = await predict("model.json", "messy.csv", "--keep", "id", "-o", "out.csv");
  const ids = rowsOf(readFileSync(join(cwd, "out.csv"), "utf8")).map(([id]) => id);
  assert.deepEqual([stdout, ids], ["", ["id", "007", "'=2", "009"]]);
});

test("--ids adds the file's own row numbers and its ids, and nothing does without it", async () => {
  const rows = rowsOf((await predict("model.json", "known.csv", "--ids")).stdout);
  assert.deepEqual(
    rows.map((row) => row.slice(0, -1).join()),
    ["row,id", "3,007", "5,008", "6,009", "7,010"],
  );
  assert.deepEqual(
    rowsOf((await predict("model.json", "known.csv")).stdout),
    rows.map((row) => row.slice(-1)),
  );
});

test("the rows that have the target are scored, on stderr", async () => {
  const known = [X[0], X[1], [1, 2, 2]];
  const accuracy = ripeness.model.score(known, ["yes", "yes", "no"]).toFixed(4);
  const { stderr } = await predict("model.json", "known.csv");
  assert.match(stderr, new RegExp(`"Ripe", on the 3 rows of 4 that have it.*\\n +Accuracy +${accuracy}`));
  assert.doesNotMatch((await predict("model.json", "unknown.csv")).stderr, /Scores/);
});

test("a predicted label cannot run as a formula", async () => {
  const { stdout } = await predict("formulas.json", "x.csv");
  assert.deepEqual(rowsOf(stdout).flat(), ["prediction", "'=1+1", "'@sum"]);
});

test("a gap is filled even if training had none, and a new label is reported", async () => {
  assert.equal(rowsOf((await predict("formulas.json", "gap.csv")).stdout).length, 4);
  assert.match((await predict("model.json", "pink.csv")).stderr, /"pink", not seen in training/);
});

test("a model saved without column names takes them in order", async () => {
  const values = rowsOf((await predict("plain.json", "x.csv")).stdout).slice(1);
  assert.deepEqual(
    values.map(([value]) => Number(value).toFixed(9)),
    ["1.000000000", "39.000000000"],
  );
});

for (const [args, pattern] of [
  ["model.json short.csv", /needs the column "weight"/],
  ["model.json clean.csv -o clean.csv", /would overwrite/],
  ["model.json clean.csv --keep color", /"colour"/],
  ["clean.csv model.json", /clean.csv: This starts with "size/],
  ["experiment.json clean.csv", /--save-model/],
  ["newer.json clean.csv", /Update kernelscope/],
  ["plain.json clean.csv", /no column names/],
  ["plain.json gap.csv", /Values are missing in "x"/],
  ["plain.json x.csv --scores", /for classifiers/],
]) {
  test(`predict ${args} is refused`, async () => assertRefused(await predict(...args.split(" ")), pattern));
}
