import assert from "node:assert/strict";
import { test } from "node:test";
import { KernelRidge, kernelMatrix, loadDataset, makeCurve, runExperiment } from "../../js/index.js";
import {
  assertAccessible,
  chartOf,
  experimentOf,
  openPage,
  PHONE,
  pictureOf,
  placeOn,
  settled,
  tableOf,
  typeValue,
} from "./support.js";

const SCALER = { type: "StandardScaler" };
const MOONS = { generator: "moons", nSamples: 80, noise: 0.2 };

const inside = (data, ...steps) => ({ kernelscope: 1, data, steps, view: { tab: "inside" } });
const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-8, `${actual} is not ${expected}`);
const probeOf = async (page) => (await experimentOf(page)).view.probe;

/** Checks that the terms are ranked, and that each is a product; returns them with their sum. */
async function sumOf(page) {
  const { rows } = await tableOf(page, "contributions");
  const terms = rows.slice(0, -2);
  for (const [i, [, , weight, similarity, value]] of terms.entries()) {
    near(value, weight * similarity);
    assert.ok(i === 0 || Math.abs(value) <= Math.abs(terms[i - 1][4]));
  }
  const total = rows.slice(0, -1).reduce((sum, row) => sum + row[4], 0);
  near(total, rows.at(-1)[4]);
  return { terms, total };
}

test("a click explains the decision value there, for each kind of kernel classifier", async (t) => {
  for (const steps of [
    [{ type: "KernelRidgeClassifier", kernel: "rbf", gamma: 2 }],
    [SCALER, { type: "SVC", C: 5 }],
    [{ type: "KernelLogisticRegression" }],
    [{ type: "KernelFeatures", kernel: "rbf" }, { type: "LogisticRegression" }],
  ]) {
    const experiment = inside(MOONS, ...steps);
    const page = await openPage(t, { experiment });
    const before = await pictureOf(page, "explain");
    await page.mouse.click(...(await placeOn(page, "explain", 1.5, 0.25)));
    await settled(page);
    const { x, y } = await probeOf(page);
    assert.ok(Math.hypot(x - 1.5, y - 0.25) < 0.03);
    const { model } = await runExperiment(experiment);
    near((await sumOf(page)).total, model.decisionFunction([[x, y]])[0]);
    assert.notEqual(await pictureOf(page, "explain"), before);
    await page.close();
  }
});

test("with many features and classes, a row is explained with all its features", async (t) => {
  const experiment = inside({ dataset: "iris" }, { type: "SVC", gamma: 0.5, decisionFunctionShape: "ovo" });
  const page = await openPage(t, { experiment });
  const { rows: points } = await tableOf(page, "explain");
  const [row, , x, y] = points.toSorted((a, b) => b[3] - a[3])[0];
  await page.mouse.click(...(await placeOn(page, "explain", x, y)));
  await page.getByLabel("Sum to explain").selectOption({ index: 2 });
  await settled(page);
  assert.deepEqual(await probeOf(page), { row });

  const { X, y: labels } = loadDataset("iris");
  const all = X.toArray();
  const { model } = await runExperiment(experiment);
  const { terms, total } = await sumOf(page);
  near(total, model.decisionFunction([all[row - 1]]).data[2]);
  for (const [other, label, , similarity] of terms) {
    assert.equal(label, labels[other - 1]);
    near(similarity, kernelMatrix([all[row - 1]], [all[other - 1]], { kernel: "rbf", gamma: 0.5 }).data[0]);
  }
});

test("the Gram matrix is sorted by class, moves with gamma and points at its rows", async (t) => {
  const page = await openPage(t, { experiment: inside(MOONS, { type: "SVC", gamma: 1 }) });
  const points = new Map(
    (await tableOf(page, "explain")).rows.map(([row, , x, y, label]) => [row, { x, y, label }]),
  );
  const [gram, spectrum] = await Promise.all(["gram", "spectrum"].map((kind) => pictureOf(page, kind)));
  await typeValue(page, "gamma", 3);
  assert.notEqual(await pictureOf(page, "gram"), gram);
  assert.notEqual(await pictureOf(page, "spectrum"), spectrum);
  const { rows } = await tableOf(page, "gram");
  const labels = rows.map(([row]) => points.get(row).label);
  assert.deepEqual(labels, labels.toSorted());
  const [a, b] = [5, 9].map((i) => points.get(rows[i][0]));
  near(rows[5][1 + 9], Math.exp(-3 * ((a.x - b.x) ** 2 + (a.y - b.y) ** 2)));

  const plain = await pictureOf(page, "explain");
  const cell = await placeOn(page, "gram", 9.5, 5.5);
  await page.mouse.move(...cell);
  await settled(page);
  await chartOf(page, "gram").getByText(`k(row ${rows[5][0]}, row ${rows[9][0]})`).waitFor();
  assert.notEqual(await pictureOf(page, "explain"), plain);
  await page.mouse.click(...cell);
  assert.deepEqual(await probeOf(page), { row: rows[5][0] });
});

test("kernel ridge shows its degrees of freedom, and the leave-one-out error that refitting gives", async (t) => {
  const params = { kernel: "rbf", gamma: 1, alpha: 0.1 };
  const experiment = {
    ...inside({ generator: "curve", nSamples: 30 }, { type: "KernelRidge", ...params }),
    split: { testSize: 0 },
  };
  const page = await openPage(t, { experiment });
  const { X, y } = makeCurve({ nSamples: 30 });
  const xs = X.toArray();

  const eigenvalues = (await tableOf(page, "spectrum")).rows.map(([, value]) => value);
  near(
    eigenvalues.reduce((sum, value) => sum + value),
    30,
  );
  const freedom = eigenvalues.reduce((sum, value) => sum + value / (value + 0.1), 0);
  await page.getByText(`${Number(freedom.toPrecision(3))} effective degrees of freedom`).waitFor();

  const { rows } = await tableOf(page, "leave-one-out");
  const [alpha, error] = rows.toSorted((a, b) => a[1] - b[1])[0];
  const squares = xs.map((x, i) => {
    const model = new KernelRidge({ ...params, alpha }).fit(xs.toSpliced(i, 1), [...y].toSpliced(i, 1));
    return (model.predict([x])[0] - y[i]) ** 2;
  });
  near(error, squares.reduce((sum, square) => sum + square) / 30);
  await page.getByRole("button", { name: /^Use alpha/ }).click();
  assert.equal((await experimentOf(page)).steps[0].alpha, alpha);

  await chartOf(page, "explain-curve").getByRole("application").focus();
  await page.keyboard.press("ArrowRight");
  const first = await probeOf(page);
  await settled(page);
  await page.keyboard.press("ArrowRight");
  await settled(page);
  const { x } = await probeOf(page);
  assert.ok(x > first.x);
  near((await sumOf(page)).total, new KernelRidge({ ...params, alpha }).fit(X, y).predict([[x]])[0]);
});

test("a model without a kernel offers one, and a sample of many rows says that it is one", async (t) => {
  const page = await openPage(t, {
    experiment: inside({ ...MOONS, nSamples: 600 }, { type: "LogisticRegression" }),
  });
  await assertAccessible(page);
  await page.getByRole("button", { name: "Use kernel ridge" }).click();
  await settled(page);
  await chartOf(page, "gram").getByText("400 of the 450 rows").waitFor();
  assert.equal((await tableOf(page, "spectrum")).rows.length, 450);
});

test("Inside is accessible, light and dark, and fits a phone", async (t) => {
  const experiment = inside({ dataset: "wine" }, SCALER, { type: "KernelRidgeClassifier", kernel: "rbf" });
  for (const options of [{ colorScheme: "light" }, { colorScheme: "dark", viewport: PHONE }]) {
    const page = await openPage(t, { experiment, ...options });
    await sumOf(page);
    await assertAccessible(page);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
});
