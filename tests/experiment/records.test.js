import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { predictRecords, Ridge, readTable, tableToXy } from "../../js/index.js";
import { scratch } from "../cli/support.js";
import { refusal } from "../tables/support.js";
import { mixedTable, run } from "./support.js";

const choices = { target: "ripe", exclude: ["price"] };
const result = await run({
  data: { table: mixedTable, ...choices },
  steps: [{ type: "LogisticRegression" }],
});
const saved = JSON.parse(JSON.stringify(result.saveModel()));
const records = mixedTable.rows.map((row) =>
  Object.fromEntries(mixedTable.columns.map((name, j) => [name, row[j]])),
);

test("a table, its records and its experiment agree", () => {
  const { X, y, featureNames, levels, rows } = tableToXy(mixedTable, choices);
  assert.deepEqual([featureNames, levels], [result.data.features, [null, ["blue", "green", "red"], null]]);
  assert.deepEqual(
    y,
    Array.from(rows, (row) => records[row].ripe),
  );
  assert.deepEqual([...X], X.toArray());
  const kept = Array.from(rows, (row) => records[row]);
  assert.deepEqual(predictRecords(saved, kept), result.model.predict(X));
  assert.deepEqual(predictRecords(JSON.stringify(saved), kept), result.model.predict(X));
});

test("tableToXy takes what readTable gives, and drops rows with no target", async () => {
  const reading = readTable("id,x,price\n1,2,3.5\n2,3,\n3,5,4.5\n");
  const { X, y, rows, task, targetName } = tableToXy(await reading);
  assert.deepEqual(
    [[...X], [...y], [...rows], task, targetName],
    [[[2], [5]], [3.5, 4.5], [0, 2], "classification", "price"],
  );
  assert.deepEqual(tableToXy(structuredClone(await reading)), tableToXy(await reading));
  assert.throws(() => tableToXy(reading), refusal("invalid-input", /Await/));
  assert.throws(() => tableToXy(mixedTable, { traget: "ripe" }), refusal("unknown-option", /"target"/));
});

test("records may be spelled as a form gives them, with gaps and new labels", () => {
  const codes = [];
  const onWarning = ({ code }) => codes.push(code);
  const typed = [
    { Size: " 4.5", colour: "GREEN", weight: "20" },
    { Size: "", colour: "pink" },
  ];
  assert.deepEqual(
    predictRecords(saved, typed, { onWarning }),
    result.model.predict([
      [4.5, 1, 20],
      [NaN, -1, NaN],
    ]),
  );
  assert.deepEqual(codes, ["unseen-level", "imputed"]);
  assert.deepEqual(predictRecords(saved, []), []);
});

test("what was missing in the training file is missing in a record", async () => {
  const rows = Array.from({ length: 30 }, (_, i) => [
    i % 9 ? i : -999,
    ["NA", "EU", "none given"][i % 3],
    2 * i + (i % 3),
  ]);
  const cwd = scratch({ "a.csv": [["age", "area", "y"], ...rows].join("\n") });
  const data = { file: join(cwd, "a.csv"), target: "y", missing: [-999, "none given"] };
  const { model, saveModel } = await run({ data, steps: [{ type: "Ridge" }] });
  const typed = [
    { age: -999, area: "NA" },
    { age: "-999.0", area: "none given" },
    { age: 4, area: " " },
  ];
  assert.deepEqual(
    predictRecords(saveModel(), typed),
    model.predict([
      [NaN, 1],
      [NaN, NaN],
      [4, NaN],
    ]),
  );
  assert.deepEqual(
    predictRecords(saved, [{ size: 4.5, colour: "N/A", weight: NaN }]),
    result.model.predict([[4.5, NaN, NaN]]),
  );
});

test("records that cannot be meant are refused", () => {
  const [record] = records;
  for (const [model, given, code, pattern] of [
    [saved, record, "invalid-input", /list of objects/],
    [saved, [[1, "red", 2]], "invalid-input", /records\[0\]/],
    [saved, [{ size: 1, color: "red", weight: 2 }], "missing-column", /needs "colour".*"color"/],
    [saved, [record, { ...record, size: "big" }], "invalid-input", /records\[1\]\["size"\] is "big"/],
    [saved, [{ ...record, size: Infinity }], "invalid-input", /finite/],
    [new Ridge().fit([[0], [1]], [0, 1]).toJSON(), [{ x: 1 }], "not-supported", /no column names/],
  ]) {
    assert.throws(() => predictRecords(model, given), refusal(code, pattern));
  }
});
