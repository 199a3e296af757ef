// data.weight, in results, the command and both scripts.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { toCsv } from "../../js/tables/csv.js";
import { oldestPython, python } from "../../scripts/lib/tools.js";
import { kernelscope, scratch } from "../cli/support.js";
import { assertSame } from "../support/weights.js";
import { assertSameScores, runScripts } from "./python.js";
import { experiment, refusal, run } from "./support.js";
import { survey, WEIGHTED } from "./weighted.js";

const [table, held] = [survey(80), survey(40, 1)];
const features = ["a", "b"];
const repeated = ({ columns, rows }) => ({
  columns,
  rows: rows.flatMap((row) => Array(row.at(-1)).fill(row)),
});
const changed = (change) => ({ ...table, rows: table.rows.map((row, at) => row.with(-1, change(row, at))) });

test("whole weights give the scores, the baseline and the search of repeated rows", async () => {
  for (const [target, model] of [
    ["votes", { type: "KernelLogisticRegression", classWeight: "balanced", tol: 1e-10 }],
    ["size", { type: "SVC", tol: 1e-10 }],
    ["income", { type: "SVR", tol: 1e-10, targetTransform: "standardize" }],
  ]) {
    const numbers = async (form, weight) => {
      const parts = {
        table: form(table),
        validation: { table: form(survey(30, 2)) },
        test: { table: form(held) },
      };
      const { scores, baseline, search } = await run({
        data: { ...parts, target, features, weight },
        steps: [{ type: "StandardScaler" }, model],
        search: { grid: { C: [0.3, 3] }, cv: "validation" },
      });
      return [scores, baseline, search.results.map(({ meanScore }) => meanScore)];
    };
    assertSame(await numbers((rows) => rows, "times"), await numbers(repeated), 1e-7, target);
  }
});

test("the baseline answers with the heaviest class, not the commonest", async () => {
  const data = { table, target: "votes", features };
  const answers = await Promise.all(
    [data, { ...data, weight: "share" }].map((given) => run({ data: given })),
  );
  assert.deepEqual(
    answers.map(({ baseline }) => baseline.prediction),
    ["no", "yes"],
  );
});

test("a row of weight 0 is not in the experiment, nor is a class of such rows", async () => {
  const isKept = (row) => row[5] !== "large";
  const data = { target: "size", features };
  const search = { cv: 3, nested: 2, permutations: 1 };
  const weighted = await run({
    data: { ...data, table: changed((row) => Number(isKept(row))), weight: "times" },
    search,
  });
  const removed = await run({
    data: { ...data, table: { ...table, rows: table.rows.filter(isKept) } },
    search,
  });
  for (const key of ["split", "scores", "baseline", "search"])
    assertSame(weighted[key], removed[key], 1e-9, key);
  assert.deepEqual(weighted.data, { ...removed.data, weight: "times" });
  assert.match(
    weighted.warnings.find(({ code }) => code === "zero-weight").message,
    /^Dropped \d+ rows whose "times" is 0/,
  );
});

test("the weight is no feature, and tableToXy hands it over", () => {
  const { featureNames, weights, rows } = ks.tableToXy(table, { target: "votes", weight: "share" });
  assert.ok(!featureNames.includes("share"));
  assert.deepEqual([...weights], table.rows.map((row) => row[7]).filter(Boolean));
  assert.ok(!rows.includes(5));
});

test("weights that cannot work are refused with the row and the remedy", async () => {
  const data = { table, target: "income", features, weight: "times" };
  const at3 = (value) => ({ table: changed((_, at) => (at === 3 ? value : 1)) });
  for (const [changes, pattern, type = "Ridge"] of [
    [at3(-1), /"times" is negative in row 5/],
    [at3(null), /"times" is empty in row 5/],
    [{ weight: "size" }, /"size" holds labels/],
    [{ table: changed(() => 0) }, /0 in every row/],
    [{ weight: "income" }, /is the target/],
    [{ test: { table: { ...held, columns: held.columns.with(-1, "other") } } }, /lacks "times"/],
    [{}, /GaussianProcessRegressor takes no sampleWeight/, "GaussianProcessRegressor"],
  ]) {
    await assert.rejects(run({ data: { ...data, ...changes }, steps: [{ type }] }), refusal(pattern));
  }
});

test("run names the weights, and predict scores a file by them if it can", async () => {
  const data = { file: "train.csv", test: { file: "test.csv" }, target: "income", features, weight: "share" };
  const gappy = { ...held, rows: held.rows.with(0, held.rows[0].with(7, null)) };
  const files = { "train.csv": toCsv(table), "test.csv": toCsv(held), "gappy.csv": toCsv(gappy) };
  const cwd = scratch({ ...files, "e.json": experiment({ data, steps: [{ type: "Ridge" }] }) });
  const { stdout } = await kernelscope(["run", "e.json", "--save-model", "m.json"], { cwd });
  assert.match(stdout, /Weights +"share", in every fit and score/);
  const r2 = new RegExp(`R² +${/R² +\S+ +(\S+)/.exec(stdout)[1]}`);
  const [whole, partial] = await Promise.all(
    ["test.csv", "gappy.csv"].map((file) => kernelscope(["predict", "m.json", file], { cwd })),
  );
  assert.match(whole.stderr, /weighted by "share"/);
  assert.match(whole.stderr, r2);
  assert.match(partial.stderr, /scores are not weighted/);
  assert.doesNotMatch(partial.stderr, r2);
});

test("init finds the same model whatever the unit of the weights", async () => {
  const inUnits = (unit) =>
    toCsv({
      columns: ["a", "b", "w", "votes"],
      rows: table.rows.map((row) => [row[1], row[2], row[7] * unit, row[4]]),
    });
  const cwd = scratch({ "ones.csv": inUnits(1), "thousands.csv": inUnits(1000) });
  const [ones, thousands] = await Promise.all(
    ["ones.csv", "thousands.csv"].map(async (file) =>
      JSON.parse((await kernelscope(["init", file, "--weight", "w", "--target", "votes"], { cwd })).stdout),
    ),
  );
  assert.deepEqual([ones.data.weight, ones.data.features], ["w", features]);
  const model = ones.steps.at(-1);
  assertSame(thousands.steps.at(-1), { ...model, C: model.C / 1000 }, 1e-15);
});

test("scikit-learn gives the same scores", async (t) => {
  const scripts = Object.values(WEIGHTED).map((given) => ks.toPython(given));
  const [now, oldest] = await Promise.all([python, oldestPython].map((which) => runScripts(scripts, which)));
  for (const [at, [name, given]] of Object.entries(WEIGHTED).entries()) {
    await t.test(name, async () => {
      const result = await ks.runExperiment(given, { workers: 0 });
      assertSameScores(now[at], result);
      assertSameScores(oldest[at], result, "the oldest scikit-learn");
    });
  }
});
