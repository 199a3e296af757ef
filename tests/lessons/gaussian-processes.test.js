import assert from "node:assert/strict";
import { test } from "node:test";
import { GaussianProcessRegressor, runExperiment } from "../../js/index.js";
import { linspace } from "../../js/inspect/index.js";
import { assertClose } from "../support/reference.js";
import { mean, openLesson, rowsOf } from "./support.js";

const { figure, run, says, answerTo, curvesOf } = await openLesson("6-gaussian-processes.md");
const column = (values) => Array.from(values, (value) => [value]);
const likelihoodOf = async (...which) => (await run(...which)).fit.logMarginalLikelihood;

async function processOn(number, nSamples) {
  const { data, ...rest } = figure(number);
  return (await runExperiment({ ...rest, data: { ...data, nSamples } })).model.steps[0];
}

test("the prior's draws grow with the root of the variance, and wiggle with a short length scale", () => {
  const { lengthScale } = figure(1).steps[0];
  const draw = (params) =>
    new GaussianProcessRegressor({ lengthScale, ...params }).sampleY(column(linspace(-3, 3, 100))).data;
  const usual = draw({});
  assertClose(
    draw({ signalVariance: 100 }).map((value) => value / 10),
    usual,
    1e-3,
  );
  const crossings = (ys) => ys.filter((y, i) => y * ys[i - 1] < 0).length;
  assert.ok(crossings(draw({ lengthScale: 0.1 })) > 3 * crossings(usual));
});

test("the formulas for one observation are the model's", () => {
  const xs = [-3, -1, 0, 0.5, 2];
  for (const { y, v } of [
    { y: 1.5, v: 0.01 },
    { y: -1, v: 10 },
  ]) {
    const process = new GaussianProcessRegressor({ noiseVariance: v }).fit([[0]], [y]);
    const { mean, std } = process.predict(column(xs), { returnStd: true });
    for (const [i, curve] of curvesOf(2, xs, { y, v }).entries()) {
      const expected = mean.map((value, j) => value + [0, 2, -2][i] * std[j]);
      assertClose(curve, expected, 1e-9);
    }
  }
  assertClose(curvesOf(2, [0], { y: 2, v: 1 })[0][0], answerTo("one-point-mean"), 1e-12);
});

test("the posterior is tight at the points, loose in the gaps, and tight throughout with more rows", async () => {
  const widest = (process, X) => Math.max(...process.predict(X, { returnStd: true }).std);
  const [few, many] = [await processOn(3, 10), await processOn(3, 40)];
  const along = column(linspace(-2.5, 2.5, 50));
  assert.ok(widest(few, rowsOf(figure(3)).X) < 0.1);
  assert.ok(widest(few, along) > 0.8 && widest(many, along) < 0.15);
});

test("more rows thin only the curve's band, and not at the ends", async () => {
  const process = await processOn(4, 200);
  const spread = (xs, includeNoise) =>
    mean(process.predict(column(xs), { returnStd: true, includeNoise }).std);
  const within = linspace(-3, 3, 50);
  assert.ok(spread(within, false) < 0.08 && spread(within, true) > 0.3);
  assert.ok(spread([-5, 5], false) > 0.99);
  assertClose(process.predict([[-5], [5]]), [0, 0], 0.1);
});

test("the marginal likelihood peaks, while the training error keeps falling", async () => {
  const fits = new Map();
  for (const lengthScale of [3, 1.5, 1, 0.8, 0.7, 0.6, 0.3, 0.1, 0.05])
    fits.set(lengthScale, await run(5, 1, { lengthScale }));
  const errors = [...fits.values()].map(({ scores }) => scores.train.rmse);
  assert.ok(errors.slice(1).every((error, i) => error < errors[i]));
  const at = (lengthScale) => fits.get(lengthScale).fit.logMarginalLikelihood;
  assert.equal(Math.max(...[...fits.keys()].map(at)), at(0.7));
  const [long, best, short] = [3, 0.7, 0.1].map((one) => at(one).toFixed(1).replace("-", "−"));
  says(`It is ${long} at a length scale of 3, and peaks at about ${best} near 0.7`);
  says(`At 0.1 it is back down to ${short}`);
});

test("each button stands on a hill of its own, and neither leads by much", async () => {
  const heights = [];
  for (const variant of [1, 2]) {
    const height = await likelihoodOf(6, variant);
    heights.push(height);
    for (const name of ["lengthScale", "noiseVariance"]) {
      for (const factor of [1 / 1.4, 1.4]) {
        const value = factor * figure(6, variant).steps[0][name];
        assert.ok((await likelihoodOf(6, variant, { [name]: value })) < height, `${name} ${value}`);
      }
    }
  }
  assert.ok(Math.abs(heights[0] - heights[1]) < 1);
  assert.equal(figure(6).data.nSamples, 15);
});

test("in the corners, logistic regression is sure and the process is not", async () => {
  const { x, y } = figure(7).view.charts[0].ranges;
  const corners = x.flatMap((across) => y.map((up) => [across, up]));
  const sureness = async (...which) =>
    (await run(7, ...which)).model
      .predictProba(corners)
      .toArray()
      .map((row) => Math.max(...row));
  assert.ok(Math.min(...(await sureness(1))) > 0.9);
  assertClose(await sureness(2), [0.5, 0.5, 0.5, 0.5], 0.005);
  assert.ok(Math.max(...(await sureness(2, { lengthScale: 3 }))) > 0.8);
});
