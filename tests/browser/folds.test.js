import assert from "node:assert/strict";
import { test } from "node:test";
import { correctedTTest, runExperiment } from "../../js/index.js";
import {
  assertAccessible,
  chartOf,
  choose,
  experimentOf,
  openPage,
  press,
  settled,
  tableOf,
} from "./support.js";
import { recordsOf, searchOf, textOf, tuning } from "./tune-support.js";

const REPEATED = { type: "RepeatedStratifiedKFold" };
const total = (values) => values.reduce((sum, value) => sum + value);

async function unfold(page, question) {
  await page.getByText(question).click();
  await page.locator("ks-on-request .below").last().waitFor();
  await settled(page);
}

/** The scores on ten shuffles into five folds. */
const repeatedScores = async (experiment, steps) =>
  (await runExperiment({ ...experiment, steps, variants: [], search: { cv: REPEATED } })).search.foldScores;

test("each kind of folds in Tune scores as the command does, and its held-out answers add up", async (t) => {
  const page = await openPage(t, { experiment: tuning({ grid: { C: [0.01, 10] }, scoring: "roc_auc" }) });
  await unfold(page, "Which rows does it get wrong?");
  for (const kind of ["repeated folds", "random splits", "folds forward in time", "leave one row out"]) {
    await choose(page, "Kind of folds", kind);
    const { search, warnings } = await runExperiment(await experimentOf(page));
    assert.deepEqual(warnings, []);
    const folds = await recordsOf(page, "folds");
    assert.deepEqual(
      folds.map((fold) => fold["ROC AUC"] ?? fold.Accuracy),
      search.foldScores,
    );
    const counts = (await tableOf(page, "fold-confusion")).rows.flatMap((row) => row.slice(1, 3));
    assert.equal(total(counts), total(folds.map((fold) => fold["Rows held out"])));
    if (search.scoring === "roc_auc")
      assert.ok((await textOf(page, "fold-roc")).includes(`AUC ${search.bestScore.toFixed(3)}`));
    else assert.ok(Math.abs((counts[0] + counts[3]) / total(counts) - search.bestScore) < 1e-12);
  }
  assert.equal((await searchOf(page)).scoring, "accuracy");

  await unfold(page, "Is the best setting really better?");
  const experiment = await experimentOf(page);
  const pairs = (await tableOf(page, "paired-settings")).rows;
  assert.deepEqual(
    pairs.map((row) => row[2]),
    await repeatedScores(experiment, experiment.steps),
  );
  await assertAccessible(page);

  await page.reload();
  await settled(page);
  assert.deepEqual((await tableOf(page, "paired-settings")).rows, pairs);
});

test("Folds says when halving scored only a sample of the rows that it draws", async (t) => {
  const page = await openPage(t, { experiment: tuning({ method: "halving" }) });
  const { results, bestIndex } = (await runExperiment(await experimentOf(page))).search;
  assert.ok((await textOf(page, "folds")).includes(`on ${results[bestIndex].nResources} of these 100 rows`));
  await choose(page, "Method", "Grid");
  assert.doesNotMatch(await textOf(page, "folds"), /halving/);
});

test("the paired test and an export's question name a setting as the ranking does", async (t) => {
  const model = { type: "SVC", kernel: "exp(-sum((x - z)^2) / l)", kernelParams: { l: 2 } };
  const grid = { l: [0.1, 3], classWeight: [null, "balanced"], standardscaler: [{ type: "MinMaxScaler" }] };
  const page = await openPage(t, {
    experiment: tuning({ grid }, { steps: [{ type: "StandardScaler" }, model] }),
  });
  await unfold(page, "Is the best setting really better?");
  const rivals = await page.getByLabel("Setting B").locator("option").allTextContents();
  assert.equal(rivals.length, 4);
  for (const name of rivals.slice(1))
    assert.equal(await page.getByRole("button", { name: `Use: ${name}`, exact: true }).count(), 1, name);

  await press(page, "Export");
  await page.locator("#exports").getByRole("button", { name: "Python" }).click();
  assert.match(await page.locator("dialog #steps").innerText(), /with l 2 and class weight none,/);
});

test("Compare says in a sentence whether one model is really better, and changes only the view", async (t) => {
  const variants = [
    { label: "Straight", steps: [{ type: "RidgeClassifier", alpha: 1000 }] },
    { label: "Twin", steps: tuning().steps },
  ];
  const page = await openPage(t, {
    experiment: tuning({}, { search: null, variants, view: { tab: "compare" } }),
  });
  const experiment = await experimentOf(page);
  assert.equal(await chartOf(page, "paired-models").count(), 0);
  await unfold(page, "Is one really better than another?");
  const [a, b] = await Promise.all(
    [experiment, variants[0]].map(({ steps }) => repeatedScores(experiment, steps)),
  );
  const { pvalue } = correctedTTest(a, b, { trainSize: 4, testSize: 1 });
  const shown = await chartOf(page, "paired-models").evaluate((chart) => chart.data.pvalue);
  assert.equal(shown, pvalue);
  assert.match(
    await textOf(page, "paired-models"),
    pvalue < 0.05 ? /is better than “Straight”/ : /could be luck/,
  );
  await choose(page, "Model B", "Twin");
  assert.match(await textOf(page, "paired-models"), /score the same on every fold/);
  assert.deepEqual({ ...(await experimentOf(page)), view: experiment.view }, experiment);
  await assertAccessible(page);
});
