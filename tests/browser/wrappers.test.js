// Calibration, a threshold chosen by cost, and the selection that leaks, from the Model panel.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import {
  assertAccessible,
  chartOf,
  choose,
  experimentOf,
  labExperiment,
  openPage,
  settled,
  tableOf,
  typeValue,
} from "./support.js";

const unfold = (page) => page.getByText("More settings and steps").first().click();
const modelOf = async (page) => (await experimentOf(page)).steps.at(-1);

test("an SVM is calibrated and cut by costs, and a threshold set by hand takes over", async (t) => {
  const data = { generator: "moons", nSamples: 300, noise: 0.35 };
  const page = await openPage(t, { experiment: labExperiment(data, { type: "SVC" }) });
  assert.equal(await chartOf(page, "reliability").count(), 0);
  await unfold(page);
  await choose(page, "Calibration", "sigmoid");
  const bins = (await tableOf(page, "reliability")).rows.filter(([part]) => part === "train");
  assert.ok(bins[0][3] < 0.2 && bins.at(-1)[3] > 0.8);

  await choose(page, "Choose the threshold", "for the lowest cost");
  await typeValue(page, "miss", 20);
  assert.deepEqual((await modelOf(page)).threshold, { costs: { falsePositive: 1, falseNegative: 20 } });
  const { fit } = await runExperiment(await experimentOf(page), { workers: 0 });
  const [[cheapest]] = (await tableOf(page, "threshold-curve")).rows.sort((a, b) => a[1] - b[1]);
  const slider = await page.locator('ks-slider[data-name="threshold"]').evaluate(({ value }) => value);
  assert.deepEqual([cheapest, slider], [fit.threshold, fit.threshold]);
  await assertAccessible(page);

  await typeValue(page, "threshold", 0.4);
  const { calibration, threshold } = await modelOf(page);
  assert.deepEqual(
    [calibration, threshold, await chartOf(page, "threshold-curve").count()],
    ["sigmoid", 0.4, 0],
  );
});

test("the best features are drawn, and choosing them on all rows warns", async (t) => {
  const data = { generator: "noise", nSamples: 100, nFeatures: 50 };
  const page = await openPage(t, { experiment: labExperiment(data, { type: "LinearSVC" }) });
  await unfold(page);
  await choose(page, "Add a step before the model", "Best features");
  const kept = async () => (await tableOf(page, "feature-scores")).rows.filter((row) => row[3] === "yes");
  const honest = await kept();
  assert.equal(honest.length, 10);
  await page.getByRole("checkbox", { name: "Fit on all rows" }).check();
  await settled(page);
  assert.notDeepEqual(await kept(), honest);
  await page.getByText("is fitted on all rows").first().waitFor();
});
