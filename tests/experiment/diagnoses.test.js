// `result.advice`: each fault is named, its cure cures, and a healthy fit hears nothing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { changeFor } from "../../js/experiment/remedies.js";
import { runExperiment, SVR } from "../../js/index.js";
import { kernelscope, scratch } from "../cli/support.js";
import { AILMENTS, dataOf, drawn, patients, prices, SCALER, svm } from "../support/ailments.js";
import { frauds, sorted } from "../support/first-tables.js";

const whole = (changes) => normalizeExperiment({ kernelscope: 1, ...changes }, { keepKeys: true });
const run = (changes) => runExperiment(whole(changes), { workers: 0 });
const codesOf = async (changes) => (await run(changes)).advice.map(({ code }) => code);
/** On rows that no diagnosis has seen, where there are any. */
const scoreOf = ({ scores: { test }, search }) => test?.r2 ?? test?.balancedAccuracy ?? search.bestScore;
const ridge = [SCALER, { type: "Ridge" }];

for (const [code, action, , changes] of AILMENTS) {
  test(`${code} is cured by ${action}: ${JSON.stringify(changes.steps.at(-1))}`, async () => {
    const before = await run(changes);
    const [cause, ...rest] = before.advice;
    assert.equal(cause?.code, code, JSON.stringify(before.advice));
    assert.ok(rest.length <= 1 && rest.every((one) => one.code === "below-baseline"));
    assert.match(cause.problem, /\d/);
    assert.doesNotMatch(cause.message, /\d{7}|NaN|undefined/);
    assert.deepEqual(
      cause.remedies.map((remedy) => remedy.action),
      [action],
    );
    assert.deepEqual(JSON.parse(JSON.stringify(before.advice)), before.advice);

    const after = await run({ ...whole(changes), ...changeFor(whole(changes), cause.remedies[0]) });
    assert.deepEqual(after.advice, []);
    if (code === "giveaway-feature") {
      assert.deepEqual(after.data.features, before.data.features.slice(0, 2));
    } else assert.ok(scoreOf(after) > scoreOf(before) + 0.05, `${scoreOf(before)} to ${scoreOf(after)}`);
  });
}

test("a cause is followed by below-baseline, with the very scores that the result has", async () => {
  const { advice, scores, baseline, warnings } = await run({
    data: prices(200),
    split: { validationSize: 0.25 },
    steps: [SCALER, { type: "SVR" }],
    expect: { "advice.length": 2, "advice[1].code": "below-baseline" },
  });
  assert.deepEqual(
    advice.map(({ code }) => code),
    ["unscaled-target", "below-baseline"],
  );
  assert.deepEqual(advice[1].values, {
    metric: "r2",
    score: scores.validation.r2,
    baseline: baseline.validation.r2,
    source: "validation",
  });
  assert.deepEqual(
    warnings.filter(({ code }) => /baseline|unscaled/.test(code)),
    [],
  );
});

test("weights count in the evidence as they do in the scores", async () => {
  const noise = drawn(["a", "count", "y"], 200, ([a, b, c]) => [a, 1 + 9 * Number(b > 1), c]);
  const { advice, scores } = await run({
    data: { ...noise, features: ["a"], weight: "count" },
    split: { validationSize: 0.3 },
    steps: [{ type: "ElasticNet" }],
  });
  assert.equal(advice.at(-1).values.score, scores.validation.r2);
});

test("pure noise is called no better than the baseline, and is promised no cure", async () => {
  for (const nSamples of [60, 400, 1500]) {
    for (const changes of [
      { data: { generator: "noise", nSamples, nFeatures: 5 }, steps: [SCALER, svm()] },
      { data: drawn(["a", "b", "y"], nSamples, ([a, b, c]) => [a, b, c]), steps: [SCALER, { type: "SVR" }] },
    ]) {
      const { advice } = await run(changes);
      assert.deepEqual(
        advice.map(({ code, remedies }) => [code, remedies]),
        [["below-baseline", []]],
      );
    }
  }
});

test("the test rows have no say, even through a step that leaks", async () => {
  const { table } = prices(200);
  const spoilt = table.rows
    .slice(0, 50)
    .map(([id, area, built, district]) => [id, 100 * area, built, district, id]);
  for (const steps of [[{ type: "SVR" }], [{ ...SCALER, fitOn: "all-rows" }, { type: "SVR" }]]) {
    const [first, second] = await Promise.all(
      [table.rows.slice(0, 50), spoilt].map((rows) =>
        run({ data: { ...prices(200), test: { table: { ...table, rows } } }, steps }),
      ),
    );
    assert.notEqual(first.scores.test.r2, second.scores.test.r2);
    assert.ok(first.advice.length > 0);
    assert.deepEqual(first.advice, second.advice);
  }
});

test("a healthy fit of a large table is tried only on a small sample", async (t) => {
  const fits = t.mock.method(SVR.prototype, "_solve");
  const steps = [SCALER, { type: "SVR", targetTransform: "log" }];
  assert.deepEqual(await codesOf({ data: prices(3000), steps }), []);
  const [own, ...trials] = fits.mock.calls.map(({ arguments: [X] }) => X.rows);
  assert.equal(own, 2250);
  assert.deepEqual(trials, [300, 300, 300]);
  fits.mock.resetCalls();
  await run({ data: prices(3000), split: { validationSize: 0.2 }, steps });
  assert.equal(fits.mock.callCount(), 1);
});

test("the built-in data with the usual models get no advice", async () => {
  const classifiers = [
    svm(),
    { type: "KernelRidgeClassifier", kernel: "rbf" },
    { type: "KernelLogisticRegression" },
  ];
  const regressors = [{ type: "SVR" }, { type: "KernelRidge", kernel: "rbf" }, { type: "Ridge" }];
  const cases = [
    ...["iris", "wine", "breast-cancer"].flatMap((dataset) =>
      [...classifiers, { type: "LogisticRegression" }].map((model) => [{ dataset }, model]),
    ),
    ...["moons", "circles", "blobs", "xor"].flatMap((generator) =>
      classifiers.map((model) => [{ generator, nSamples: 300 }, model]),
    ),
    ...["diabetes", "co2"].flatMap((dataset) =>
      regressors.map((model) => [{ dataset }, { ...model, targetTransform: "standardize" }]),
    ),
  ];
  for (const [data, model] of cases) {
    for (const more of [{}, { split: { validationSize: 0.25, randomState: 1 } }, { search: {} }]) {
      const changes = { data, steps: [SCALER, model], ...more };
      assert.deepEqual(await codesOf(changes), [], JSON.stringify(changes));
    }
  }
});

test("what only looks like a fault gets none", async () => {
  const steps = [SCALER, svm()];
  const cases = {
    "one true cause": {
      data: drawn(["a", "b", "y"], 300, ([a, b, c]) => [a, b, 3 * a + c / 10]),
      steps: ridge,
    },
    "an exact law": { data: drawn(["a", "b", "y"], 300, ([a, b]) => [a, b, 3 * a + 2 * b]), steps: ridge },
    "a cut in one feature": {
      data: drawn(["a", "b", "y"], 300, ([a, b]) => [a, b, a > 0 ? "up" : "down"]),
      steps,
    },
    "classes far apart": { data: patients((isIll, chance) => 8 * isIll + chance), steps },
    "a rare class that is found": {
      data: drawn(["a", "b", "y"], 400, ([a, b, c]) => (c > 1.6 ? [a + 9, b, "x"] : [a, b, "o"])),
      steps,
    },
    "a rare class that is weighed": {
      data: dataOf(frauds(600)),
      steps: [SCALER, svm({ classWeight: "balanced" })],
    },
    "sorted rows, shuffled by the split": {
      data: dataOf(sorted(200)),
      steps: [SCALER, { type: "SVR" }],
      search: {},
    },
    "sorted classes in stratified folds": {
      data: { dataset: "iris" },
      split: { testSize: 0 },
      steps,
      search: {},
    },
    "a forecast": { data: { dataset: "co2" }, split: { shuffle: false, validationSize: 0.2 }, steps: ridge },
    "unscaled, and none the worse": { data: { dataset: "iris" }, steps: [svm()] },
    "a linear model of prices": { data: prices(200), steps: [{ type: "LinearRegression" }] },
  };
  for (const [name, changes] of Object.entries(cases)) assert.deepEqual(await codesOf(changes), [], name);
});

test("a fit that did not finish is left to its warning", async () => {
  const { advice, warnings } = await run({ data: { dataset: "wine" }, steps: [svm({ maxIter: 1 })] });
  assert.equal(warnings[0].code, "not-converged");
  assert.deepEqual(
    advice.flatMap(({ remedies }) => remedies),
    [],
  );
});

test("run prints the advice of each variant once, in the file's keys, and --json has it too", async () => {
  const { columns, rows } = patients((isIll) => isIll).table;
  const folder = scratch({
    "wards.csv": [columns, ...rows].join("\n"),
    "wards.json": JSON.stringify({
      kernelscope: 1,
      data: { file: "wards.csv", target: "ill" },
      steps: [svm()],
      expect: { "warnings.length": 0 },
      variants: [{ label: "Same" }, { label: "Wine", data: { dataset: "wine" } }],
    }),
  });
  const text = await kernelscope(["run", "wards.json"], { cwd: folder });
  assert.equal(text.status, 0, text.stderr);
  const lines = text.stdout.split("\n").filter((line) => line.includes("Advice"));
  assert.equal(lines.length, 2);
  assert.match(lines[0], /^ {2}Advice \(giveaway-feature\): .* Add "ward" to data\.exclude\.$/);
  assert.match(lines[1], /^ {2}Advice for Wine \(unscaled-features\): .*"StandardScaler"/);
  const { advice, variants } = JSON.parse(
    (await kernelscope(["run", "wards.json", "--json"], { cwd: folder })).stdout,
  );
  assert.equal(variants[1].advice[0].code, "unscaled-features");

  const given = whole({ data: { file: "wards.csv", target: "ill" }, steps: [svm()] });
  const cured = await runExperiment(
    { ...given, ...changeFor(given, advice[0].remedies[0]) },
    { baseDir: folder },
  );
  assert.deepEqual(cured.data.features, ["age", "weight"]);
});

test("every code is documented", () => {
  const docs = readFileSync(new URL("../../docs/warnings.md", import.meta.url), "utf8");
  for (const [code] of AILMENTS) assert.ok(docs.includes(`\`${code}\``), code);
});
