import assert from "node:assert/strict";
import { test } from "node:test";
import { optionWarnings } from "../../js/experiment/format/chart-options.js";
import { normalizeFigure } from "../../js/experiment/format/figure.js";
import { goalOf, taskOf } from "../../js/experiment/format/steps.js";
import { firstUnmet, requirementWarnings } from "../../js/experiment/stages/requirements.js";
import { readChartKinds } from "../../scripts/lib/chart-kinds.js";
import { Run } from "../../web/engine/worker/run.js";
import { tasks } from "./tasks.js";

const kinds = await readChartKinds();
const MOONS = { generator: "moons", nSamples: 40 };
const CURVE = { generator: "curve", nSamples: 30 };
const figureOf = (charts, rest) =>
  normalizeFigure(
    { kernelscope: 1, data: MOONS, steps: [{ type: "SVC" }], view: { charts }, ...rest },
    kinds,
  );

test("an option is held to its kind's declaration", () => {
  const charts = [
    { kind: "boundary", editable: true, features: ["x1", "x2"], title: "Fine" },
    { kind: "roc", editable: true },
    { kind: "roc", part: "held-out" },
    { kind: "scores", metric: "auc" },
    { kind: "curve", ranges: { x: [2, 1] } },
  ];
  const messages = optionWarnings(figureOf(charts), kinds);
  assert.deepEqual(
    messages.map((message) => message.split(" ")[0]),
    ["view.charts[1].editable", "view.charts[2].part", "view.charts[3].metric", "view.charts[4].ranges.x"],
  );
  assert.match(messages[2], /rocAuc/);
});

test("a chart is judged for each variant that it is drawn for, and with its own parameters", async () => {
  const variants = [{ label: "Kernel" }, { label: "Linear", steps: [{ type: "LogisticRegression" }] }];
  const charts = [
    "gram",
    { kind: "spectrum", variant: 0 },
    { kind: "kernel-profile", variant: 0, params: { kernel: "poly" } },
  ];
  const messages = await requirementWarnings(figureOf(charts, { variants }), kinds);
  assert.equal(messages.length, 2);
  assert.match(messages[0], /^view.charts\[2\] .* the variant "Kernel"/);
  assert.match(messages[1], /^view.charts\[0\] .* needs a kernel model, so the variant "Linear"/);
  const [message] = await requirementWarnings(figureOf([{ kind: "scores", model: "best" }]), kinds);
  assert.match(message, /needs a search/);
});

test("a figure may leave out the model, or the data too, if none of its charts draws them", async () => {
  const rows = figureOf(["scatter", "balance"], { steps: undefined, data: CURVE });
  assert.deepEqual([rows.steps, rows.data.task], [[], "regression"]);
  assert.deepEqual(normalizeFigure(rows, kinds), rows);
  assert.equal(tasks.get("scatter")(new Run(rows, false).as({}), {}).points.xs.length, 30);
  assert.match(tasks.get("javascript")(new Run(rows, false), { isDataAlone: true }), /makeCurve/);
  assert.throws(() => figureOf(["roc"], { steps: undefined }), /charts\[0\] is "roc", which needs a model/);
  assert.throws(() => figureOf([], { steps: undefined, search: { cv: 3 } }), /search needs a model/);

  const nothing = { kernelscope: 1, view: { charts: ["plain"] } };
  const withPlain = { ...kinds, plain: { shows: "Itself", uses: "nothing" } };
  const bare = normalizeFigure(nothing, withPlain);
  assert.deepEqual(normalizeFigure(bare, withPlain), bare);
  assert.deepEqual(await requirementWarnings(bare, withPlain), []);
  assert.throws(() => figureOf(["table"], { steps: undefined, data: undefined }), /which needs rows/);
  assert.throws(() => normalizeFigure({ kernelscope: 1 }, kinds), /data is missing/);
});

/** The task behind each kind that has none of its own name. The others here compute nothing, or need more than a run. */
const TASK_OF = {
  roc: "ranking",
  det: "ranking",
  "precision-recall": "ranking",
  predicted: "errors",
  residuals: "errors",
  epochs: "loss",
  "heat-map": "search",
  candidates: "search",
  winner: "search",
  rounds: "search",
  importance: "search",
  "parallel-coordinates": "search",
  "train-validation": "costs",
  "score-time": "costs",
  "explain-curve": "explain",
  "class-roc": "fold-roc",
};
const UNTRIED = [
  "preview",
  "threshold",
  "score-table",
  "roc-overlay",
  "paired-models",
  "validation-curve",
  "learning-curve",
  "loss-path",
];
const SUBJECTS = [
  [MOONS, [{ type: "SVC" }]],
  [MOONS, [{ type: "KernelRidgeClassifier", kernel: "poly" }]],
  [MOONS, [{ type: "PolynomialFeatures", degree: 2 }, { type: "LogisticRegression" }]],
  [MOONS, [{ type: "Nystroem", nComponents: 3 }, { type: "RidgeClassifier" }]],
  [{ dataset: "iris" }, [{ type: "SVC", kernel: "linear" }]],
  [CURVE, [{ type: "KernelRidge", kernel: "laplacian" }]],
  [CURVE, [{ type: "LinearRegression" }]],
  [MOONS, [{ type: "SVC", kernel: "RBF(l) + dot(x, z)", kernelParams: { l: [1, 2] } }]],
  [CURVE, [{ type: "GaussianProcessRegressor", kernel: "RBF(l)", kernelParams: { l: 1 } }]],
  [MOONS, [{ type: "GaussianProcessClassifier", threshold: 0.3 }]],
  [MOONS, [{ type: "KernelRidgeClassifier", kernel: "rbf", threshold: 0.3 }]],
  [MOONS, [{ type: "SVC", calibration: "isotonic", threshold: { scoring: "f1" } }]],
  [
    { dataset: "iris" },
    [
      { type: "SelectKBest", k: 2 },
      { type: "LinearSVC", calibration: "sigmoid" },
    ],
  ],
  [MOONS, [{ type: "DescentLogisticRegression", threshold: 0.3 }]],
  [CURVE, [{ type: "KernelRidge", kernel: "rbf", targetTransform: "standardize" }]],
  [CURVE, [{ type: "LinearRegression", targetTransform: "standardize" }]],
  [MOONS, [{ type: "OneClassSVM" }]],
  [CURVE, [{ type: "OneClassSVM" }]],
  [MOONS, [{ type: "KernelPCA", kernel: "rbf", nComponents: 2, fitInverseTransform: true }]],
  [MOONS, [{ type: "KernelPCA", kernel: "RBF(1)", nComponents: 1 }]],
  [{ dataset: "iris" }, [{ type: "KernelPCA" }]],
];

test("a kind's requirements hold exactly where its task can answer", async () => {
  const work = { signal: new AbortController().signal, report() {}, pause: async () => {} };
  const wrong = [];
  for (const [data, steps] of SUBJECTS) {
    const experiment = figureOf([], { data, steps });
    const run = new Run(experiment, false);
    for (const [kind, { requires = [] }] of Object.entries(kinds)) {
      if (UNTRIED.includes(kind)) continue;
      if (!taskOf(steps) && !kinds[kind].uses && !kinds[kind].withoutLabels?.includes(goalOf(steps))) {
        assert.throws(() => figureOf([kind], { data, steps }), /which cannot draw/);
        continue;
      }
      const options = { isRoc: true, aspect: kind === "explain-curve" ? undefined : 1 };
      const task = tasks.get(TASK_OF[kind] ?? kind);
      const refusal = await (async () => void (await task(run, options, work)))().catch((error) => error);
      const unmet = firstUnmet(requires, experiment, run.dataset);
      if (Boolean(unmet) !== Boolean(refusal))
        wrong.push(`${kind} on ${steps.at(-1).type}: ${unmet ?? refusal}`);
    }
  }
  assert.deepEqual(wrong, []);
});
