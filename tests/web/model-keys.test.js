// The charts' data for a model with a threshold or a transformed target.
import assert from "node:assert/strict";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { makeCurve } from "../../js/index.js";
import { Run } from "../../web/engine/worker/run.js";
import { Mark } from "../../web/shared/marks.js";
import { assertClose } from "../support/reference.js";
import { tasks } from "./tasks.js";

const curve = makeCurve({ nSamples: 50 });
const rows = Array.from(curve.y, (value, row) => [curve.X.data[row], 1e5 * Math.exp(value / 4)]);
const PRICES = { table: { columns: ["x", "price"], rows }, target: "price" };

const runOf = (data, model) =>
  new Run(normalizeExperiment({ kernelscope: 1, data, split: { testSize: 0 }, steps: [model] }), false);
const dataOf = (name, run, options = {}) => tasks.get(name)(run, options);

for (const targetTransform of ["standardize", "log"]) {
  test(`with "${targetTransform}", exactly the rows outside the drawn tube, or on it, are support vectors`, () => {
    const run = runOf(PRICES, { type: "SVR", C: 10, gamma: 1, epsilon: 0.4, tol: 1e-9, targetTransform });
    const { marks } = dataOf("curve", run).points;
    const isSupport = rows.map(([x, price]) => {
      const [{ above, below }] = dataOf("curve", run, { ranges: { x: [x, x + 1] } }).bands;
      return price > above[0] * (1 - 1e-6) || price < below[0] * (1 + 1e-6);
    });
    assert.deepEqual(
      Array.from(marks, (mark) => Boolean(mark & Mark.support)),
      isSupport,
    );
    assert.equal(new Set(isSupport).size, 2);
  });

  test(`with "${targetTransform}", the contributions add up to the prediction, or to its logarithm`, () => {
    const run = runOf(PRICES, { type: "KernelRidge", kernel: "rbf", targetTransform });
    const { terms, intercept, total, predicted, isLog } = dataOf("contributions", run);
    assertClose(
      terms.reduce((sum, { value }) => sum + value, intercept),
      total,
      1e-12,
    );
    assertClose(isLog ? Math.exp(total) : total, predicted, 1e-12);
  });
}

test("standardising the target leaves the weights of a ridge model as they are", () => {
  const weights = (targetTransform) => dataOf("weights", runOf(PRICES, { type: "Ridge", targetTransform }));
  assertClose(weights("standardize").outputs[0].values, weights(null).outputs[0].values, 1e-12);
});

test("a step's threshold draws the boundary that the same one in a view does", () => {
  for (const [type, threshold] of [
    ["SVC", -0.5],
    ["KernelLogisticRegression", 0.3],
  ]) {
    const data = { generator: "moons", noise: 0.3, positiveClass: 0 };
    const own = dataOf("boundary", runOf(data, { type, threshold }));
    const viewed = dataOf("boundary", runOf(data, { type }).as({ threshold }));
    assert.deepEqual([own.surface, own.predicted], [viewed.surface, viewed.predicted]);
    assert.notDeepEqual(own.predicted, dataOf("boundary", runOf(data, { type })).predicted);
  }
});

test("the curves that refit the model reach its parameters through the wrapper", async () => {
  const work = { signal: new AbortController().signal, report() {}, pause: async () => {} };
  for (const [data, model] of [
    [
      { generator: "moons", nSamples: 40 },
      { type: "SVC", threshold: 0.3 },
    ],
    [PRICES, { type: "SVR", targetTransform: "log" }],
  ]) {
    for (const name of ["validation-curve", "learning-curve", "loss-path"]) {
      const { curves } = await tasks.get(name)(runOf(data, model), { param: "C" }, work);
      assert.ok(curves[0].ys.some(Number.isFinite), name);
    }
  }
});
