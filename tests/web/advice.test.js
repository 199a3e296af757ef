// Every warning and error that the page can meet, provoked in earnest: its sentence, and its buttons.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { warning } from "../../js/core/errors.js";
import { LIBRARY_PHRASES } from "../../js/core/remedies.js";
import { KernelscopeError, runExperiment } from "../../js/index.js";
import { toWarning } from "../../js/inspect/index.js";
import { Run } from "../../web/engine/worker/run.js";
import { LazyController } from "../../web/figure/lazy-controller.js";
import { adviceOn, sentenceFor, withoutEchoes } from "../../web/state/advice/index.js";
import { kindOf, PROBLEMS } from "../../web/state/advice/problems.js";
import { WAYS } from "../../web/state/advice/ways.js";
import { LabController } from "../../web/state/lab-controller.js";
import {
  CANCER,
  CURVE,
  descent,
  RARE,
  REFUSALS,
  RESULTS,
  ridge,
  scaler,
  svm,
  tableOf,
  whole,
} from "./advice-cases.js";
import { tasks } from "./tasks.js";
import { assertPageWords } from "./words.js";

const USERS_WORDS = ["c", "same"];

const reportsOf = ({ experiment }) =>
  runExperiment(experiment, { workers: 0 }).then(
    ({ warnings }) => warnings,
    (error) => [toWarning(error)],
  );

const CHART_TASKS = readdirSync(new URL("../../web/charts/", import.meta.url), { recursive: true })
  .flatMap((path) => /^(?:data|fit|inside|lesson).([\w-]+)\.task\.js$/.exec(path)?.[1] ?? [])
  .concat("search");

const told = (report, controller) =>
  adviceOn(report, controller, { isSearch: Boolean(controller.experiment.search) });

for (const [kind, changes, button] of RESULTS) {
  test(`${kind} is told in the page's words${button ? `, and "${button}" cures it` : ""}`, async () => {
    const lab = new LabController(whole(changes));
    const reports = await reportsOf(lab);
    const report = reports.find((one) => kindOf(one) === kind);
    assert.ok(report, JSON.stringify(reports));
    for (const one of reports) {
      const { text, cures } = told(one, lab);
      for (const words of [text, ...cures.map(({ label }) => label)]) assertPageWords(words, USERS_WORDS);
      const inFigure = told(one, new LazyController(whole(changes)));
      assertPageWords(inFigure.text, USERS_WORDS);
      assert.deepEqual(inFigure.cures, [], "a figure with no controls");
    }
    if (!button) return;
    const { cures } = told(report, lab);
    const cure = cures.find(({ label }) => label.startsWith(button));
    assert.ok(cure, JSON.stringify(cures));
    cure.follow();
    assert.deepEqual(
      (await reportsOf(lab)).filter((one) => kindOf(one) === kind),
      [],
    );
  });
}

for (const [kind, changes, act] of REFUSALS) {
  test(`${kind} refuses an act in the page's words, and changes nothing`, () => {
    const lab = Object.assign(new LabController(whole(changes)), { sentenceFor });
    const before = lab.experiment;
    assert.throws(
      () => act(lab),
      (error) => {
        assert.equal(kindOf(error), kind, error.message);
        assertPageWords(error.message);
        assert.equal(adviceOn(error, lab).text, error.message);
        return true;
      },
    );
    assert.equal(lab.experiment, before);
  });
}

test("leave-one-out, and the rare ones, are told in the page's words", async () => {
  const lab = new LabController(whole({ data: CURVE, steps: [ridge({ alpha: 1 })] }));
  const work = { report() {}, async pause() {} };
  const { warnings } = await tasks.get("leave-one-out")(new Run(lab.experiment, false), { min: 1e-18 }, work);
  assert.equal(kindOf(warnings[0]), "ill-conditioned/leave-one-out");
  const made = RARE.map(([code, values, remedies]) => warning(code, "camelCase", { values, remedies }));
  for (const report of [...warnings, ...made]) assertPageWords(told(report, lab).text);
});

test("a chart that does not suit the data or the model says so in the page's words", async () => {
  const work = { signal: new AbortController().signal, report() {}, async pause() {} };
  const kinds = new Set();
  for (const changes of [
    { steps: [{ type: "LogisticRegression" }] },
    { steps: [{ type: "KernelFeatures", fitOn: "all-rows" }, { type: "RidgeClassifier" }] },
    { data: { dataset: "iris" } },
    { data: CURVE, steps: [{ type: "Ridge" }] },
    {
      data: tableOf([..."ab".repeat(10), ..."aaaa"]),
      split: { testSize: 0, validationSize: 4, shuffle: false },
    },
  ]) {
    const figure = new LazyController(whole(changes));
    const run = new Run(figure.experiment, false);
    for (const name of CHART_TASKS) {
      try {
        await tasks.get(name)(run, { aspect: 1, isRoc: true }, work);
      } catch (error) {
        assert.ok(error instanceof KernelscopeError, `${name}: ${error.stack}`);
        assertPageWords(told(error, figure).text);
        kinds.add(kindOf(error));
      }
    }
  }
  assert.ok(kinds.has("not-supported/lack") && kinds.has("undefined-metric/missing-class"));
});

test("every wording is provoked above, and every cause and action of the library has one", () => {
  const provoked = [...RESULTS, ...REFUSALS].map(([kind]) => kind);
  provoked.push(
    "not-supported/lack",
    "ill-conditioned/leave-one-out",
    ...RARE.map(([code, values]) => kindOf({ code, values })),
  );
  assert.deepEqual(
    Object.keys(PROBLEMS).filter((kind) => !provoked.includes(kind)),
    [],
  );
  assert.deepEqual(
    Object.keys(LIBRARY_PHRASES).filter((action) => !(action in WAYS)),
    [],
  );

  const library = new URL("../../js/", import.meta.url);
  const causes = readdirSync(library, { recursive: true })
    .filter((path) => path.endsWith(".js") && !path.startsWith("generated"))
    .flatMap((path) => [...readFileSync(new URL(path, library), "utf8").matchAll(/\bcause: "([a-z-]+)"/g)])
    .map(([, cause]) => cause);
  assert.ok(causes.length > 30);
  // A box refuses these itself, and in a file they are named by their key.
  const worded = ["bad-value", "threshold-range", ...Object.keys(PROBLEMS).map((kind) => kind.split("/")[1])];
  assert.deepEqual(
    causes.filter((cause) => !worded.includes(cause)),
    [],
    "add it to web/state/advice/problems.js",
  );
});

const textOf = async (controller, code) =>
  told(
    (await reportsOf(controller)).find((one) => one.code === code),
    controller,
  );

test("advice names the controls on screen, and only those that can help", async () => {
  const unscaled = new LabController(whole({ data: CANCER, steps: [descent(10 ** -1.5)] }));
  assert.equal(
    (await textOf(unscaled, "diverged")).text,
    "Gradient descent is diverging or swinging: its steps raise the loss. Lower “learning rate”, or tick “Scale the features first”.",
  );
  const scaled = await textOf(
    new LabController(whole({ steps: [scaler, svm({ maxIter: 2 })] })),
    "not-converged",
  );
  assert.doesNotMatch(scaled.text, /scale/i);
  assert.match(scaled.text, /raise “max iter” \(under “More settings and steps”\)\.$/);
});

test("a searched parameter is cured in the search, and the model's own by its slider", async () => {
  const lab = new LabController(
    whole({ data: CURVE, steps: [ridge({ alpha: 0 })], search: { grid: { alpha: [0, 1] } } }),
  );
  const report = (await reportsOf(lab)).find(({ code }) => code === "ill-conditioned");
  const inSearch = adviceOn(report, lab, { isSearch: true });
  assert.match(inSearch.text, /^\d of 10 fits had a warning\. .* Search higher values of “alpha”/);
  assert.deepEqual(
    inSearch.cures.map(({ label }) => label),
    ["Scale the features"],
  );
  adviceOn(report, lab).cures[0].follow();
  assert.ok(lab.experiment.steps[0].alpha > 0);
  assert.deepEqual(lab.experiment.search.grid, { kernelridge__alpha: [0, 1] });
});

test("a figure offers what its own controls allow, by their labels, and sends the rest to the lab", async () => {
  const figure = (controls) =>
    new LazyController(whole({ data: CANCER, steps: [descent(0.25)], view: { controls } }));
  const free = figure([{ name: "learningRate", label: "step size" }]);
  const { text, cures } = await textOf(free, "diverged");
  assert.match(text, /loss\. Lower “step size”\.$/);
  assert.deepEqual(
    cures.map(({ label }) => label),
    ["Set step size to 0.03"],
  );
  cures[0].follow();
  assert.equal(free.experiment.steps[0].learningRate, 0.03);
  for (const limit of [{ min: 0.1 }, { choices: [0.1, 0.25] }]) {
    assert.deepEqual((await textOf(figure([{ name: "learningRate", ...limit }]), "diverged")).cures, []);
  }
  assert.match(
    (await textOf(figure(["epochs"]), "diverged")).text,
    /After “Open in lab” you can lower “learning rate”, or tick/,
  );
});

test("a cure in Compare changes that model alone", async () => {
  const lab = new LabController(whole({ variants: [{ label: "Short", steps: [svm({ maxIter: 2 })] }] }));
  const [report] = new Run(lab.variant(0), false).model.warnings;
  const { steps } = lab.experiment;
  for (const cure of adviceOn(report, lab, { variant: 0 }).cures) cure.follow();
  assert.deepEqual(lab.experiment.steps, steps);
  assert.deepEqual(
    lab.variant(0).steps.map(({ type, maxIter }) => maxIter ?? type),
    ["StandardScaler", 1000],
  );
});

test("a formula that is no kernel is said to be so once", () => {
  const model = { type: "KernelRidgeClassifier", kernel: "max(0, 1 - sum((x - z)^2))", alpha: 0.01 };
  const experiment = whole({ steps: [model], variants: [{ label: "Same", steps: [model] }] });
  const lab = new LabController(experiment);
  const { warnings } = new Run(lab.experiment, false).model;
  const codesOf = (reports) => reports.map(({ code }) => code);
  assert.deepEqual(codesOf(warnings), ["indefinite-kernel", "not-positive-definite"]);
  const figure = (controls) => new LazyController({ ...experiment, variants: [], view: { controls } });
  // The verdict under the formula's box says it.
  for (const withBox of [lab, figure(["kernel"])]) assert.deepEqual(withoutEchoes(warnings, withBox), []);
  assert.deepEqual(codesOf(withoutEchoes(warnings, lab, { variant: 0 })), ["indefinite-kernel"]);
  assert.deepEqual(codesOf(withoutEchoes(warnings, figure(["alpha"]))), ["indefinite-kernel"]);
});
