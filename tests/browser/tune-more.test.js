// What unfolds in Tune when it is asked for: halving, several grids, the simplest winner, and other pictures.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import {
  assertAccessible,
  chartOf,
  choose,
  experimentOf,
  openPage,
  placeOn,
  press,
  settled,
} from "./support.js";
import { modelOf, recordsOf, searchOf, textOf, tuning } from "./tune-support.js";

const libraryOf = async (page) => (await runExperiment(await experimentOf(page), { workers: 0 })).search;

test("halving shows its rounds, ranks the winner first, and tells which settings overfit", async (t) => {
  const page = await openPage(t, { experiment: tuning() });
  await choose(page, "Method", "Halving");
  const { results, bestParams, bestScore } = await libraryOf(page);
  const rounds = await recordsOf(page, "rounds");
  assert.deepEqual(
    Object.keys(rounds[0])
      .slice(1)
      .map((round) => rounds.filter((row) => row[round] !== null).length),
    [...new Set(results.map(({ iter }) => iter))].map(
      (round) => results.filter(({ iter }) => iter === round).length,
    ),
  );
  const ranking = await recordsOf(page, "candidates");
  assert.deepEqual(
    [ranking.length, ranking[0].gamma, ranking[0].C, ranking[0].Mean],
    [12, bestParams.svc__gamma, bestParams.svc__C, bestScore],
  );
  assert.match(ranking.at(-1).Note, /on 20 rows only/);

  await page.getByText("Which settings overfit, and which are slow?").click();
  await chartOf(page, "score-time").waitFor();
  await settled(page);
  const wiggly = (await recordsOf(page, "train-validation")).find(
    ({ Setting }) => Setting === "gamma 10, C 100",
  );
  assert.ok(wiggly.Training > 0.98 && wiggly["Held out"] < wiggly.Training - 0.03);
  await assertAccessible(page);
});

test("with three parameters the lines, the ranking and the preview follow each other", async (t) => {
  const grid = { gamma: [0.1, 1, 10], C: [0.001, 1, 100], tol: [1e-3, 1e-4] };
  const page = await openPage(t, { experiment: tuning({ grid }) });
  const shares = await recordsOf(page, "importance");
  assert.deepEqual([shares[0].Parameter, shares.at(-1)], ["C", { Parameter: "tol", "Share explained": 0 }]);

  const at = (x, y) => placeOn(page, "parallel-coordinates", x, y);
  await page.mouse.move(...(await at(1, 0.2)));
  await page.mouse.down();
  await page.mouse.move(...(await at(1, -0.02)), { steps: 3 });
  await page.mouse.up();
  await settled(page);
  const rows = chartOf(page, "candidates").locator("tbody tr");
  assert.deepEqual(await rows.locator("td:nth-child(3)").allInnerTexts(), Array(6).fill("0.001"));
  assert.equal((await modelOf(page)).C, 1, "a drag uses no setting");

  await page.mouse.move(...(await at(0.5, 0.5)));
  await settled(page);
  assert.match(await textOf(page, "boundary"), /Preview: gamma 10, C 0.001/);
  assert.match(await rows.and(page.locator("[data-pointed]")).innerText(), /10\s+0.001/);
  await press(page, "Show all");
  assert.match(await textOf(page, "candidates"), /6 of 18/);
});

test("another model gets a grid of its own, and using its setting leaves the scores as they are", async (t) => {
  const page = await openPage(t, { experiment: tuning({ grid: { C: [0.001, 0.01] } }) });
  await press(page, "More");
  await choose(page, "Also try", "Logistic");
  await choose(page, "Also report", "F1");
  const before = await recordsOf(page, "candidates");
  assert.deepEqual([before[0].model, before[0].Mean], ["Logistic", (await libraryOf(page)).bestScore]);
  assert.ok(before[0].F1 > 0.7);
  await press(page, "Use the best");
  assert.equal((await modelOf(page)).type, "LogisticRegression");
  assert.deepEqual(await recordsOf(page, "candidates"), before);
  assert.match(await textOf(page, "winner"), /In use/);

  await choose(page, "The winner", "the simplest within 1 SE");
  const { bestParams } = await libraryOf(page);
  assert.equal((await recordsOf(page, "winner"))[0].C, bestParams.logisticregression__C);
  await assertAccessible(page);
  await press(page, "Remove grid 1");
  assert.deepEqual(Object.keys((await searchOf(page)).grid), ["logisticregression__C"]);
});
