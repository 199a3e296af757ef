// The formula editor without a browser: what typing does to the experiment, and what the worker says of a formula.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { kernelMatrix, runExperiment, StandardScaler } from "../../js/index.js";
import { takeRows } from "../../js/inspect/index.js";
import profile from "../../web/charts/lesson/kernel-profile.task.js";
import prior from "../../web/charts/lesson/prior.task.js";
import kernelCheck from "../../web/engine/tasks/kernel-check.task.js";
import { Run } from "../../web/engine/worker/run.js";
import { typeset } from "../../web/figure/formula/typeset.js";
import { chooseData } from "../../web/state/acts/data.js";
import { editAsFormula, startFrom, typeFormula } from "../../web/state/acts/formula.js";
import { setSteps } from "../../web/state/acts/model.js";
import { STARTING_POINTS } from "../../web/state/formulas.js";
import { History } from "../../web/state/history.js";
import { LabController } from "../../web/state/lab-controller.js";
import { modelsFor, newStep, OPENING, SOURCES } from "../../web/state/presets.js";

const dataNamed = (name) => SOURCES.find((source) => source.name === name).data;

function openLab(sections) {
  const controller = new LabController({ ...OPENING, ...sections });
  const model = () => controller.experiment.steps.at(-1);
  const target = () => ({ name: "kernel", step: model(), variant: null });
  const type = (text, how) => typeFormula(controller, target(), text, { width: 2, spell: "one", ...how });
  const run = () => new Run(controller.experiment, false);
  return {
    controller,
    model,
    target,
    type,
    run,
    typeSlowly: (text) => [...text].map((_, i) => type(text.slice(0, i + 1))),
    check: () => kernelCheck(run(), { step: controller.experiment.steps.length - 1 }),
  };
}

test("new names get values, and the half-typed names on the way leave none", () => {
  const { typeSlowly, type, model } = openLab();
  typeSlowly("RBF(length) + dot(x, z) * slope");
  assert.deepEqual(model().kernelParams, { length: 1, slope: 1 });
  type("dot(w, x) * dot(w, z) * a");
  assert.deepEqual(model().kernelParams, { w: [1, 1], a: 1 });
});

test("a value that was set, and a name that is searched, outlast retyping", () => {
  const { controller, typeSlowly, type, model } = openLab();
  type("a * RBF(l)");
  controller.setParams({ l: 3 });
  controller.update({ search: { grid: { a: [1, 2] } } });
  typeSlowly("dot(x, z) + a * RBF(l)");
  assert.deepEqual(model().kernelParams, { a: 1, l: 3 });
  assert.deepEqual(Object.values(controller.experiment.search.grid), [[1, 2]]);
});

test("a mistake has its place and the nearest name, and changes nothing", () => {
  const { controller, type, model } = openLab();
  const before = controller.experiment;
  const cases = [
    ["exp(-gama * sum(x * z))", "gama", "gamma"],
    ["epx(dot(x, z))", "epx"],
    ["dot(x, y) * a", "y", "z"],
    ["a * sqrtt(dot(x, z))", "sqrtt", "sqrt"],
    ["dot(x, z) × 2", "×", "*"],
    ["dot(x, z) * _a", "_a"],
    ["dot(x, z) * a__b", "a__b"],
    ["Linear", "Linear", "dot(x, z)"],
    ["x - z", "x - z"],
    ["", ""],
  ];
  for (const [text, marked, suggestion] of cases) {
    const found = type(text);
    assert.equal(text.slice(found.start, found.end), marked, text);
    if (suggestion) assert.equal(found.suggestion, suggestion, text);
  }
  assert.equal(controller.experiment, before);
  assert.equal(type("gama * RBF(l1) * RBF(l2) * p1 * sig", { meant: ["gama"] }), null);
  assert.deepEqual(Object.keys(model().kernelParams), ["gama", "l1", "l2", "p1", "sig"]);
});

test("any text is taken, or has a mistake that lies within it", () => {
  const words = "x z a l gamma RBF( Matern( dot( sum( ) , * + - ^ [0] 2 _ constructor type".split(" ");
  const { type, model } = openLab();
  const holds = (tokens) => {
    const text = tokens.join("");
    const found = type(text);
    if (found) assert.ok(found.start >= 0 && found.start <= found.end && found.end <= text.length);
    else assert.equal(model().kernel, text);
  };
  fc.assert(fc.property(fc.array(fc.constantFrom(...words), { maxLength: 7 }), holds), {
    numRuns: 1500,
    seed: 1,
  });
});

test("a spell of typing is one undo, however slow", (t) => {
  const { controller, type, model } = openLab();
  const history = new History(controller);
  let now = 0;
  t.mock.method(performance, "now", () => (now += 60_000));
  type("dot(x, z)");
  type("dot(x, z)^2");
  type("dot(x, z)^3", { spell: "two" });
  history.undo();
  assert.equal(model().kernel, "dot(x, z)^2");
  history.undo();
  assert.equal(model().kernel, "rbf");
});

test("editing a named kernel as a formula keeps its scores", async () => {
  const models = [
    ...["rbf", "poly", "laplacian", "cosine"].map((kernel) => ({ type: "KernelRidge", kernel, gamma: 0.5 })),
    { type: "GaussianProcessRegressor", kernel: "matern", lengthScale: 0.3, noiseVariance: 0.1 },
  ];
  for (const step of models) {
    const { controller, target, model } = openLab({ data: dataNamed("curve"), split: {}, steps: [step] });
    const score = async () => (await runExperiment(controller.experiment)).scores.train.rmse;
    const named = await score();
    editAsFormula(controller, target());
    assert.match(model().kernel, /\(/);
    assert.ok(Math.abs((await score()) - named) < 1e-9, step.kernel);
  }
});

test("a formula and its values pass from model to model, and its lists to other data", () => {
  const { controller, type, model } = openLab();
  const kernel = "RBF(l) * exp(-gamma * norm(x - z))";
  type(kernel);
  controller.setParams({ l: [2, 3], gamma: 0.25 });
  chooseData(controller, dataNamed("iris"));
  assert.deepEqual(model().kernelParams.l, [2, 3, 3, 3]);
  chooseData(controller, dataNamed("curve"));
  controller.setParams({ gamma: 0.25 });
  const { data } = controller.experiment;
  const types = modelsFor("regression").filter(({ tags }) => tags?.kernel);
  for (const { type: next } of [...types, ...types]) {
    setSteps(controller, [newStep(next, data, model())]);
    const { gamma, kernelParams } = model();
    assert.deepEqual([model().kernel, { gamma, ...kernelParams }], [kernel, { gamma: 0.25, l: [2] }], next);
  }
});

test("Tune offers a formula's name as a key of the grid", () => {
  const { controller, type } = openLab();
  type("RBF(l)");
  assert.deepEqual(Object.keys(controller.tuning().search.grid), [
    "kernelridgeclassifier__kernelParams__l",
    "kernelridgeclassifier__alpha",
  ]);
});

test("every starting point fits, and only the last is no kernel", () => {
  for (const name of ["moons", "iris", "curve"]) {
    for (const start of STARTING_POINTS) {
      const { controller, target, check, run } = openLab();
      chooseData(controller, dataNamed(name));
      startFrom(controller, target(), start, run().dataset.X.cols);
      const { verdict } = check();
      const isKernel = start !== STARTING_POINTS.at(-1);
      assert.equal(
        Boolean(verdict.isProven || verdict.positiveDefinite),
        isKernel,
        `${start.title} on ${name}`,
      );
      assert.equal(profile(run(), {}).curves.length, 3);
      if (isKernel) assert.ok(prior(run(), {}).curves.every(({ ys }) => ys.every(Number.isFinite)));
      else assert.throws(() => prior(run(), {}), /Only a kernel has a prior/);
    }
  }
});

test("the witness names rows of the dataset whose quadratic form is negative", () => {
  const { type, check, run } = openLab();
  const kernel = "max(0, 1 - sum((x - z)^2))";
  type(kernel);
  const { rows, weights, value } = check().verdict.witness;
  const scaled = new StandardScaler().fit(run().parts.train.X).transform(takeRows(run().dataset.X, rows));
  const K = kernelMatrix(scaled, scaled, { kernel });
  const form = K.data.reduce(
    (sum, k, at) => sum + k * weights[at % K.cols] * weights[Math.floor(at / K.cols)],
    0,
  );
  assert.ok(value < 0 && Math.abs(form - value) < 1e-12);
});

test("a formula that cannot be fitted still has its verdict, or its features", () => {
  const { type, check } = openLab();
  type("sum(x - 2 * z)");
  assert.equal(check().verdict.symmetric, false);
  type("log(dot(x, z))");
  assert.deepEqual([check().verdict, check().features], [null, ["x0", "x1"]]);
});

test("the profile of a formula is its value along the chosen feature", () => {
  const { type, run } = openLab({ steps: [{ type: "SVC" }] });
  type("exp(-abs(x[1] - z[1]))");
  const { xs, curves, across } = profile(run(), { feature: "x1" });
  const z = xs[xs.length >> 1];
  assert.equal(across, "x1");
  for (const [i, x] of xs.entries())
    assert.ok(Math.abs(curves[0].ys[i] - Math.exp(-Math.abs(x - z))) < 1e-12);
});

/** A template's signs and letters, with braces around what is stacked, raised or lowered. */
function written(part) {
  if (Array.isArray(part)) return part.map(written).join("");
  if (!part?.strings) return String(part);
  return String.raw({ raw: part.strings }, ...part.values.map(written))
    .replace(/<m(frac|sup|sub)>/g, "$1{")
    .replace(/<\/m(frac|sup|sub)>/g, "}")
    .replace(/<[^>]*>/g, "");
}

test("a typeset formula has the brackets that its meaning needs", () => {
  const cases = {
    "(gamma * dot(x, z) + coef0)^2": "sup{(γ⟨x,z⟩+sub{coef0})2}",
    "sum(x) * 2 - (a - -x[0]) / 1e-9": "(∑x)⋅2−frac{a−(−sub{x0})sup{10−9}}",
    "a - (b + c) * 2 * 3": "a−(b+c)⋅2⋅3",
    "(a / b + 1) / (l * c)": "(frac{ab}+1)/(ℓc)",
    "sum(x - z)^2 + sum((x - z)^2)": "sup{(∑(x−z))2}+∑sup{(x−z)2}",
  };
  for (const [text, expected] of Object.entries(cases))
    assert.equal(written(typeset(text)), `k(x,z)=${expected}`);
});
