import assert from "node:assert/strict";
import { test } from "node:test";
import { estimatorClasses } from "../../js/estimators/catalog.js";
import {
  ColumnTransformer,
  decisionSurface,
  KernelRidge,
  OneHotEncoder,
  Pipeline,
  SimpleImputer,
  StandardScaler,
} from "../../js/index.js";
import { assertClose } from "../support/reference.js";

const _ = Number.NaN;
const X = [
  [1, 0, 7],
  [_, 2, 8],
  [3, 0, 9],
];
const mixed = (options) =>
  new ColumnTransformer(
    [
      ["levels", new OneHotEncoder(), [1]],
      ["numbers", new Pipeline([new SimpleImputer(), new StandardScaler()]), [0]],
    ],
    options,
  );
const restore = (saved) => estimatorClasses.get(saved.type)._restore(saved, restore);
const z = Math.sqrt(1.5);

test("results stand side by side in the order of the entries, then the remainder", () => {
  const want = [
    [1, 0, -z, 7],
    [0, 1, 0, 8],
    [1, 0, z, 9],
  ];
  const model = mixed({ remainder: "passthrough" });
  assertClose(model.fitTransform(X), want, 1e-15);
  assertClose(model.transform([[_, -1, 5]]), [[0, 0, 0, 5]], 0);
  assert.deepEqual(model._featureNames(["a", "b", "c"]), ["b_0", "b_2", "a", "c"]);
  assert.equal(mixed().fitTransform(X).cols, 3);
});

test("entries may go without a name, an estimator or columns", () => {
  const model = new ColumnTransformer(
    [
      [new SimpleImputer(), [0]],
      [new SimpleImputer(), []],
      ["drop", [1]],
      ["passthrough", [2, 2]],
    ],
    { remainder: "passthrough" },
  );
  assert.deepEqual(model.fitTransform(X).toArray()[1], [2, 8, 8]);
  assert.equal(model.params["simpleimputer-2__strategy"], "mean");
});

test("a clone takes full keys and bare names, through a pipeline too", () => {
  const model = new Pipeline([mixed(), new KernelRidge()]);
  const { params } = model.clone({ strategy: "median", columntransformer__levels__drop: "first" });
  assert.equal(params.columntransformer__numbers__simpleimputer__strategy, "median");
  assert.equal(params.columntransformer__levels__drop, "first");
  assert.equal(mixed().clone({ remainder: "passthrough" }).fitTransform(X).cols, 4);
  assert.throws(() => mixed().clone({ remaindr: "drop" }), /Did you mean "remainder"/);
});

test("a missing value is named by its place in X, and a failed fit changes nothing", () => {
  const model = new ColumnTransformer([
    ["numbers", new SimpleImputer(), [0]],
    ["levels", new OneHotEncoder(), [1]],
  ]).fit(X);
  const before = model.toJSON();
  assert.throws(() => model.fit([[100, _, 1]]), /X\[0\]\[1\] is NaN.*"levels"/);
  assert.throws(() => model.fit([[100]]), /column 1, but X has 1 column/);
  assert.deepEqual(model.toJSON(), before);
});

test("malformed entries are refused", () => {
  const scaler = new StandardScaler();
  const entries = [
    [],
    [scaler],
    [["a", new KernelRidge(), [0]]],
    [["a", scaler, ["age"]]],
    [["a", scaler, 0]],
    [["a__b", scaler, [0]]],
    [
      ["a", scaler, [0]],
      ["a", "drop", [1]],
    ],
    [
      ["a", scaler, [0]],
      ["b", scaler, [1]],
    ],
  ];
  for (const bad of entries) assert.throws(() => new ColumnTransformer(bad), { code: "invalid-option" });
  assert.throws(() => new ColumnTransformer([["drop", [0]]]).fit([[1]]), /no column is left/);
});

test("it is saved and restored, and a damaged copy is refused", () => {
  const model = mixed({ remainder: "passthrough" }).fit(X);
  const saved = () => JSON.parse(JSON.stringify(model));
  assert.deepEqual(restore(saved()).transform(X), model.transform(X));
  for (const columns of [[3], [0, 1]]) {
    const copy = saved();
    copy.params.transformers[0][2] = columns;
    assert.throws(() => restore(copy), { code: "damaged-model" });
  }
});

test("a surface passes through it", () => {
  const model = new Pipeline([mixed(), new KernelRidge({ kernel: "rbf" })]).fit(X, [1, 2, 4]);
  const plane = { origin: [0, 2, 0], xAxis: [1, 0, 0], yAxis: [0, 0, 1] };
  const surface = decisionSurface(model, { x: [1, 3], y: [0, 1], width: 2, height: 1, plane });
  const corners = [1, 3].map((x) => [x, 2, 0]);
  assertClose(surface.data, model.predict(corners), 1e-14);
});
