import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ElasticNet,
  GaussianProcessRegressor,
  loadDataset,
  makeCurve,
  runExperiment,
} from "../../js/index.js";
import {
  chartOf,
  choose,
  dragThrough,
  experimentOf,
  labExperiment,
  openPage,
  pictureOf,
  placeOn,
  press,
  settled,
  tableOf,
  typeValue,
} from "./support.js";

const MOONS = { generator: "moons", nSamples: 200, noise: 0.3 };
const dataOf = (page, kind) => chartOf(page, kind).evaluate((chart) => chart.data);

/** The accuracy or R² on show for each part. */
async function shownScores(page) {
  const { columns, rows } = await tableOf(page, "scores");
  return Object.fromEntries(columns.map((name, j) => [name, rows[0][j]]));
}

test("dragging gamma changes the boundary and the ROC curve", async (t) => {
  const page = await openPage(t);
  const pictures = () => Promise.all(["boundary", "roc"].map((kind) => pictureOf(page, kind)));
  const before = await pictures();
  const { x, y, width, height } = await page.getByRole("slider", { name: "gamma" }).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.95 * width, y + height / 2, { steps: 5 });
  await settled(page);
  const during = await pictures();
  assert.ok((await experimentOf(page)).steps.at(-1).gamma > 10);
  for (const i of [0, 1]) assert.notEqual(during[i], before[i]);
});

for (const [source, metric] of [
  ["Breast cancer", "accuracy"],
  ["Iris", "accuracy"],
  ["Curve", "r2"],
]) {
  test(`every model draws ${source}, with the library's scores`, async (t) => {
    const page = await openPage(t);
    await press(page, source);
    const titles = await page
      .getByRole("combobox", { name: "Model", exact: true })
      .locator("option")
      .allTextContents();
    assert.ok(titles.length >= 6);
    for (const title of titles) {
      await choose(page, "Model", title);
      const { scores } = await runExperiment(await experimentOf(page));
      const { train, validation } = await shownScores(page);
      // A model without labels has a score of its own.
      const shown = metric in scores.train ? metric : Object.keys(scores.train)[0];
      assert.deepEqual([train, validation], [scores.train[shown], scores.validation[shown]], title);
      assert.deepEqual(await page.getByRole("alert").allTextContents(), [], title);
    }
  });
}

test("the test score is sealed until it is revealed, and every look is counted", async (t) => {
  const page = await openPage(t);
  assert.equal((await shownScores(page)).test, undefined);
  assert.ok((await tableOf(page, "boundary")).rows.every(([, part]) => part !== "test"));
  await press(page, "Reveal");
  const { scores } = await runExperiment(await experimentOf(page));
  assert.equal((await shownScores(page)).test, scores.test.accuracy);

  await typeValue(page, "gamma", 3);
  assert.equal((await shownScores(page)).test, undefined);
  await press(page, "Reveal");
  await page.getByText("Look 2 at the test rows").waitFor();
  await press(page, "Undo");
  assert.equal((await experimentOf(page)).view.looks, 2);
});

test("a lesson's open test rows are sealed again for other data", async (t) => {
  const page = await openPage(t, {
    experiment: labExperiment(MOONS, { type: "SVC" }, { view: { sealed: false } }),
  });
  assert.ok((await shownScores(page)).test > 0);
  await press(page, "Iris");
  assert.equal((await shownScores(page)).test, undefined);
});

test("dragging the ROC point moves the threshold, the confusion matrix and the boundary together", async (t) => {
  const page = await openPage(t, { experiment: labExperiment(MOONS, { type: "LogisticRegression" }) });
  const before = await dataOf(page, "boundary");
  await dragThrough(page, [await placeOn(page, "roc", 0.2, 0.8), await placeOn(page, "roc", 0.7, 0.99)]);
  assert.ok((await experimentOf(page)).steps.at(-1).threshold < 0.4);
  const [[, trueNegatives, falsePositives], [, falseNegatives, truePositives]] = (
    await tableOf(page, "confusion")
  ).rows;
  assert.deepEqual((await dataOf(page, "roc")).point, {
    x: falsePositives / (falsePositives + trueNegatives),
    y: truePositives / (truePositives + falseNegatives),
  });
  assert.equal((await shownScores(page)).validation, (truePositives + trueNegatives) / 40);
  const after = await dataOf(page, "boundary");
  assert.notDeepEqual(after.surface.lines, before.surface.lines);
  const called = (await tableOf(page, "boundary")).rows.filter(
    (row) => row[1] === "validation" && row.at(-1) === 1,
  );
  assert.equal(called.length, truePositives + falsePositives);
});

test("an SVM shows its margins and support vectors, on the components or on two chosen features", async (t) => {
  const experiment = labExperiment({ dataset: "breast-cancer" }, { type: "SVC" });
  const page = await openPage(t, { experiment });
  const onComponents = await dataOf(page, "boundary");
  assert.equal(onComponents.supportCount, (await runExperiment(experiment)).fit.supportVectors);
  assert.ok(onComponents.surface.margins.length >= 2);
  assert.match(onComponents.titles[0], /^PC1 \(44% /);
  await choose(page, "Horizontal axis", "area1");
  await choose(page, "Vertical axis", "texture1");
  const { X } = loadDataset("breast-cancer");
  const { rows } = await tableOf(page, "boundary");
  for (const [row, , x, y] of rows)
    assert.deepEqual(
      [x, y],
      [3, 1].map((j) => X.data[(row - 1) * X.cols + j]),
    );
  await page.getByText("predicted unlike the colour under it").waitFor();
});

test("scrubbing and playing the epochs shows the model as it was", async (t) => {
  const model = { type: "DescentLogisticRegression", epochs: 200 };
  const page = await openPage(t, { experiment: labExperiment(MOONS, model) });
  assert.equal((await tableOf(page, "loss")).rows.length, 201);
  const [last, picture] = [await tableOf(page, "weights"), await pictureOf(page, "boundary")];
  await typeValue(page, "epoch", 2);
  const early = await runExperiment(labExperiment(MOONS, { ...model, epochs: 2 }));
  const weights = (await tableOf(page, "weights")).rows.map(([, weight]) => weight);
  assert.deepEqual(weights, [...early.model.steps.at(-1).coef.data]);
  assert.notEqual(await pictureOf(page, "boundary"), picture);

  await page.getByRole("button", { name: "Play the training" }).click();
  await page.getByRole("button", { name: "Play the training" }).waitFor();
  await settled(page);
  assert.deepEqual(await tableOf(page, "weights"), last);
});

test("a Gaussian process is drawn with its bands, and says what its fit chose", async (t) => {
  const options = { lengthScale: 0.3, noiseVariance: 0.05 };
  const steps = [{ type: "GaussianProcessRegressor", ...options }];
  const experiment = {
    kernelscope: 1,
    data: { generator: "curve", nSamples: 30, noise: 0.2, randomState: 3 },
    split: { testSize: 0, shuffle: false },
    steps,
  };
  const page = await openPage(t, { experiment });
  const { X, y } = makeCurve({ nSamples: 30, noise: 0.2, randomState: 3 });
  const { along, fitted, bands } = await dataOf(page, "curve");
  const places = Array.from(along, (x) => [x]);
  const { std } = new GaussianProcessRegressor(options).fit(X, y).predict(places, { returnStd: true });
  for (const [i, expected] of std.entries()) {
    const [ofPoint, ofCurve] = bands.map(({ above }) => (above[i] - fitted[i]) / 2);
    assert.ok(Math.abs(ofCurve - expected) < 1e-9);
    assert.ok(Math.abs(ofPoint ** 2 - expected ** 2 - options.noiseVariance) < 1e-9);
  }
  await page.getByRole("checkbox", { name: "optimize" }).check();
  await settled(page);
  const { lengthScale } = new GaussianProcessRegressor({ ...options, optimize: true }).fit(X, y);
  const shown = await page.locator("ks-model-panel dd").first().innerText();
  assert.equal(Number(shown), Number(lengthScale.toPrecision(4)));
});

test("the elastic net's path holds each fit's weights, and pressing it sets alpha", async (t) => {
  const experiment = {
    kernelscope: 1,
    data: { dataset: "diabetes" },
    split: { testSize: 0 },
    steps: [{ type: "ElasticNet" }],
  };
  const page = await openPage(t, { experiment });
  const { columns, rows } = await tableOf(page, "coefficient-path");
  const [alpha, ...weights] = rows.at(-5);
  const { X, y, featureNames } = loadDataset("diabetes");
  const { coef } = new ElasticNet({ alpha }).fit(X, y);
  for (const [j, name] of columns.slice(1).entries())
    assert.ok(Math.abs(weights[j] - coef[featureNames.indexOf(name)]) < 1e-6, name);
  await dragThrough(page, [await placeOn(page, "coefficient-path", 0.01, 0)]);
  assert.ok(Math.abs((await experimentOf(page)).steps[0].alpha - 0.01) < 0.002);
});

test("a fit that is too large offers Nystroem, and then draws a sample and says so", async (t) => {
  const model = { type: "KernelRidgeClassifier", kernel: "rbf", gamma: 1 };
  const page = await openPage(t, { experiment: labExperiment({ ...MOONS, nSamples: 30_000 }, model) });
  assert.match(await page.getByRole("alert").innerText(), /Nystroem/);
  await press(page, "Use Nystroem");
  assert.deepEqual(
    (await experimentOf(page)).steps.map(({ type }) => type),
    ["StandardScaler", "Nystroem", "RidgeClassifier"],
  );
  assert.ok((await shownScores(page)).validation > 0.9);
  await page.getByText(/a sample of [\d,]+ of the 30,000 rows/).waitFor();
});

test("a typed value that will not do is refused beside its slider", async (t) => {
  const page = await openPage(t);
  const before = await experimentOf(page);
  await typeValue(page, "alpha", "-1");
  assert.match(await page.getByRole("alert").innerText(), /“-1” will not do: alpha must be/);
  assert.deepEqual(await experimentOf(page), before);
  await typeValue(page, "alpha", "0,5");
  assert.equal((await experimentOf(page)).steps.at(-1).alpha, 0.5);
});

test("the area under the precision-recall curve, as it is drawn, is the average precision", async (t) => {
  const page = await openPage(t, {
    experiment: labExperiment({ generator: "xor" }, { type: "LogisticRegression" }),
  });
  const [drawn, stated] = await chartOf(page, "precision-recall").evaluate(({ chart, data, pixels }) => {
    const index = data.curves.findIndex(({ part }) => part === "validation");
    const corners = [];
    const visit = (x, y) => corners.push([x, y]);
    chart.getDatasetMeta(index).dataset.path({ moveTo: visit, lineTo: visit });
    const area = corners
      .slice(1)
      .reduce((sum, [x, y], i) => sum + (corners[i][0] - x) * (pixels.y(0) - y), 0);
    return [area / (pixels.x(1) - pixels.x(0)) / (pixels.y(0) - pixels.y(1)), data.curves[index].area];
  });
  assert.ok(Math.abs(drawn - stated) < 1e-6, `${drawn} against ${stated}`);
});

test("a regression SVM's slider and loss curve follow the target's units, unless it is standardised", async (t) => {
  const page = await openPage(t, { experiment: labExperiment({ dataset: "diabetes" }, { type: "Ridge" }) });
  await choose(page, "Model", "SVM");
  const ends = async () => {
    const { rows } = await tableOf(page, "loss-path");
    return [rows[0][0], rows.at(-1)[0]];
  };
  assert.equal((await experimentOf(page)).steps.at(-1).targetTransform, "standardize");
  assert.deepEqual(await ends(), [0.01, 1000]);
  await choose(page, "Transform the target", "none");
  assert.deepEqual(await ends(), [1, 100_000]);
  await page.getByRole("slider", { name: "C", exact: true }).press("Home");
  assert.equal((await experimentOf(page)).steps.at(-1).C, 1);
});
