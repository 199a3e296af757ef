// Bayesian search in Tune, and the race.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import {
  assertAccessible,
  chartOf,
  choose,
  experimentOf,
  openPage,
  pictureOf,
  settled,
  tableOf,
  typeValue,
} from "./support.js";

test("Bayes is chosen in Tune, replayed a trial at a time, and raced against the others", async (t) => {
  const data = { generator: "moons", nSamples: 80, noise: 0.3 };
  const page = await openPage(t, {
    experiment: { kernelscope: 1, data, steps: [{ type: "SVC" }], view: { tab: "tune" } },
  });
  await choose(page, "Method", "Bayes");
  await settled(page);
  const experiment = await experimentOf(page);
  const { search } = await runExperiment(experiment, { workers: 0 });
  const first = await pictureOf(page, "surrogate");
  await typeValue(page, "trial", 20);
  assert.notEqual(await pictureOf(page, "surrogate"), first);
  const story = await chartOf(page, "surrogate").getByRole("status").last().innerText();
  assert.ok(story.includes(`scores ${search.results[19].meanScore.toFixed(3)}`), story);

  await page.getByText("Which method finds a good setting soonest?").click();
  await chartOf(page, "race").waitFor();
  await settled(page);
  const finals = new Map((await tableOf(page, "race")).rows.map(([method, , score]) => [method, score]));
  assert.deepEqual([...finals.keys()], ["Grid", "Random", "Halving", "Bayes"]);
  assert.ok(Math.abs(finals.get("Bayes") - search.bestScore) < 1e-12);
  assert.deepEqual({ ...(await experimentOf(page)), view: experiment.view }, experiment);
  await assertAccessible(page);
});
