// The race of the searches, and the replay of a Bayesian one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import {
  bayesSteps,
  loadDataSync,
  normalizeExperiment,
  RACERS,
  runRacer,
  splitData,
} from "../../js/inspect/index.js";

const ranges = { gamma: { loguniform: [0.01, 100] }, alpha: { loguniform: [0.001, 10] } };

function staged(search) {
  const data = { generator: "curve", nSamples: 120 };
  const steps = [{ type: "KernelRidge", kernel: "rbf" }];
  const experiment = normalizeExperiment({ kernelscope: 1, data, steps, search: { cv: 3, ...search } });
  const dataset = loadDataSync(experiment.data);
  return [experiment, dataset, splitData(dataset, experiment)];
}
const bestOf = async (search) => (await runExperiment(staged(search)[0], { workers: 0 })).search;

test("each racer keeps to the budget, and ends where that search alone would", async () => {
  const grid = (count) => ({
    gamma: { geomspace: [0.01, 100, count] },
    alpha: { geomspace: [0.001, 10, count] },
  });
  const alone = {
    grid: { grid: grid(4) },
    random: { grid: ranges, nIter: 16 },
    bayes: { grid: ranges, method: "bayes", nIter: 16 },
  };
  for (const method of RACERS) {
    const racer = { method, trials: 16, randomState: 0 };
    const { standings } = await runRacer(...staged({ grid: grid(9) }), racer, { workers: 0 });
    const { fits, score, params } = standings.at(-1);
    assert.ok(fits <= 48 && fits > 24, `${method} spent ${fits} fits`);
    const winner = Object.fromEntries(Object.entries(params).map(([key, value]) => [key, [value]]));
    assert.ok(Math.abs(score - (await bestOf(alone[method] ?? { grid: winner })).bestScore) < 1e-9, method);
  }
});

test("the replay's promise peaks at the trial that the search went on to", async () => {
  const search = { grid: { gamma: ranges.gamma }, method: "bayes", nIter: 11 };
  const { results } = await bestOf(search);
  const [key] = Object.keys(results[0].params);
  const beliefs = [
    ...bayesSteps(...staged(search), { scores: results.map(({ meanScore }) => meanScore), key }),
  ];
  assert.deepEqual(
    beliefs.map(({ trial }) => trial),
    [6, 7, 8, 9, 10],
  );
  for (const { trial, xs, curves } of beliefs) {
    const { promise, low, expected, high } = curves;
    const tried = results.slice(0, trial).map(({ params }) => params[key]);
    assert.equal(
      promise[xs.indexOf(results[trial].params[key])],
      Math.max(...promise.filter((_, i) => !tried.includes(xs[i]))),
    );
    assert.ok(expected.every((score, i) => low[i] < score && score < high[i]));
  }
});
