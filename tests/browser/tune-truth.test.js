// Tune loses no work, and shows nothing stale or doubtful as a result.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import {
  assertAccessible,
  chartOf,
  experimentOf,
  openPage,
  openTab,
  placeOn,
  press,
  settled,
  tableOf,
  typeValue,
} from "./support.js";
import { modelOf, recordsOf, searchOf, textOf, tuning, type } from "./tune-support.js";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const finishedOf = (page) => chartOf(page, "heat-map").evaluate((chart) => chart.data?.order.length);

test("a long search stays cancelled through cells, views and data, and resumes from its finished settings", async (t) => {
  const grid = { gamma: { geomspace: [0.1, 10, 100] }, C: { geomspace: [0.1, 10, 100] } };
  const data = { generator: "moons", nSamples: 600, noise: 0.3 };
  const page = await openPage(t, { experiment: tuning({ grid }, { data }), wait: false });
  await chartOf(page, "heat-map")
    .getByText(/^[1-9]\d* of 10,000 settings/)
    .waitFor();
  await press(page, "Cancel");
  const finished = await finishedOf(page);
  assert.match(await textOf(page, "winner"), /Best so far/);
  assert.match(await textOf(page, "folds"), /not scored yet/);
  assert.ok(await button(page, "Reveal").isDisabled());

  await page.mouse.click(...(await placeOn(page, "heat-map", 0, 50)));
  await openTab(page, "Data");
  await openTab(page, "Tune");
  assert.deepEqual([(await modelOf(page)).gamma, await finishedOf(page)], [0.1, finished]);

  await typeValue(page, "seed", 3);
  for (const kind of ["heat-map", "winner", "folds"]) {
    assert.match(await textOf(page, kind), /^[^\d]*Stopped before it had a result\.\s*$/);
    assert.equal(await chartOf(page, kind).getByRole("button").count(), 0);
  }
  await press(page, "Undo");

  const counts = chartOf(page, "heat-map").evaluate(async (chart, before) => {
    const seen = [];
    while (!(seen.at(-1) > before)) {
      await new Promise(requestAnimationFrame);
      seen.push(chart.data.order.length);
    }
    return seen;
  }, finished);
  await button(page, "Resume").click();
  assert.equal(Math.min(...(await counts)), finished);

  await press(page, "Cancel");
  await page.getByLabel("Number of values of C").fill("1");
  await type(page, "Number of values of gamma", "3");
  assert.match(await textOf(page, "heat-map"), /mean of 5 folds · 3 settings/);
});

test("a search of many rows waits to be started, and then outlasts a change of view", async (t) => {
  const large = {
    data: { generator: "moons", nSamples: 2500 },
    steps: [{ type: "RidgeClassifier" }],
    search: null,
  };
  const page = await openPage(t, { experiment: tuning({}, large) });
  assert.equal(await chartOf(page, "heat-map").count(), 0);
  await press(page, "Start the search");
  await openTab(page, "Fit");
  await openTab(page, "Tune");
  assert.equal(await finishedOf(page), 8);
});

test("after a failed fit no view has a score, a download or a look to give", async (t) => {
  const steps = [{ type: "PCA", nComponents: 2 }, { type: "SVC" }];
  const page = await openPage(t, { experiment: tuning({ grid: { C: [1, 2] } }, { steps }) });
  const setComponents = async (nComponents) => {
    await page.locator("ks-lab").evaluate((lab, value) => lab.controller.setParams(value), { nComponents });
    await settled(page);
  };
  for (const [tab, kinds] of [
    ["Tune", ["heat-map", "winner", "candidates", "folds", "learning-curve"]],
    ["Fit", ["boundary", "scores"]],
  ]) {
    await openTab(page, tab);
    const before = await textOf(page, kinds[1]);
    await setComponents(5);
    for (const kind of kinds) {
      const chart = chartOf(page, kind);
      assert.doesNotMatch(await textOf(page, kind), /\d\.\d{3}|Reveal|Use the best/, kind);
      assert.equal(await chart.locator(".tools").count(), 0, kind);
      const isBlank = ({ canvas }) =>
        !canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
      assert.ok(await chart.evaluate(isBlank), kind);
    }
    await setComponents(2);
    assert.equal(await textOf(page, kinds[1]), before);
  }

  // The click comes before the worker has said that the fit fails.
  await chartOf(page, "scores").evaluate(async (chart) => {
    chart.controller.setParams({ nComponents: 5 });
    await chart.updateComplete;
    chart.renderRoot.querySelector('[data-part="sealed"] button').click();
  });
  assert.equal((await experimentOf(page)).view.looks, undefined);
});

test("doubtful settings are marked with their reason, and a doubtful winner has a sound one beside it", async (t) => {
  const steps = [{ type: "StandardScaler" }, { type: "SVC", maxIter: 50 }];
  const experiment = tuning({ grid: { gamma: [1, 0.01], C: [1, 2] } }, { steps });
  const page = await openPage(t, { experiment });
  const { results, bestIndex, bestSoundIndex } = (await runExperiment(experiment)).search;
  assert.ok(results[bestIndex].doubt && bestSoundIndex !== null);
  assert.deepEqual(
    (await recordsOf(page, "candidates")).map(({ Note }) => Note.startsWith("doubtful: it did not converge")),
    results.toSorted((a, b) => a.rank - b.rank).map(({ doubt }) => doubt !== null),
  );
  assert.match(await textOf(page, "heat-map"), /doubtful/);
  assert.match(
    await textOf(page, "winner"),
    /doubtful: it did not converge[\s\S]*The best sound setting, gamma/,
  );
  await assertAccessible(page);
  await chartOf(page, "winner").locator(".warning button").first().click();
  const { gamma, C } = await modelOf(page);
  assert.deepEqual({ gamma, C }, results[bestSoundIndex].params);
});

test("Tune shows what it read and what is in use, and keeps the search when scaling is toggled", async (t) => {
  const grid = { gamma: { geomspace: [1e-6, 10, 15] }, C: [1] };
  const steps = [{ type: "StandardScaler" }, { type: "SVC", gamma: 5000 }];
  const page = await openPage(t, { experiment: tuning({ grid, cv: 2, scoring: "f1" }, { steps }) });
  const editor = page.locator("ks-search-editor");
  assert.match(await textOf(page, "heat-map"), /The setting in use is not among these/);
  const writtenOnCurve = await chartOf(page, "validation-curve").evaluate((chart) => {
    const words = [];
    chart.paint();
    const context = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), {
      fillText: (text) => words.push(text),
    });
    chart.over(context, chart.data);
    return words;
  });
  assert.deepEqual(writtenOnCurve, ["in use: 5000 →"]);

  const winnerIsOnCurve = async () => {
    const [{ gamma, Mean }] = await recordsOf(page, "heat-map");
    const [, , heldOut] = (await tableOf(page, "validation-curve")).rows.find(([x]) => x === gamma);
    assert.ok(Math.abs(heldOut - Mean) < 1e-9);
  };
  await winnerIsOnCurve();

  await page.mouse.click(...(await placeOn(page, "heat-map", 1, 0)));
  await page.mouse.move(0, 0);
  const box = page.getByLabel("gamma, typed");
  assert.equal(await box.inputValue(), "3.16e-6");
  assert.ok(await box.evaluate((field) => field.scrollWidth <= field.clientWidth));
  assert.doesNotMatch(await textOf(page, "heat-map"), /not among these/);

  await page.getByLabel("Method").selectOption({ label: "Random" });
  await type(page, "Number of draws", "4");
  await winnerIsOnCurve();

  await type(page, "Values of C", "1,10, 100");
  assert.equal(await editor.getByRole("status").innerText(), "Read as 3 values: 1, 10, 100.");
  await type(page, "Values of C", "1,000");
  assert.deepEqual((await searchOf(page)).grid.svc__C, [1, 10, 100]);
  await press(page, "1 value: 1000");
  const search = await searchOf(page);
  assert.deepEqual(search.grid.svc__C, [1000]);

  await page.getByLabel("Scale the features first").uncheck();
  assert.deepEqual(await searchOf(page), search);
});
