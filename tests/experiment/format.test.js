import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { estimatorClasses } from "../../js/estimators/catalog.js";
import { valuesOf } from "../../js/experiment/format/grid.js";
import { expandVariants, normalizeExperiment, parseJson } from "../../js/experiment/format/index.js";
import { searchedOf } from "../../js/experiment/format/searched.js";
import { stepClasses } from "../../js/experiment/format/steps.js";
import { LIMITS } from "../../js/experiment/limits.js";
import { experiment, refusal } from "./support.js";

const normalize = (changes, options) => normalizeExperiment(experiment(changes), options);
const scaled = (model) => ({ steps: [{ type: "StandardScaler" }, model] });
const grid = (entries, rest) => ({ search: { grid: entries, ...rest } });
const regression = { data: { dataset: "diabetes" }, steps: [{ type: "Ridge" }] };
const many = (count) => ({ linspace: [1, 2, count] });

const MISTAKES = [
  [{ kernelscope: undefined }, /^kernelscope is missing.*"kernelscope": 1/],
  [{ kernelscope: "1" }, /^kernelscope is "1"/],
  [{ kernelscope: undefined, kernelscopeModel: 1 }, /saved model, not an experiment/],
  [{ kernelscope: undefined, kernelscopeHandIn: 1 }, /hand-in, not an experiment/],
  [{ step: [] }, /^step is not a known setting. Did you mean "steps"\?/],
  [{ data: undefined }, /^data is missing/],
  [{ data: "iris" }, /^data is "iris".*\{ "dataset": "iris" \}/],
  [{ data: {} }, /^data names no source/],
  [{ data: { dataset: "breast_cancer" } }, /^data\.dataset .* Did you mean "breast-cancer"\?/],
  [{ data: { dataset: "iris", file: "a.csv" } }, /^data has both "dataset" and "file"/],
  [{ data: { generator: "moons", n_samples: 5 } }, /^data\.n_samples .* "nSamples"/],
  [{ data: { generator: "moons", nSamples: 5e6 } }, /^data has 5,000,000 rows.*1,000,000 rows/],
  [{ data: { generator: "blobs", nSamples: 1e5, nFeatures: 1e3 } }, /10,000,000 cells/],
  [{ data: { file: "a.csv", delimiter: "ab" } }, /^data\.delimiter is "ab"/],
  [{ data: { table: { columns: [1], rows: [] } } }, /^data\.table\.columns\[0\] is 1/],
  [{ data: { dataset: "diabetes" } }, /^steps\[1\] is SVC.*such as SVR/],
  [{ steps: [] }, /^steps is an array. It must be a list of 1 to 20/],
  [{ steps: ["SVC"] }, /^steps\[0\] is "SVC".*\{ "type": "SVC" \}/],
  [{ steps: [{ type: "svc" }] }, /^steps\[0\]\.type .* Did you mean "SVC"\?/],
  [{ steps: [{ type: "PCA" }] }, /^steps\[0\] is PCA, which does not predict/],
  [{ steps: [{ type: "SVC" }, { type: "SVC" }] }, /^steps\[0\] .* use variants/],
  [scaled({ type: "SVC", gama: 1 }), /^steps\[1\]\.gama .* Did you mean "gamma"\?/],
  [scaled({ type: "SVC", gamma: -1 }), /^steps\[1\]\.gamma is -1. It must be/],
  [scaled({ type: "SVC", C: "10" }), /^steps\[1\]\.C is "10". It must be a number/],
  [scaled({ type: "SVC", kernel: () => 0 }), /^steps\[1\]\.kernel is a function/],
  [scaled({ type: "SVC", kernel: "precomputed" }), /^steps\[1\]\.kernel is "precomputed"/],
  [scaled({ type: "SVC", fitOn: "all-rows" }), /^steps\[1\]\.fitOn is for transformers/],
  [{ split: { testSize: 1.5 } }, /^split\.testSize is 1.5/],
  [{ split: { stratify: true, shuffle: false } }, /^split\.stratify needs a shuffle/],
  [{ ...regression, split: { stratify: true } }, /^split\.stratify .* no classes/],
  [{ ...regression, split: { fresh: {} } }, /^split\.fresh .* only a generator/],
  [grid({ gama: [1] }), /^search\.grid\.gama .* Did you mean "gamma"\?/],
  [grid({ C: [1, -1] }), /^search\.grid\.C\[1\] is -1/],
  [grid({ C: [] }), /^search\.grid\.C is empty/],
  [grid({ C: 1 }), /^search\.grid\.C is 1. It must be a list/],
  [grid({ C: [1], svc__C: [2] }), /names svc__C a second time/],
  [grid({ C: { geomspace: [0, 1, 3] } }), /^search\.grid\.C\.geomspace\[0\] is 0/],
  [grid({ C: { linspace: [-1, 1, 3] } }), /^A value of search\.grid\.C is -1/],
  [grid({ C: { loguniform: [1, 2] } }), /Add search\.nIter/],
  [grid({ degree: { uniform: [1, 2] } }, { nIter: 3 }), /draws fractions/],
  [grid({ C: many(101), gamma: many(100) }), /10,100 candidates, and the limit is 10,000/],
  [grid({ C: many(1000) }, { permutations: 1000 }), /^search takes 5,005,000 fits/],
  [{ search: { nIter: 3 } }, /^search\.nIter has nothing to draw from/],
  [{ search: { cv: 1 } }, /^search\.cv\.nSplits is 1/],
  [{ search: { nested: true } }, /^search\.nested is true. It must be a number of folds/],
  [{ search: { scoring: "rocAuc" } }, /^search\.scoring .* Did you mean "roc_auc"\?/],
  [{ search: { scoring: "r2" } }, /^search\.scoring is "r2", which is for regression/],
  [{ ...regression, search: { scoring: "mean_squared_error" } }, /Use "neg_mean_squared_error"/],
  [{ ...regression, search: { cv: { type: "StratifiedKFold" } } }, /^search\.cv\.type .* Use "KFold"/],
  [
    { steps: [{ type: "PCA", fitOn: "all-rows" }, { type: "SVC" }], ...grid({ nComponents: [1] }) },
    /fitted once, on all rows/,
  ],
  [{ expect: { "scores.test.accuracy": {} } }, /^expect\["scores.test.accuracy"\] checks nothing/],
  [{ expect: { task: { min: 2, max: 1 } } }, /min 2 above max 1/],
  [{ variants: [{}] }, /^variants\[0\]\.label is missing/],
  [{ variants: [{ label: "a", ...scaled({ type: "SVC", C: 0 }) }] }, /^variants\[0\]\.steps\[1\]\.C is 0/],
  [
    { ...grid({ C: [1] }), variants: [{ label: "a", steps: [{ type: "RidgeClassifier" }] }] },
    /^\(for variants\[0\]\) search\.grid\.C is not a parameter/,
  ],
];

for (const [changes, message] of MISTAKES) {
  test(`a mistake is named: ${message.source}`, () => {
    assert.throws(() => normalize(changes), refusal(message, "invalid-experiment"));
  });
}

test("a newer version is refused as that, whatever else it holds", () => {
  assert.throws(
    () => normalizeExperiment({ kernelscope: 2, future: true }),
    refusal(/version 2.*Update kernelscope/, "newer-format"),
  );
});

test("every estimator but the composites is a step, and has all its defaults written out", () => {
  const others = [...estimatorClasses.keys()].filter((type) => !stepClasses.has(type));
  assert.deepEqual(others.sort(), [
    "ColumnTransformer",
    "FixedThresholdClassifier",
    "Pipeline",
    "TransformedTargetRegressor",
  ]);
  for (const [type, Class] of stepClasses) {
    const isModel = Class._definition.role !== "transformer";
    const [step] = normalize({ steps: isModel ? [{ type }] : [{ type }, { type: "SVC" }] }).steps;
    assert.deepEqual(step, { type, ...new Class().params, ...(!isModel && { fitOn: "training-rows" }) });
  }
});

test("the argument is left as it was", () => {
  const given = experiment({ ...grid({ C: [1] }), variants: [{ label: "a", split: {} }] });
  const before = structuredClone(given);
  normalizeExperiment(given);
  assert.deepEqual(given, before);
});

test("a bare key is saved in full, and goes to the last step that has it", () => {
  const steps = [{ type: "PolynomialFeatures" }, { type: "SVC" }];
  const { search } = normalize({ steps, ...grid({ degree: [2], polynomialfeatures__degree: [3] }) });
  assert.deepEqual(search.grid, { svc__degree: [2], polynomialfeatures__degree: [3] });
});

test("a range of a whole-number parameter is rounded, without repeats", () => {
  const { search, steps } = normalize(
    grid({ degree: { linspace: [1, 3, 5] }, C: { geomspace: [1, 100, 3] } }),
  );
  const expanded = searchedOf({ steps, search }).map(({ key, entry, param }) => [
    key,
    valuesOf(entry, param),
  ]);
  assert.deepEqual(Object.fromEntries(expanded), { svc__degree: [1, 2, 3], svc__C: [1, 10, 100] });
});

test("a variant's defaults follow its own model, and it does not inherit expect", () => {
  const [variant] = expandVariants(
    normalize({
      search: {},
      expect: { task: "classification" },
      variants: [{ label: "a", steps: [{ type: "SVR" }] }],
    }),
  );
  assert.deepEqual(
    [variant.data.task, variant.search.scoring, variant.search.cv.type, variant.expect],
    ["regression", "r2", "KFold", {}],
  );
});

test("broken JSON is told apart from a file of another kind", () => {
  assert.throws(() => parseJson('{\n"a": 1,\n}'), refusal(/not valid JSON on line 3/, "invalid-json"));
  assert.throws(() => parseJson("a,b\n1,2"), refusal(/starts with "a,b/, "invalid-json"));
  assert.throws(() => parseJson(" \n"), refusal(/is empty/, "invalid-json"));
});

test("the docs state each limit", () => {
  const page = readFileSync(new URL("../../docs/experiments.md", import.meta.url), "utf8");
  for (const [name, limit] of Object.entries(LIMITS)) {
    assert.match(page, new RegExp(`^\\| ${name}\\b[^|]*\\| +${limit.toLocaleString("en-US")} +\\|`, "im"));
  }
});
