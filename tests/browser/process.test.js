// The charts of a Gaussian process, and the chart of plain formulas.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GaussianProcessClassifier, loadDataset } from "../../js/index.js";
import { scratch } from "../cli/support.js";
import { command, embedded, hostPage, urlOf } from "./publishing.js";
import {
  assertAccessible,
  chartOf,
  choose,
  openPage,
  press,
  settled,
  tableOf,
  typeValue,
} from "./support.js";

const inside = (data, model) => ({ kernelscope: 1, data, steps: [model], view: { tab: "inside" } });
const dataOf = (page, kind) => chartOf(page, kind).evaluate((chart) => chart.data);

test("the optimiser's result tops the likelihood's map, and posterior draws follow the rows", async (t) => {
  const model = { type: "GaussianProcessRegressor", optimize: true, normalizeY: true };
  const page = await openPage(t, { experiment: inside({ generator: "curve", nSamples: 30 }, model) });
  await choose(page, "Log marginal likelihood: which parameter up", "signal variance");
  await settled(page);
  const { columns, rows } = await tableOf(page, "likelihood");
  assert.deepEqual(columns.slice(0, 2), ["length scale", "signal variance"]);
  const gap = (await dataOf(page, "likelihood")).atFit - Math.max(...rows.map((row) => row[2]));
  assert.ok(gap >= 0 && gap < 0.5, `The grid's best is ${gap} below the fit.`);

  const { xs, curves, points } = await dataOf(page, "posterior");
  const misses = points.map(({ x, y }) => Math.abs(curves[0].ys[xs.findIndex((at) => at >= x - 1e-9)] - y));
  const spread = Math.max(...points.map(({ y }) => y)) - Math.min(...points.map(({ y }) => y));
  assert.ok(Math.max(...misses) < spread / 3);
  await assertAccessible(page);
});

test("a classifier of three classes has a map for each", async (t) => {
  const experiment = {
    ...inside({ dataset: "iris" }, { type: "GaussianProcessClassifier" }),
    split: { testSize: 0 },
  };
  const page = await openPage(t, { experiment });
  let mean = 0;
  for (const label of (await dataOf(page, "likelihood")).classes) {
    await choose(page, "Log marginal likelihood: of which class", `${label} against the rest`);
    await settled(page);
    mean += (await dataOf(page, "likelihood")).atFit / 3;
  }
  const { X, y } = loadDataset("iris");
  assert.ok(Math.abs(mean - new GaussianProcessClassifier().fit(X, y).logMarginalLikelihood) < 1e-8);
});

test("a formula's curve follows its slider, and has a gap where it is undefined", async (t) => {
  const folder = scratch();
  await command(folder, "site", "ks");
  const chart = { kind: "function", y: { line: "a * x + b", root: "sqrt(x)" }, sliders: { a: 2 } };
  const body = `<script src="ks/embed.js"></script>${embedded({ kernelscope: 1, view: { charts: [chart] } })}`;
  const page = await openPage(t, { url: urlOf(folder, hostPage(folder, body)) });
  const ends = async () => (await tableOf(page, "function")).rows.filter(([x]) => Math.abs(x) === 4);
  assert.deepEqual(await ends(), [
    [-4, -7, Number.NaN],
    [4, 9, 2],
  ]);
  await typeValue(page, "b", 3);
  assert.deepEqual(await ends(), [
    [-4, -5, Number.NaN],
    [4, 11, 2],
  ]);
  await press(page, "Reset");
  assert.equal((await ends())[1][1], 9);
  await assertAccessible(page);
});
