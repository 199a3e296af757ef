import assert from "node:assert/strict";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import {
  choose,
  experimentOf,
  labExperiment,
  openPage,
  openTab,
  press,
  settled,
  tableOf,
  typeValue,
} from "./support.js";

test("models are compared on one split, each with a seal of its own", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Compare");
  await choose(page, "Add a model", "Kernel logistic");
  await press(page, "Reveal the test score of SVM, RBF");
  const experiment = await experimentOf(page);
  const results = [
    await runExperiment({ ...experiment, variants: [] }),
    ...(await runExperiment(experiment)).variants,
  ];
  const labels = ["Kernel ridge, RBF", "SVM, RBF", "Logistic", "Kernel logistic, RBF"];
  assert.deepEqual(
    (await tableOf(page, "score-table")).rows,
    results.map(({ scores }, i) => [
      labels[i],
      scores.train.accuracy,
      scores.validation.accuracy,
      i === 1 ? scores.test.accuracy : null,
    ]),
  );
  assert.deepEqual([...new Set((await tableOf(page, "roc-overlay")).rows.map(([name]) => name))], labels);
  assert.equal(await page.locator("ks-chart-boundary").count(), 4);
});

test("a variant can be adopted or removed, and follows the data to another task", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Compare");
  const types = () =>
    page
      .locator("ks-lab")
      .evaluate(({ controller }) =>
        [controller.experiment, ...controller.variants].map(({ steps }) => steps.at(-1).type),
      );
  await press(page, "Use this: SVM, RBF");
  await press(page, "Remove Logistic");
  assert.deepEqual(await types(), ["SVC", "KernelRidgeClassifier"]);
  await press(page, "Curve");
  assert.deepEqual(await types(), ["SVR", "KernelRidge", "Ridge"]);
  assert.equal(await page.locator("ks-chart-curve").count(), 3);
});

test("one feature of categories is several columns, and is not drawn as a curve", async (t) => {
  const rows = Array.from({ length: 60 }, (_, i) => ["abc"[i % 3], i % 3 === 0 ? "yes" : "no"]);
  const data = { table: { columns: ["letter", "answer"], rows }, target: "answer", task: "classification" };
  const page = await openPage(t, {
    experiment: labExperiment(data, { type: "SVC" }, { view: { tab: "compare" } }),
  });
  assert.equal(await page.locator("ks-chart-boundary").count(), 3);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a double click removes one model, and no two have one name", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Compare");
  for (const title of ["Kernel ridge", "SVM"]) await choose(page, "Add a model", title);
  const names = async () => (await tableOf(page, "score-table")).rows.map(([name]) => name);
  const others = ["Logistic", "Kernel ridge, RBF (2)", "SVM, RBF (2)"];
  assert.deepEqual(await names(), ["Kernel ridge, RBF", "SVM, RBF", ...others]);
  await page.getByRole("button", { name: "Remove SVM, RBF", exact: true }).dblclick();
  await settled(page);
  assert.deepEqual(await names(), ["Kernel ridge, RBF", ...others]);
});

test("the threshold of one model leaves the others' pictures alone, and is the same in Inside", async (t) => {
  const page = await openPage(t, { experiment: labExperiment({ generator: "spiral" }, { type: "SVC" }) });
  const pictures = async () => {
    await openTab(page, "Compare");
    return page
      .locator("ks-chart-boundary")
      .evaluateAll((charts) => charts.map(({ data }) => String(data.surface.shades)));
  };
  const [own, ...others] = await pictures();
  await openTab(page, "Fit");
  await typeValue(page, "threshold", -0.2);
  const validation = (await tableOf(page, "scores")).rows[0][3];
  const [moved, ...still] = await pictures();
  assert.notEqual(moved, own);
  assert.deepEqual(still, others);
  assert.equal((await tableOf(page, "score-table")).rows[0][2], validation);
  assert.match(
    await page.locator("ks-chart-score-table tbody th").first().innerText(),
    /at a threshold of -0.2/,
  );
  await openTab(page, "Inside");
  assert.equal(await page.locator("ks-chart-explain").evaluate(({ data }) => data.explanation.level), -0.2);
  await page.getByText("With its threshold, the answer changes at -0.2.").waitFor();
});
