// The built-in lessons in the page. tests/lessons checks the numbers that need no chart.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertCase, caseOf, fixed, openLesson } from "../lessons/support.js";
import { assertClose } from "../support/reference.js";
import {
  assertAccessible,
  chartOf,
  dragThrough,
  openPage,
  PHONE,
  pictureOf,
  placeOn,
  press,
  settled,
  tableOf,
} from "./support.js";

const LESSONS = [
  "tuning",
  "kernels",
  "kernel-models",
  "svm",
  "designing-kernels",
  "gaussian-processes",
  "searching-well",
  "how-scores-lie",
];

/** Opens a lesson at a figure, counted from 1. */
async function openFigure(t, lesson, number) {
  const page = await openPage(t, { hash: `#lessons/${lesson}/figure-${number}` });
  return { page, figure: await reach(page, number) };
}

async function reach(page, number) {
  const figure = page.locator("ks-figure").nth(number - 1);
  await figure.evaluate((element) => element.start());
  await settled(page);
  return figure;
}

async function type(figure, label, value) {
  const field = figure.getByLabel(`${label}, typed`, { exact: true });
  await field.fill(String(value));
  await field.press("Enter");
  await settled(figure.page());
}

const dataOf = (figure, kind) => chartOf(figure, kind).evaluate((chart) => chart.data);

/** Every chart of these figures has its numbers and no error, and a canvas has more than its ground on it. */
async function assertDrawn(figures) {
  const charts = await figures.locator(".cell > *").evaluateAll((all) =>
    all.map(({ localName, data, answer, canvas }) => {
      const pixels = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
      const isBlank = canvas && new Set(new Uint32Array(pixels.buffer)).size < 10;
      return [localName, answer?.error?.message ?? (data === undefined ? "no data" : isBlank ? "blank" : "")];
    }),
  );
  assert.ok(charts.length >= (await figures.count()));
  assert.deepEqual(
    charts.filter(([, fault]) => fault),
    [],
  );
}

async function startAll(page) {
  const figures = page.locator("ks-figure");
  await figures.evaluateAll((all) => all.map((figure) => figure.start()));
  await settled(page);
  return figures;
}

for (const lesson of LESSONS) {
  test(`${lesson}: every figure and variant draws in the room kept for it, and is accessible`, async (t) => {
    const page = await openPage(t, { hash: `#lessons/${lesson}` });
    const heights = () => page.locator("ks-figure").evaluateAll((all) => all.map((one) => one.offsetHeight));
    const kept = await heights();
    assert.ok(kept.length > 0);
    const figures = await startAll(page);
    await assertDrawn(figures);
    assert.deepEqual(await heights(), kept);
    await assertAccessible(page);
    for (const figure of await figures.all()) {
      for (const button of (await figure.locator(".switch button").all()).slice(1)) {
        await button.click();
        await settled(page);
        await assertDrawn(figure);
      }
    }
  });

  test(`${lesson}: it fits a phone, in the dark`, async (t) => {
    const page = await openPage(t, { hash: `#lessons/${lesson}`, viewport: PHONE, colorScheme: "dark" });
    await assertDrawn(await startAll(page));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  });
}

test("lesson 1's pictures show what its text says", async (t) => {
  const { says } = await openLesson("1-tuning.md");
  const { page, figure } = await openFigure(t, "tuning", 2);
  const titles = await figure
    .locator("ks-chart-scatter")
    .evaluateAll((all) => all.map(({ data }) => data.titles[0]));
  const shares = ["classic", "sound"].map(
    (name) => 100 * caseOf(`1 pca, ${name}`).expected.explained_variance_ratio[0],
  );
  assert.deepEqual(
    titles,
    shares.map((share) => fixed(0)`PC1 (${share}% of the variance)`),
  );
  says(fixed(0)`${shares[0]}% of the variance as measured, and ${shares[1]}% after`);

  const split = await reach(page, 4);
  const percentages = async () => {
    const [[, ...benign], [, ...counts]] = (await tableOf(split, "balance")).rows;
    return counts.map((count, i) => Math.round((100 * count) / (count + benign[i])));
  };
  const [train, validation, held] = await percentages();
  says(`are ${train}%, ${validation}% and ${held}% malignant`);
  await type(split, "seed", 1);
  assert.notDeepEqual(await percentages(), [train, validation, held]);

  assert.equal((await dataOf(await reach(page, 5), "scores")).usualAnswer, "B");
  const legend = await chartOf(await reach(page, 6), "boundary")
    .locator("figure")
    .innerText();
  assert.match(legend, /wrong.*unlike the colour under it/s);

  const cut = await reach(page, 7);
  const mistakes = async () => {
    const [[, , alarms], [, missed]] = (await tableOf(cut, "confusion")).rows;
    return { alarms, missed };
  };
  const usual = await mistakes();
  await type(cut, "threshold", 0.1);
  const lowered = await mistakes();
  assert.ok(usual.missed > 0 && lowered.missed === 0 && lowered.alarms > usual.alarms);

  const folds = await reach(page, 8);
  const sharesOf = async () =>
    (await tableOf(folds, "folds")).rows.map(([, rows, , positive]) => positive / rows);
  const malignant = await sharesOf();
  assertCase("1 cross-validation, sound", { validation_positive_fraction: malignant });
  says(fixed(0)`from ${100 * Math.min(...malignant)}% to ${100 * Math.max(...malignant)}% malignant`);
  await press(folds, "Stratified");
  const even = await sharesOf();
  assert.ok(Math.max(...even) - Math.min(...even) < 1.5 / 91);

  const search = await reach(page, 9);
  await press(search, "Classic");
  await press(search, "Reveal");
  const { refit_test_accuracy: accuracy } = caseOf("1 grid search, sound").expected;
  await chartOf(search, "winner").getByText(accuracy.toFixed(3)).waitFor();
  await press(search, "Sound");
  assert.equal(await search.getByRole("button", { name: "Reveal" }).count(), 0);
  await search.getByText("Look 1 at the test rows").waitFor();
});

test("the lift separates the classes, turns under the pointer, and resets", async (t) => {
  const { page, figure } = await openFigure(t, "kernels", 2);
  const { lifted, flat, codes, normal, offset } = await dataOf(figure, "lift");
  assertClose(
    lifted,
    flat.map(([a, b]) => [a * a, Math.SQRT2 * a * b, b * b]),
    1e-15,
  );
  const sides = lifted.map((point) =>
    Number(point.reduce((sum, value, j) => sum + value * normal[j], offset) > 0),
  );
  assert.deepEqual(sides, codes);

  const first = await pictureOf(figure, "lift");
  const canvas = chartOf(figure, "lift").getByRole("img");
  await canvas.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await canvas.boundingBox();
  await dragThrough(
    page,
    [0, 40].map((right) => [x + width / 2 + right, y + height / 2]),
  );
  assert.equal(await figure.getByLabel("turn, typed").inputValue(), "60");
  const turned = await pictureOf(figure, "lift");
  await type(figure, "lift", 0);
  assert.equal(new Set([first, turned, await pictureOf(figure, "lift")]).size, 3);
  await press(figure, "Reset");
  assert.equal(await pictureOf(figure, "lift"), first);
});

test("the difference between features and their kernel follows the controls", async (t) => {
  const { page, figure } = await openFigure(t, "kernels", 7);
  const { features, rows, largest } = await dataOf(figure, "difference");
  assert.deepEqual([features, rows, largest < 1e-10], [66, 256, true]);
  await figure.getByRole("combobox").selectOption({ label: "none" });
  await settled(page);
  (await openLesson("2-kernels.md")).says(
    fixed(2)`differ by ${(await dataOf(figure, "difference")).largest}`,
  );
});

test("lesson 3's illustrations hold the reference values", async (t) => {
  const { page, figure } = await openFigure(t, "kernel-models", 3);
  await press(figure, "Classic: unscaled");
  const { rank, shares, cutoff } = await dataOf(figure, "singular-values");
  assertCase("2 polynomial kernel, classic", { rank });
  assert.equal(shares.filter((share) => share > cutoff).length, rank);
  await figure.getByText("ill-conditioned (rank 4").waitFor();

  const at = ({ xs, curves }, places) =>
    curves.map(({ ys }) => places.map((place) => ys[xs.findIndex((x) => Math.abs(x - place) < 1e-9)]));
  const profiles = await dataOf(await reach(page, 4), "kernel-profile");
  assertCase("2 rbf profiles", {
    similarity: at(profiles, caseOf("2 rbf profiles").params.distance).slice(1),
  });

  const ridge = await reach(page, 5);
  const { sum, terms } = await dataOf(ridge, "bumps");
  assert.equal(terms.length, 100);
  assertClose(
    sum.map((_, i) => terms.reduce((total, { ys }) => total + ys[i], 0)),
    sum,
    1e-10,
  );
  const sliders = () => ridge.locator("ks-slider").evaluateAll((all) => all.map(({ label }) => label));
  assert.deepEqual(await sliders(), ["gamma", "alpha"]);
  await press(ridge, "Classic: least squares");
  assert.deepEqual(await sliders(), ["gamma", "jitter"]);

  const losses = await dataOf(await reach(page, 8), "margin-losses");
  const [logistic, hinge] = at(losses, caseOf("2 loss curves").params.margin);
  assertCase("2 loss curves", { logistic_base_2: logistic, hinge });
  assertCase("2 logistic gamma=10 C=1, sound", {
    train_accuracy: losses.margins.filter((margin) => margin > 0).length / losses.margins.length,
  });
});

test("a point dragged in one of the last two pictures moves in both", async (t) => {
  const { page, figure } = await openFigure(t, "kernel-models", 10);
  const points = () =>
    figure
      .locator("ks-chart-boundary")
      .evaluateAll((all) => all.map(({ data }) => Math.min(...data.points.xs)));
  const { xs, ys } = (await dataOf(figure, "boundary")).points;
  const [before] = await points();
  const leftmost = await placeOn(figure, "boundary", before, ys[xs.indexOf(before)]);
  await dragThrough(page, [leftmost, [leftmost[0] - 20, leftmost[1]]]);
  const [logistic, svm] = await points();
  assert.ok(logistic < before - 0.05 && svm === logistic, `${before}, ${logistic}, ${svm}`);
});

test("a dragged support vector changes the cost in the caption, and few dual weights are bars", async (t) => {
  const { page, figure } = await openFigure(t, "svm", 2);
  const cost = (text) => page.locator("ks-number span").first().filter({ hasText: text }).waitFor();
  await cost("1.00");
  await dragThrough(page, [
    await placeOn(figure, "boundary", 3.5, 2.5),
    await placeOn(figure, "boundary", 3, 2),
  ]);
  // The street is now half as wide, give or take a pixel, and so the cost is near 4.
  await cost(/^[34]\./);
  const weights = chartOf(await reach(page, 5), "weights");
  assert.equal(await weights.evaluate((chart) => chart.plot(chart.data).type), "bar");
});

test("a curve over a part of its data shows only the rows that lie there", async (t) => {
  const { figure } = await openFigure(t, "designing-kernels", 5);
  const { xs } = (await dataOf(figure, "curve")).points;
  assert.deepEqual([xs.length, Math.min(...xs)], [14 * 12, 1988]);
});

test("an illustration that does not suit its model says so in its place", async (t) => {
  const { page, figure } = await openFigure(t, "kernels", 1);
  const remedies = {
    lift: /A lift needs/,
    difference: /needs two variants/,
    "singular-values": /Only least squares/,
    "kernel-profile": /needs a kernel that falls with distance/,
    bumps: /regression on one feature/,
    "margin-losses": /needs two classes/,
  };
  await figure.evaluate((element, charts) => {
    const steps = [{ type: "LogisticRegression" }];
    element.experiment = { kernelscope: 1, data: { dataset: "iris" }, steps, view: { charts } };
  }, Object.keys(remedies));
  await settled(page);
  for (const [kind, remedy] of Object.entries(remedies))
    assert.match(await chartOf(figure, kind).getByRole("alert").innerText(), remedy);
});
