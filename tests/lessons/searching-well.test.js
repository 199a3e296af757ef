import assert from "node:assert/strict";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import { fixed, openLesson } from "./support.js";

const { figure, run, says } = await openLesson("7-searching-well.md");

const searchOf = async (...which) => (await run(...which)).search;
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

test("equal steps waste most of their trials", async () => {
  const [steps, factors] = [await searchOf(1, 1), await searchOf(1, 2)];
  const { accuracy } = (await run(1)).baseline.train;
  const wasted = ({ results }) => results.filter(({ meanScore }) => meanScore < accuracy + 0.005).length;
  says(fixed(3)`the commonest wine scores ${accuracy}`);
  says(`waste ${wasted(steps)} of their ${steps.results.length} trials`);
  assert.ok(wasted(factors) < wasted(steps) && factors.bestScore > steps.bestScore);
});

test("the wider grid is better", async () => {
  assert.ok((await searchOf(2, 2)).bestScore > (await searchOf(2, 1)).bestScore + 0.1);
});

test("nine random trials nearly always beat the grid, which steps over the best gamma", async () => {
  const [grid, random] = [await searchOf(3, 1), await searchOf(3, 2)];
  assert.ok(random.bestScore > grid.bestScore + 0.1);
  const experiment = figure(3, 2);
  let wins = 0;
  for (let randomState = 0; randomState < 20; randomState++) {
    const search = { ...experiment.search, randomState };
    if ((await runExperiment({ ...experiment, search }, { workers: 0 })).search.bestScore > grid.bestScore)
      wins++;
  }
  assert.ok(wins >= 18, `${wins} wins`);
  const [gamma] = Object.values((await searchOf(7)).bestParams);
  assert.ok(gamma > 5 && gamma < 20);
  says(fixed(0)`60 draws find one ${100 * (1 - 0.95 ** 60)}% of the time`);
});

test("on the moons, halving finds the grid's winner for a third of the cost", async () => {
  const { results, bestParams } = await searchOf(5);
  const { search, ...rest } = figure(5);
  const full = await runExperiment({ ...rest, search: { grid: search.grid, cv: search.cv } }, { workers: 0 });
  assert.deepEqual(bestParams, full.search.bestParams);
  const [first, second, last] = [0, 1, 2].map((round) => results.filter(({ iter }) => iter === round));
  says(
    `starts ${first.length} settings on ${first[0].nResources} rows, keeps ${second.length} for ${second[0].nResources} rows, and gives only ${last.length} of them all ${last[0].nResources}`,
  );
  const cost = results.reduce((sum, { nResources }) => sum + nResources / last[0].nResources, 0);
  says(fixed(1)`:answer: ${cost} :tolerance:`);
});

test("on the checkerboard, halving drops the grid's winner in its second round", async () => {
  const [halving, full] = [await searchOf(6, 1), await searchOf(6, 2)];
  assert.ok(halving.bestScore < full.bestScore);
  assert.equal(halving.results.filter(({ params }) => isSame(params, full.bestParams)).length, 2);
  says("dropped in the second round");
});

test("the Bayesian search explores in trial 10", async () => {
  const { results, bestScore } = await searchOf(7);
  const gammas = results.map(({ params }) => Object.values(params)[0]);
  assert.ok(gammas[9] > 900 && Math.max(...gammas.slice(0, 9)) < 200);
  assert.ok(results[9].meanScore < bestScore / 2);
});

test("the best C moves with gamma", async () => {
  const bestAt = async (gamma) => Object.values((await searchOf(10, 1, { gamma })).bestParams)[0];
  assert.ok((await bestAt(0.001)) > (await bestAt(0.03)));
  says(`have ${(await run(10)).data.features.length} scaled features`);
});
