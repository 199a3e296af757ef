import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { generators } from "../../js/data/generators.js";
import * as ks from "../../js/index.js";
import { assertClose, plain, testReference } from "../support/reference.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

testReference("make_moons", (params) => ks.makeMoons(params));
testReference("make_circles", (params) => ks.makeCircles(params));
testReference("make_blobs", (params) => ks.makeBlobs(params));

test("ordinary options give the lessons' data", () => {
  const { data } = JSON.parse(read("../reference/lessons.json"));
  const [plane, line] = [new ks.RandomState(42), new ks.RandomState(0)];
  const made = {
    xor: ks.makeXor({ randomState: plane }),
    moons: ks.makeMoons({ nSamples: 256, randomState: plane }),
    checkerboard: ks.makeCheckerboard({ randomState: 42 }),
    curve: ks.makeCurve({ randomState: line }),
    spiral: ks.makeSpiral({ randomState: line }),
  };
  for (const [name, { X, y }] of Object.entries(made)) {
    assertClose(X, data[name].X, 1e-14, `${name} X`);
    assertClose(y, data[name].y, 1e-14, `${name} y`);
  }
  const { truth, domain } = generators.curve;
  assertClose(truth(ks.linspace(...domain(), 100)), data.curve.y_test, 1e-14);
});

for (const [name, { make, schema }] of Object.entries(generators)) {
  test(`${name} is repeatable, follows its seed and makes any number of rows`, () => {
    assert.deepEqual(make(), make());
    assert.notDeepEqual(make({ randomState: 1 }), make({ randomState: 2 }));
    for (const nSamples of [1, 2, 3, 101]) {
      const { X, y } = make({ nSamples });
      assert.deepEqual([X.rows, y.length], [nSamples, nSamples]);
      assert.ok([...X.data, ...y].every(Number.isFinite));
    }
    for (const [option, { slider }] of Object.entries(schema)) {
      if (slider) assert.notDeepEqual(make({ [option]: slider.min }), make({ [option]: slider.max }), option);
    }
  });
}

test("noise moves the points of a pattern and keeps their labels", () => {
  const [clean, noisy] = [0, 0.25].map((noise) => ks.makeXor({ nSamples: 5000, noise }));
  assert.deepEqual(noisy.y, clean.y);
  assertClose(ks.meanSquaredError(noisy.X.data, clean.X.data), 0.25 ** 2, 0.003);
});

test("pure noise has balanced classes that no feature predicts", () => {
  const { X, y } = generators.noise.make({ nSamples: 4000, nFeatures: 1 });
  assert.equal(y.filter(Boolean).length, 2000);
  assertClose(ks.rocAucScore(y, X.data), 0.5, 0.03);
});

for (const name of ["breast-cancer", "iris", "wine", "diabetes"]) {
  test(`loadDataset("${name}") is exactly its CSV file`, () => {
    const lines = read(`../../datasets/${name.replace("-", "_")}.csv`)
      .trim()
      .split(/\r?\n/);
    const [header, ...rows] = lines.map((line) => line.split(","));
    const { X, y, featureNames, targetName, task, credit } = ks.loadDataset(name);
    assert.deepEqual([...featureNames, targetName], header);
    assert.deepEqual(
      X.toArray(),
      rows.map((row) => row.slice(0, -1).map(Number)),
    );
    assert.deepEqual(
      plain(y),
      rows.map((row) => (task === "regression" ? Number(row.at(-1)) : row.at(-1))),
    );
    assert.match(credit, /Wolberg|Fisher|Forina|Efron/);
  });
}

test("changing a loaded dataset does not change the next", () => {
  const first = ks.loadDataset("iris");
  first.X.data.fill(0);
  first.y.fill("");
  const { X, y } = ks.loadDataset("iris");
  assert.deepEqual([X.data[0], y[0]], [5.1, "setosa"]);
});

test("linspace gives NumPy's bits", () => {
  assert.deepEqual(plain(ks.linspace(0, 0.5, 6)), [0, 0.1, 0.2, 0.30000000000000004, 0.4, 0.5]);
  assert.deepEqual(
    [0, 1, 2].map((num) => plain(ks.linspace(3, -1, num))),
    [[], [3], [3, -1]],
  );
  assert.equal(ks.linspace(0, 1).length, 50);
});

test("geomspace gives NumPy's values, and round ones exactly", () => {
  const decades = Array.from({ length: 41 }, (_, i) => Number(`1e${i - 20}`));
  const octaves = Array.from({ length: 31 }, (_, i) => 2 ** (i - 15));
  for (const values of [decades, octaves, [2, 20, 200, 2000], [-100, -10, -1], [Math.PI, Math.E], [7]]) {
    assert.deepEqual(plain(ks.geomspace(values[0], values.at(-1), values.length)), values);
  }
  assert.deepEqual(
    plain(ks.geomspace(0.001, 1, 5)),
    [0.001, 0.005623413251903491, 0.03162277660168379, 0.1778279410038923, 1],
  );
});

test("a bad request for data is named", () => {
  for (const [call, code, message] of [
    [() => ks.loadDataset("breast_cancer"), "unknown-dataset", /Did you mean "breast-cancer"/],
    [() => ks.loadDataset("constructor"), "unknown-dataset", /Choose from/],
    [() => ks.loadDataset(), "unknown-dataset", /undefined/],
    [() => ks.makeMoons(100), "invalid-option", /options are 100/],
    [() => ks.makeMoons({ n_samples: 5 }), "unknown-option", /"nSamples"/],
    [() => ks.makeMoons({ nSamples: 1e9 }), "invalid-option", /at most 10000000/],
    [() => ks.makeSpiral({ noise: -1 }), "invalid-option", /noise is -1/],
    [() => ks.makeCircles({ factor: 1 }), "invalid-option", /below 1/],
    [() => ks.makeBlobs({ clusterStd: [1, 2] }), "invalid-option", /2 values for 3 blobs/],
    [() => ks.makeBlobs({ centers: [[0, 0], [1]] }), "ragged-rows", /centers\[1\]/],
    [() => ks.makeBlobs({ centerBox: [1, 0] }), "invalid-option", /low, high/],
    [() => ks.makeBlobs({ nSamples: 1e7, nFeatures: 1000 }), "too-large", /1 GiB/],
    [() => ks.geomspace(-3, 3, 7), "invalid-option", /not exponents/],
    [() => ks.geomspace(0, 1, 7), "invalid-option", /from 0 to 1/],
    [() => ks.linspace(0, 1, 0.1), "invalid-option", /num is 0.1/],
    [() => ks.linspace(0, Number.NaN), "invalid-option", /stop is NaN/],
  ]) {
    assert.throws(call, { name: "KernelscopeError", code, message });
  }
});

test("a formula gives the target, in one feature or several", () => {
  const { X, y } = ks.makeFormula({ y: "x[1] * sum(x^2)", nFeatures: 2, range: [3, 4], noise: 0 });
  assertClose(
    y,
    X.toArray().map(([a, b]) => b * (a * a + b * b)),
    1e-15,
  );
  assert.ok(X.data.every((value) => value >= 3 && value < 4));
  assert.deepEqual(ks.makeFormula({ y: "sin(3 * x)" }), ks.makeFormula());
  assert.throws(() => ks.makeFormula({ y: "x[1]" }), /feature 1, but the rows have 1 feature/);
  assert.throws(() => ks.makeFormula({ y: "dot(x, z)" }), /character 8 .*"z" is not known/);
  assert.throws(() => ks.makeFormula({ y: "log(x)" }), { code: "undefined-formula" });
});
