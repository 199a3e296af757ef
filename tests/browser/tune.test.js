import assert from "node:assert/strict";
import { test } from "node:test";
import { loadDataset, modelFromJSON, runExperiment } from "../../js/index.js";
import {
  assertAccessible,
  chartOf,
  choose,
  downloadOf,
  experimentOf,
  openPage,
  openTab,
  PHONE,
  pictureOf,
  placeOn,
  press,
  settled,
  tableOf,
  typeValue,
} from "./support.js";
import { modelOf, recordsOf, searchOf, textOf, tuning, type } from "./tune-support.js";

test("Tune opens on a finished search, whose scores, ties and folds are the library's", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Tune");
  const { search } = await runExperiment({ ...(await experimentOf(page)), search: await searchOf(page) });
  const expected = search.results.toSorted((a, b) => a.rank - b.rank);
  const shown = await recordsOf(page, "heat-map");
  assert.deepEqual(
    shown.map((row) => [row.Rank, row.gamma, row.alpha, row.Mean, row["Fold 5"]]),
    expected.map((one) => [one.rank, ...Object.values(one.params), one.meanScore, one.foldScores[4]]),
  );

  const squares = search.foldScores.reduce((sum, score) => sum + (score - search.bestScore) ** 2, 0);
  const standardError = Math.sqrt(squares / 4 / 5);
  const notes = expected.map(({ rank, meanScore }, i) => {
    if (rank === 1) return i === 0 ? "best" : "tied";
    return meanScore > search.bestScore - standardError ? "within one standard error" : "";
  });
  assert.equal(new Set(notes).size, 4, "the opening search shows every kind of mark");
  assert.deepEqual(
    shown.map(({ Note }) => Note),
    notes,
  );
  assert.match(await textOf(page, "winner"), new RegExp(`${search.tied.length} settings tie`));
  assert.deepEqual(
    (await tableOf(page, "folds")).rows,
    search.foldScores.map((score, fold) => [fold + 1, 48, 24, 24, score]),
  );
});

test("hovering a cell previews it, and clicking adopts it without searching again", async (t) => {
  const page = await openPage(t, { experiment: tuning() });
  const before = await pictureOf(page, "boundary");
  await chartOf(page, "heat-map").evaluate((chart) => {
    chart.first = chart.data;
  });
  const cell = await placeOn(page, "heat-map", 3, 2);
  await page.mouse.move(...cell);
  await settled(page);
  const previewed = await pictureOf(page, "boundary");
  assert.notEqual(previewed, before);
  assert.match(await textOf(page, "boundary"), /Preview: gamma 10, C 100/);
  assert.equal((await modelOf(page)).C, 1);

  await page.mouse.move(0, 0);
  await settled(page);
  assert.equal(await pictureOf(page, "boundary"), before);

  await page.mouse.click(...cell);
  await page.mouse.move(0, 0);
  await settled(page);
  const { gamma, C } = await modelOf(page);
  assert.deepEqual([gamma, C], [10, 100]);
  assert.equal(await pictureOf(page, "boundary"), previewed);
  assert.ok(await chartOf(page, "heat-map").evaluate((chart) => chart.first === chart.data));
  await press(page, "Undo");
  assert.equal((await modelOf(page)).C, 1);
});

test("the keyboard moves over the map and through the ranking", async (t) => {
  const page = await openPage(t, { experiment: tuning() });
  await chartOf(page, "heat-map").getByRole("application").focus();
  const presses = (key) => Array(5).fill(key);
  for (const key of [...presses("ArrowLeft"), ...presses("ArrowDown"), "ArrowRight", "ArrowUp", "Enter"])
    await page.keyboard.press(key);
  await settled(page);
  const { gamma, C } = await modelOf(page);
  assert.deepEqual([gamma, C], [0.1, 1]);

  const [, second] = await recordsOf(page, "candidates");
  await page.getByRole("button", { name: `Use: gamma ${second.gamma}, C ${second.C}`, exact: true }).focus();
  await settled(page);
  assert.match(await textOf(page, "boundary"), new RegExp(`Preview: gamma ${second.gamma}, C ${second.C}`));
  await page.keyboard.press("Enter");
  assert.deepEqual(await modelOf(page), { ...(await modelOf(page)), gamma: second.gamma, C: second.C });
});

test("the editor sets values, parameters, folds, the metric and a random search", async (t) => {
  const page = await openPage(t, { experiment: tuning() });
  for (const text of ["0.5,2,8", "0.5, 2, 8,", "0,5; 2; 8", "5e-1 2 8 8"]) {
    await type(page, "Values of C", text);
    assert.deepEqual((await searchOf(page)).grid.svc__C, [0.5, 2, 8], text);
  }
  await choose(page, "Spacing of gamma", "log");
  await type(page, "Last gamma", "1");
  await type(page, "Number of values of gamma", "3");
  await choose(page, "Add a parameter", "class weight");
  await type(page, "Number of folds", "4");
  await page.getByLabel("stratified", { exact: true }).uncheck();
  await choose(page, "Metric to maximise", "ROC AUC");
  const { grid, cv, scoring } = await searchOf(page);
  assert.deepEqual(grid, {
    svc__gamma: { geomspace: [0.01, 1, 3] },
    svc__C: [0.5, 2, 8],
    svc__classWeight: [null, "balanced"],
  });
  assert.deepEqual([cv.type, cv.nSplits, scoring], ["KFold", 4, "roc_auc"]);
  assert.match(await textOf(page, "heat-map"), /ROC AUC the best over class weight · 18 settings/);

  await choose(page, "Method", "Random");
  await type(page, "Number of draws", "7");
  const { search } = await runExperiment({ ...(await experimentOf(page)), search: await searchOf(page) });
  const drawn = await recordsOf(page, "heat-map");
  assert.deepEqual([drawn.length, drawn[0].gamma], [7, search.bestParams.svc__gamma]);
  await page.mouse.click(
    ...(await placeOn(page, "heat-map", drawn[0].gamma, [0.5, 2, 8].indexOf(drawn[0].C))),
  );
  assert.equal((await modelOf(page)).gamma, drawn[0].gamma);

  for (const name of ["gamma", "C", "class weight"]) await press(page, `Stop searching ${name}`);
  assert.match(await textOf(page, "winner"), /^Cross-validation/);
});

test("a value that will not do is named, and changes nothing", async (t) => {
  const page = await openPage(t, {
    experiment: tuning({ grid: { gamma: { geomspace: [0.1, 1, 2] }, C: [1, 2] } }),
  });
  const before = await searchOf(page);
  for (const [label, text, message] of [
    ["First gamma", "0", /“0” will not do: First gamma must be above 0/],
    ["Values of C", "1, -3", /“-3” will not do/],
    ["Values of C", "", /The box is empty/],
    ["Number of folds", "1", /a whole number from 2/],
    ["Number of values of gamma", "9000", /18,000 settings, and the limit is 10,000/],
  ]) {
    const held = await page.getByLabel(label, { exact: true }).inputValue();
    await type(page, label, text);
    assert.match(await page.locator("ks-search-editor").getByRole("alert").innerText(), message);
    assert.equal(await page.getByLabel(label, { exact: true }).inputValue(), held);
  }
  assert.deepEqual(await searchOf(page), before);
});

test("the offered grid follows the kernel and the data, and a user's own stays", async (t) => {
  const page = await openPage(t, { experiment: tuning({}, { search: null }) });
  const gridOf = async () => (await searchOf(page)).grid;
  await choose(page, "kernel", "linear");
  assert.deepEqual(Object.keys(await gridOf()), ["svc__C"]);
  await choose(page, "kernel", "RBF");
  assert.deepEqual((await gridOf()).svc__gamma, { geomspace: [0.01, 100, 9] });
  await press(page, "Wine");
  assert.deepEqual((await gridOf()).svc__gamma, { geomspace: [0.001, 10, 9] });
  await type(page, "Number of values of gamma", "2");
  await choose(page, "kernel", "linear");
  assert.deepEqual((await gridOf()).svc__gamma, { geomspace: [0.001, 10, 2] });
  await page.getByText("As the model is set, it does not use gamma.").waitFor();
});

test("a winner on the edge is pointed out, and one click extends the range", async (t) => {
  const page = await openPage(t, { experiment: tuning({ grid: { gamma: { geomspace: [0.01, 1, 3] } } }) });
  assert.match(await textOf(page, "winner"), /The best gamma is at the upper edge/);
  await page.mouse.click(...(await placeOn(page, "heat-map", 1, 0.9)));
  assert.equal((await modelOf(page)).gamma, 0.1);
  await press(page, "Extend the range of gamma");
  assert.deepEqual((await searchOf(page)).grid, { svc__gamma: { geomspace: [0.01, 100, 5] } });
  assert.doesNotMatch(await textOf(page, "winner"), /edge/);
});

test("a candidate that fails comes last, with its reason", async (t) => {
  const steps = [{ type: "PCA" }, { type: "SVC" }];
  const page = await openPage(t, { experiment: tuning({ grid: { nComponents: [5, 2] } }, { steps }) });
  const [best, failed] = await recordsOf(page, "candidates");
  assert.deepEqual([best.components, failed.Rank, failed.Mean], [2, 2, Number.NaN]);
  assert.match(failed.Note, /^(?!.*nComponents).*components/);
  assert.match(await textOf(page, "winner"), /5 of 10 fits got no score/);
});

test("the winner's test score is sealed until revealed, and its refit can be downloaded", async (t) => {
  const experiment = tuning(
    { grid: { C: [0.01, 1] }, scoring: "roc_auc" },
    { data: { dataset: "breast-cancer" } },
  );
  const page = await openPage(t, { experiment });
  const { scores, model } = await runExperiment(experiment);
  const score = chartOf(page, "winner").locator('[data-part="test"] .score');
  assert.equal(await score.count(), 0);
  await press(page, "Reveal");
  assert.equal(await score.innerText(), scores.test.rocAuc.toFixed(3));
  await typeValue(page, "C", 5);
  assert.equal(await score.count(), 1, "the winner is the same, whatever C is set to");

  await chartOf(page, "winner").hover();
  const { bytes } = await downloadOf(page, () => press(page, "Download the best model, refitted"));
  const { X } = loadDataset("breast-cancer");
  assert.deepEqual(modelFromJSON(JSON.parse(bytes)).decisionFunction(X), model.decisionFunction(X));

  await press(page, "Reshuffle folds");
  assert.equal(await score.count(), 0);
  await press(page, "Reveal");
  assert.match(await textOf(page, "winner"), /Look 2 at the test rows/);
});

test("the validation and learning curves end at the search's scores, and a drag sets the parameter", async (t) => {
  const steps = [{ type: "StandardScaler" }, { type: "KernelRidge", kernel: "rbf", gamma: 10, alpha: 0.1 }];
  const page = await openPage(t, {
    experiment: tuning({ grid: { gamma: [0.1, 10] } }, { steps, data: { generator: "curve" } }),
  });
  const searched = (await recordsOf(page, "heat-map")).find(({ gamma }) => gamma === 10).Mean;
  for (const [kind, x] of [
    ["validation-curve", 10],
    ["learning-curve", 64],
  ]) {
    const [across, train, heldOut] = (await tableOf(page, kind)).rows.at(-1);
    assert.equal(across, x);
    assert.ok(Math.abs(heldOut - searched) < 1e-9 && train > heldOut, kind);
  }
  await page.mouse.click(...(await placeOn(page, "validation-curve", 1, 0.5)));
  assert.ok(Math.abs((await modelOf(page)).gamma - 1) < 0.05);
});

test("the honesty checks are the library's, and tell noise from signal", async (t) => {
  for (const [data, verdict] of [
    [{ generator: "noise", nSamples: 75 }, /this score could be luck alone/],
    [
      { generator: "moons", nSamples: 75 },
      /None of the 20 shuffles .* \(p = 0.048\), so luck alone is unlikely/,
    ],
  ]) {
    const page = await openPage(t, { experiment: tuning({}, { data }) });
    await press(page, "Check this score");
    const { search } = await runExperiment({ ...(await experimentOf(page)), search: await searchOf(page) });
    const { rows } = await tableOf(page, "honesty");
    const scoresOf = (check) => rows.filter(([name]) => name === check).map((row) => row[2]);
    assert.deepEqual(scoresOf("Best CV"), [search.bestScore, ...search.foldScores]);
    assert.deepEqual(scoresOf("Nested CV"), [search.nested.meanScore, ...search.nested.foldScores]);
    assert.deepEqual(scoresOf("Shuffled labels"), [
      search.permutations.meanScore,
      ...search.permutations.scores,
    ]);
    assert.match(await textOf(page, "honesty"), verdict);
    await press(page, "Stop checking this score");
    assert.equal((await searchOf(page)).permutations, 0);
  }
});

test("reshuffling the folds moves the winner, and the map counts how often", async (t) => {
  const page = await openPage(t, { experiment: tuning({}, { data: { generator: "noise" } }) });
  const winners = new Set();
  for (let shuffle = 0; shuffle < 4; shuffle++) {
    if (shuffle > 0) await press(page, "Reshuffle folds");
    const [{ gamma, C }] = await recordsOf(page, "heat-map");
    winners.add(`${gamma} ${C}`);
  }
  assert.match(
    await textOf(page, "heat-map"),
    new RegExp(`4 shuffles of the folds gave ${winners.size} different winners`),
  );
  await typeValue(page, "seed", 3);
  assert.doesNotMatch(await textOf(page, "heat-map"), /shuffles/);
});

test("Tune is accessible, light and dark, and fits a phone, where a tap adopts", async (t) => {
  const experiment = tuning({ grid: { gamma: [0.001, 0.01, 0.1], kernel: ["rbf", "poly"] } });
  for (const options of [
    { colorScheme: "light" },
    { colorScheme: "dark", viewport: PHONE, hasTouch: true },
  ]) {
    const page = await openPage(t, { experiment, ...options });
    await assertAccessible(page);
    await press(page, "Check this score");
    await assertAccessible(page);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    if (!options.hasTouch) continue;
    await page.getByRole("button", { name: /Edit search/ }).click();
    await type(page, "Number of folds", "3");
    await assertAccessible(page);
    await page.getByRole("button", { name: /Done/ }).click();
    await page.touchscreen.tap(...(await placeOn(page, "heat-map", 1, 1)));
    const { gamma, kernel } = await modelOf(page);
    assert.deepEqual([gamma, kernel], [0.01, "poly"]);
  }
});

test("the first screen leads to the check of the score", async (t) => {
  const page = await openPage(t, { experiment: tuning({ grid: { C: [1, 2] } }) });
  await press(page, "How honest is this score? ↓");
  await page.keyboard.press("Enter");
  assert.equal((await searchOf(page)).permutations, 20);
});
