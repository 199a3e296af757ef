// Validation and test tables, and groups of rows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { foldsOf } from "../../js/experiment/stages/folds.js";
import { loadDataSync } from "../../js/experiment/stages/load.js";
import { splitData } from "../../js/experiment/stages/split.js";
import { predictRecords, readTable, runExperiment, SVC, tableToXy, toPython } from "../../js/index.js";
import { toCsv } from "../../js/tables/csv.js";
import { kernelscope, scratch } from "../cli/support.js";
import { assertSameScores, runScripts } from "./python.js";
import { codesOf, experiment, refusal, run } from "./support.js";
import { DIVISIONS, visits } from "./visits.js";

const choices = { target: "fever", features: ["a", "b"] };
const [train, dev, held] = [visits(20), visits(6, 100), visits(7, 200)];
const steps = [{ type: "SVC" }];
const files = { "train.csv": toCsv(train), "dev.csv": toCsv(dev), "test.csv": toCsv(held) };
const named = { file: "train.csv", ...choices, validation: { file: "dev.csv" }, test: { file: "test.csv" } };
const runOn = (others, changes) =>
  run({ data: named, steps, ...changes }, { readFile: (name) => ({ ...files, ...others })[name] });

const scoreOf = (params, fitted, scored) => {
  const [a, b] = [{ ...train, rows: fitted.flatMap(({ rows }) => rows) }, scored].map((table) =>
    tableToXy(table, choices),
  );
  return new SVC(params).fit(a.X, a.y).score(b.X, b.y);
};

test("validation and test files stand in for those parts of the split", async () => {
  const { split, scores } = await runOn();
  assert.deepEqual(split, { train: 80, validation: 24, test: 28 });
  assert.deepEqual(
    [scores.validation.accuracy, scores.test.accuracy],
    [scoreOf({}, [train], dev), scoreOf({}, [train], held)],
  );
  const rest = await runOn({}, { data: { ...named, test: null } });
  assert.deepEqual(rest.split, { train: 60, validation: 24, test: 20 });
});

test('"cv": "validation" tunes on the validation rows, and refits on both', async () => {
  const C = [0.01, 1, 1000];
  const { search, scores } = await runOn({}, { search: { grid: { C }, cv: "validation" } });
  assert.deepEqual(
    search.results.map(({ foldScores }) => foldScores),
    C.map((C) => [scoreOf({ C }, [train], dev)]),
  );
  assert.equal(scores.test.accuracy, scoreOf(search.bestParams, [train, dev], held));
});

test("a held-out file is matched by name and by label, however it was saved", async () => {
  const data = { ...named, target: "ill", features: ["a", "b", "ward"] };
  const { scores } = await runOn({}, { data });
  const text = toCsv({ columns: held.columns.toReversed(), rows: held.rows.map((row) => row.toReversed()) });
  const retyped = `Spring\n${text.toUpperCase().replaceAll(",", ";").replaceAll(".", ",")}`;
  for (const other of [retyped, files["test.csv"].replace(/.*\n/, "")]) {
    assert.deepEqual((await runOn({ "test.csv": other }, { data })).scores, scores);
  }
  const novel = await runOn(
    {
      "test.csv": files["test.csv"]
        .replace("south", "west")
        .replace(",no,", ",maybe,")
        .replace(",yes,", ",,"),
    },
    { data },
  );
  const messages = novel.warnings.map(({ message }) => message).join("\n");
  for (const pattern of [
    /test table.*"west", not seen/,
    /test table.*"maybe", not seen/,
    /test table: Dropped 1 row.*row 6/,
  ]) {
    assert.match(messages, pattern);
  }
  assert.deepEqual(novel.scores.train, scores.train);
});

test("groups end the flattery of seeing a patient twice", async () => {
  const data = { table: visits(60), target: "ill", features: ["a", "b"] };
  const changes = { steps: [{ type: "SVC", gamma: 300 }], search: { cv: { shuffle: true }, nested: 3 } };
  const means = ({ search, scores }) => [search.bestScore, search.nested.meanScore, scores.test.accuracy];
  assert.ok(means(await run({ data, ...changes })).every((score) => score > 0.85));
  assert.ok(
    means(await run({ data: { ...data, group: "patient" }, ...changes })).every((score) => score < 0.7),
  );
});

test("no group is in two parts, or on both sides of a fold", () => {
  for (const given of Object.values(DIVISIONS).filter(({ data }) => data.group)) {
    const checked = normalizeExperiment(given);
    assert.deepEqual(normalizeExperiment(checked), checked);
    const { train, validation, test: last, development } = splitData(loadDataSync(checked.data), checked);
    const folds = checked.search ? foldsOf(checked.search.cv, development) : [];
    const sides = folds.map((fold) =>
      Object.values(fold).map((rows) => Array.from(rows, (row) => development.groups[row])),
    );
    for (const lists of [[train, validation, last].map((part) => part?.groups ?? []), ...sides]) {
      const names = lists.flatMap((list) => [...new Set(list)]);
      assert.equal(new Set(names).size, names.length);
    }
  }
});

test("the group is no feature, a saved model does without it, and two files should not share one", async () => {
  const data = { table: train, target: "fever", group: "ward", exclude: ["patient", "ill", "dose"] };
  const result = await run({ data });
  assert.deepEqual(result.data.features, ["a", "b"]);
  assert.deepEqual(predictRecords(result.saveModel(), [{ a: 1, b: 2 }]), result.model.predict([[1, 2]]));
  assert.ok(codesOf(await run({ data: { ...data, test: { table: held } } })).includes("leak"));
});

test("parts and groups that cannot work are refused with the remedy", async () => {
  const data = { table: train, ...choices };
  const without = (name) => ({
    table: { ...held, columns: held.columns.map((other) => (other === name ? "other" : other)) },
  });
  for (const [changes, pattern] of [
    [{ data: { ...data, test: without("a") } }, /test table.*lacks "a".*"other"/],
    [{ data: { ...data, test: without("fever") } }, /without their target/],
    [{ data: { ...data, test: "test.csv" } }, /data.test is "test.csv".*\{ "file"/],
    [{ data: { ...data, test: { file: "t.csv", target: "a" } } }, /data.test.target is not a known/],
    [{ data: { ...data, validation: { file: "nowhere.csv" } } }, /^data.validation.file "nowhere.csv"/],
    [{ data: { dataset: "iris", group: "a" } }, /data.group goes with a "file"/],
    [{ data: { ...data, group: "fever" } }, /is the target/],
    [{ data: { ...data, group: "pateint" } }, /Did you mean "patient"/],
    [
      {
        data: {
          ...data,
          table: { ...train, rows: train.rows.with(3, train.rows[3].with(0, null)) },
          group: 0,
        },
      },
      /empty in row 5/,
    ],
    [{ data: { ...data, group: "ward" }, split: { testSize: 0 }, search: {} }, /2 groups into 5 folds/],
    [{ data, search: { cv: "validation" } }, /no validation rows/],
    [{ data, split: { validationSize: 0.2 }, search: { cv: "validation", nested: 3 } }, /search.nested/],
    [{ data, search: { cv: { type: "GroupKFold" } } }, /data.group/],
  ]) {
    await assert.rejects(run(changes), refusal(pattern));
  }
});

test("the command finds the files beside the experiment, and overwrites none", async () => {
  const given = experiment({ data: named, steps });
  const cwd = scratch({ ...files, "e.json": given });
  const { stdout } = await kernelscope(["python", "e.json"], { cwd });
  const [table, validation, last] = await Promise.all(Object.values(files).map((text) => readTable(text)));
  assert.equal(stdout, toPython(given, { table, validation, test: last }));
  assert.throws(() => toPython(given, { table, validation }), refusal(/data.test.file.*\{ test: /));
  assert.match(
    (await kernelscope(["python", "e.json", "-o", "test.csv"], { cwd })).stderr,
    /would overwrite/,
  );
});

test("scikit-learn divides the rows in the same way", async (t) => {
  const outputs = await runScripts(Object.values(DIVISIONS).map((given) => toPython(given)));
  for (const [at, [name, given]] of Object.entries(DIVISIONS).entries()) {
    await t.test(name, async () => assertSameScores(outputs[at], await runExperiment(given, { workers: 0 })));
  }
});
