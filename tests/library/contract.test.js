// What every estimator promises.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { toMatrix } from "../../js/core/input.js";
import { KernelscopeError, modelFromJSON } from "../../js/index.js";
import { answers, dataFor, firmAnswers, makers, roleOf, takesTwoClasses } from "../support/estimators.js";
import { assertClose, plain } from "../support/reference.js";

/** Their result depends on a row's position: through the folds, the rows sampled or the order of the columns made. */
const POSITIONAL = [
  "CalibratedClassifierCV",
  "TunedThresholdClassifierCV",
  "BayesSearchCV",
  "GridSearchCV",
  "RandomizedSearchCV",
  "HalvingGridSearchCV",
  "HalvingRandomSearchCV",
  "Nystroem",
  "KernelFeatures",
];

const numbersIn = (said) =>
  Object.values(said)
    .flat(2)
    .filter((value) => typeof value === "number");

function assertAnswersClose(got, want, tolerance) {
  for (const [method, values] of Object.entries(want)) {
    if (typeof values[0] === "string") assert.deepEqual(got[method], values);
    else assertClose(got[method], values, tolerance, method);
  }
}

/** As exact as the solver can be, so that only rounding separates two fits. */
const tightened = (model) => ((model._wrapped ?? model).params.tol ? model.clone({ tol: 1e-12 }) : model);

const hasTarget = (model) => ["classifier", "regressor"].includes(roleOf(model));

function lifeCycle(make, { X, y }) {
  test("fit returns it; a clone is unfitted, and fits to the same bits", () => {
    const model = make();
    assert.throws(() => answers(model, X), { code: "not-fitted" });
    assert.equal(model.fit(X, y), model);
    assert.equal(model.nFeaturesIn, 3);
    assert.ok(Object.isFrozen(model.params));
    const clone = model.clone();
    assert.equal(clone.constructor, model.constructor);
    assert.throws(() => answers(clone, X), { code: "not-fitted" });
    assert.deepEqual(clone.fit(X, y).toJSON(), model.toJSON());
  });

  test("a refit forgets the fit before", () => {
    const other = dataFor(make(), { rows: 31, cols: 5, seed: 1, classes: [7, 3] });
    assert.deepEqual(make().fit(other.X, other.y).fit(X, y).toJSON(), make().fit(X, y).toJSON());
  });

  test("it survives saving, fitted or not", () => {
    const model = make().fit(X, y);
    const loaded = modelFromJSON(JSON.parse(JSON.stringify(model)));
    assert.equal(loaded.constructor, model.constructor);
    assert.deepEqual(answers(loaded, X), answers(model, X));
    assert.equal(JSON.stringify(loaded), JSON.stringify(model));
    assert.deepEqual(modelFromJSON(JSON.stringify(make())).fit(X, y).toJSON(), model.toJSON());
  });

  test("it neither changes its input nor keeps hold of it", () => {
    const [rows, labels] = [toMatrix(X), typeof y[0] === "number" ? Float64Array.from(y) : [...y]];
    const model = make().fit(rows, labels);
    const said = answers(model, rows);
    assert.deepEqual([plain(rows), plain(labels)], [X, y]);
    rows.data.fill(9);
    labels.reverse();
    assert.deepEqual(answers(model, X), said);
    assert.deepEqual(answers(make().fit(X, y), X), said);
  });
}

function oddData(type, make, { X, y }) {
  test("a row gets the same answer alone as among others", () => {
    const model = make().fit(X, y);
    const last = Object.entries(answers(model, X)).map(([method, values]) => [method, values.slice(-1)]);
    assertAnswersClose(answers(model, X.slice(-1)), Object.fromEntries(last), 1e-12);
  });

  if (!POSITIONAL.includes(type)) {
    test("the order of the training rows does not matter", () => {
      const model = tightened(make());
      const reversed = answers(model.clone().fit(X.toReversed(), y.toReversed()), X);
      assertAnswersClose(reversed, firmAnswers(model.fit(X, y), X), 1e-6);
    });
  }

  const withFirst = (value) => X.map(([, ...rest], i) => [value(i), ...rest]);
  for (const [name, data] of Object.entries({
    "one feature": dataFor(make(), { cols: 1 }),
    "more features than rows": dataFor(make(), { rows: 9, cols: 17 }),
    "a constant column": { X: withFirst(() => 7), y },
    "only constant columns": { X: X.map(() => [1, 0, 3]), y },
    "repeated rows": { X: X.map((_, i) => X[i % 5]), y },
    "Unix times": { X: withFirst((i) => 1.7e9 + i), y },
  })) {
    test(`${name}: finite answers`, () => {
      const numbers = numbersIn(answers(make().fit(data.X, data.y), data.X));
      assert.ok(numbers.length > 0 && numbers.every(Number.isFinite));
    });
  }

  for (const [name, data] of Object.entries({
    "one row": { X: X.slice(0, 1), y: y.slice(0, 1) },
    "huge values": { X: X.map((row) => row.map((value) => value * 1e200)), y },
    "tiny values": { X: X.map((row) => row.map((value) => value * 1e-200)), y },
  })) {
    test(`${name}: finite answers, or an error of ours`, () => {
      let said;
      try {
        said = answers(make().fit(data.X, data.y), data.X);
      } catch (error) {
        assert.ok(error instanceof KernelscopeError && error.code !== "internal", error);
        return;
      }
      assert.ok(numbersIn(said).every(Number.isFinite));
    });
  }
}

function badInput(make, { X, y }) {
  test("bad input is refused by name, and the last fit is kept", () => {
    const model = make().fit(X, y);
    const said = answers(model, X);
    const withCell = (value) => X.with(2, X[2].with(1, value));
    const mistakes = [
      [X.with(2, [1]), y, "ragged-rows", /X\[2\] has 1 value/],
      [withCell(Infinity), y, "not-finite", /X\[2\]\[1\] is Infinity/],
      [withCell("5"), y, "invalid-input", /X\[2\]\[1\] is "5"/],
      [[], [], "invalid-input", /0 rows/],
      [[1, 2, 3], y, "invalid-input", /not a row/],
      [undefined, y, "invalid-input", /X is/],
    ];
    if (!model._acceptsMissing) mistakes.push([withCell(Number.NaN), y, "not-finite", /SimpleImputer/]);
    if (hasTarget(model)) {
      mistakes.push([X, y.slice(1), "length-mismatch", /23 values/], [X, y.with(4, null), /./, /y\[4\]/]);
    }
    if (roleOf(model) === "classifier") mistakes.push([X, y.map(() => "a"), /./, /"a"/]);
    for (const [rows, labels, code, message] of mistakes) {
      assert.throws(() => model.fit(rows, labels), { name: "KernelscopeError", code, message });
    }
    assert.throws(() => answers(model, [[1, 2]]), { code: "shape-mismatch" });
    assert.throws(() => model.clone({ nonsense: 1 }), { code: "unknown-option", message: /nonsense/ });
    assert.deepEqual(answers(model, X), said);
  });

  test("weights that are not given by name are refused, not ignored", () => {
    const model = make().fit(X, y);
    const weights = y.map(() => 1);
    for (const method of hasTarget(model) ? ["fit", "score"] : ["fit"]) {
      assert.throws(() => model[method](X, y, { sample_weight: weights }), { code: "unknown-option" });
      assert.throws(() => model[method](X, y, weights), { code: "invalid-option" });
    }
  });

  test("every parameter refuses a value of the wrong kind", () => {
    const model = make();
    for (const key of Object.keys(model.params)) {
      const message = new RegExp(`${key.replace(/.*__/, "")} is NaN\\. It must be`);
      assert.throws(() => model.clone({ [key]: Number.NaN }), { code: "invalid-option", message });
    }
  });
}

function classifier(make) {
  for (const classes of [
    [10, 2],
    ["yes", "no"],
    [10, -1, 2, 0],
    ["b", "c", "a"],
  ]) {
    test(`labels ${classes} come back as given, and scores agree with predictions`, () => {
      const { X, y } = dataFor(make(), { rows: 60, classes });
      const model = make().fit(X, y);
      const sorted = classes.toSorted((a, b) => (a < b ? -1 : 1));
      assert.deepEqual(plain(model.classes), sorted);
      const { predict, decisionFunction, predictProba } = answers(model, X);
      const highest = (row) => sorted[Array.isArray(row) ? row.indexOf(Math.max(...row)) : Number(row > 0)];
      assert.deepEqual(decisionFunction.map(highest), predict);
      assert.equal(model.score(X, y), y.filter((label, i) => label === predict[i]).length / 60);
      assert.ok(model.score(X, y) > 1 / classes.length + 0.1);
      if (!predictProba) return;
      assert.deepEqual(predictProba.map(highest), predict);
      const sums = predictProba.map((row) => row.reduce((a, b) => a + b));
      assertClose(sums, Array(60).fill(1), 1e-14);
    });
  }
}

for (const [type, make] of Object.entries(makers)) {
  describe(type, () => {
    const data = dataFor(make());
    lifeCycle(make, data);
    oddData(type, make, data);
    badInput(make, data);
    // A threshold parts predictions from scores on purpose; wrappers.test.js has its checks.
    if (roleOf(make()) === "classifier" && !takesTwoClasses(make())) classifier(make);
  });
}
