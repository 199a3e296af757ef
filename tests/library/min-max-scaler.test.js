import assert from "node:assert/strict";
import { test } from "node:test";
import { decisionSurface, linspace, MinMaxScaler, makeMoons, Pipeline, SVC } from "../../js/index.js";
import { assertClose, plain, testReference } from "../support/reference.js";

testReference("min_max_scaler", (options, { X, XTest }) => {
  const scaler = new MinMaxScaler(options).fit(X);
  const scaled = scaler.transform(XTest.slice(0, 5));
  const { dataMin, dataMax, dataRange, scale, min } = scaler;
  return {
    ...{ data_min: dataMin, data_max: dataMax, data_range: dataRange, scale, min },
    transform_head: scaled,
    inverse_transform_head: scaler.inverseTransform(scaled),
  };
});

test("the ends are exactly 0 and 1, however far a column lies from zero", () => {
  const X = [0, 1, 2, 3].map((step) => [1.7e15 + step, 0.1 + step / 7, -step]);
  const [first, second, , last] = new MinMaxScaler().fitTransform(X).toArray();
  assert.deepEqual(
    [first, last],
    [
      [0, 0, 1],
      [1, 1, 0],
    ],
  );
  assert.equal(second[0], 1 / 3);
});

test("a surface behind it is the model's values, and skips its rows unless it clips", (t) => {
  const { X, y } = makeMoons({ noise: 0.2 });
  const points = plain(linspace(-2, 2, 7)).flatMap((b) => plain(linspace(-3, 3, 9)).map((a) => [a, b]));
  for (const clip of [false, true]) {
    const model = new Pipeline([new MinMaxScaler({ featureRange: [-1, 2], clip }), new SVC()]).fit(X, y);
    const transform = t.mock.method(model.steps[0], "transform");
    const surface = decisionSurface(model, { x: [-3, 3], y: [-2, 2], width: 9, height: 7 });
    assert.equal(transform.mock.calls[0].arguments[0].rows, clip ? 63 : 1);
    assertClose(surface.data, model.decisionFunction(points), 1e-10);
  }
});

test("a range that is empty, reversed or too wide for a number is refused", () => {
  for (const featureRange of [[1, 1], [1, 0], [0], [-1e308, 1e308], ["0", "1"]]) {
    assert.throws(() => new MinMaxScaler({ featureRange }), { message: /featureRange .* low below high/ });
  }
  assert.throws(() => new MinMaxScaler().fit([[-1e308], [1e308]]), { code: "overflow" });
});
