import assert from "node:assert/strict";
import { test } from "node:test";
import { correlationMatrix, loadDataset, PCA, runExperiment } from "../../js/index.js";
import { assertCase, fixed, mean, openLesson } from "./support.js";

const { figure, run, says, tabulates } = await openLesson("1-tuning.md");
const three = fixed(3);

test("the data and their split", async () => {
  const { X, y } = loadDataset("breast-cancer");
  const counts = ["B", "M"].map((label) => y.filter((one) => one === label).length);
  says(`hold ${X.rows} biopsies, each described by ${X.cols} features`);
  says(`${counts[0]} are benign (B) and ${counts[1]} malignant (M)`);
  says(`in ${X.cols - 2} directions`);
  const [radius] = correlationMatrix(X).toArray();
  assert.ok(radius[2] > 0.98 && radius[3] > 0.98);

  for (const number of [1, 4, 5, 6, 7]) {
    const { split, data } = await run(number);
    const { train, validation, test } = split;
    assertCase("1 splits", { class_counts: counts, sizes: [train + validation, train, validation, test] });
    assert.equal(data.positiveClass, "M");
    for (const [part, rows] of Object.entries(split))
      says(`${rows} **${part.replace("train", "training")}**`);
  }
});

for (const [i, recipe] of ["sound", "classic"].entries()) {
  test(`the first fit, ${recipe}`, async () => {
    const { scores, fit, model, warnings } = await run(5, i + 1);
    const accuracy = [scores.train, scores.validation, scores.test].map((part) => part.accuracy);
    const { coef, history } = model.steps.at(-1);
    const at = (losses) => [0, 1, 2, 10, 100, 499, 500].map((epoch) => losses[epoch]);
    assertCase(`1 first fit, ${recipe}`, {
      accuracy,
      coef: coef.data,
      zero_count: fit.zeroWeights,
      train_loss: at(history.trainLoss),
      validation_loss: at(history.validationLoss),
      test_roc_auc: scores.test.rocAuc,
    });
    for (const [j, row] of ["on its training", "on the validation", "same, on the test"].entries())
      tabulates(row, i + 1, three`${accuracy[j]}`);
    says(
      recipe === "sound"
        ? `sets ${fit.zeroWeights} of the ${fit.nFeatures} weights`
        : `the classic one ${fit.zeroWeights}.`,
    );
    assert.equal(fit.zeroWeights === 0, recipe === "classic");
    assert.equal(
      warnings.some(({ code }) => code === "leak"),
      recipe === "classic",
    );
  });

  test(`plain folds, ${recipe}`, async () => {
    const { foldScores, bestScore, stdScore } = (await run(8, 2 * i + 1)).search;
    assertCase(`1 cross-validation, ${recipe}`, {
      fold_accuracy: foldScores,
      mean: bestScore,
      std: stdScore,
    });
    tabulates("over plain folds", i + 1, three`${bestScore} ± ${stdScore}`);
    says(three`from ${Math.min(...foldScores)} to ${Math.max(...foldScores)}`);
    if (recipe === "sound") says(three`plain folds score ${bestScore} ± ${stdScore}`);
  });

  test(`the grid search, ${recipe}`, async () => {
    const { search, scores, split } = await run(9, i + 1);
    const { results, bestScore, bestParams, bestIndex, tied } = search;
    const { accuracy } = scores.test;
    assertCase(`1 grid search, ${recipe}`, {
      fold_scores: results.map((result) => result.foldScores),
      best_index: bestIndex,
      best_nominal: Object.values(bestParams),
      refit_test_accuracy: accuracy,
    });
    tabulates("over stratified folds", i + 1, three`${bestScore}`);
    tabulates("winner, on the test", i + 1, three`${accuracy}`);
    if (recipe === "sound") {
      assert.equal(tied.length, 3);
      assert.equal(bestIndex, Math.min(...tied));
      const plateau = results.filter(({ meanScore }) => meanScore > bestScore - 0.01);
      assert.ok(
        plateau.map(({ params }) => Object.values(params)).every(([rate, l1]) => rate > 0.01 && l1 < 0.1),
      );
      assert.equal((await run(5, 1, { l1: 1 })).fit.zeroWeights, 30);
      says(three`Three settings tie at ${bestScore}`);
      says(
        `${Math.round(accuracy * split.test)} of the ${split.test} test rows right, an accuracy of ${accuracy.toFixed(3)}`,
      );
      assert.equal(Math.round((accuracy - bestScore) * split.test), 2);
    } else {
      const [, second] = results.map((result) => result.meanScore).sort((a, b) => b - a);
      assert.equal(Math.round((bestScore - second) * split.train), 1);
      assert.ok(bestScore - second < search.stdScore);
      says(`one leads at ${bestScore.toFixed(3)}, by a single row in ${split.train}`);
      const [rate, l1] = Object.values(bestParams);
      says(three`a rate of ${rate} with \`l1\` at ${l1}`);
    }
  });
}

test("the boundary and the ROC curve are of the first fit", async () => {
  for (const number of [6, 7])
    assertCase("1 first fit, sound", { coef: (await run(number)).model.steps.at(-1).coef.data });
});

test("as measured, the first component is area and little else", () => {
  const { X, featureNames } = loadDataset("breast-cancer");
  const [first] = new PCA({ nComponents: 1 }).fit(X).components.toArray();
  const share = first.reduce(
    (sum, weight, j) => sum + (featureNames[j].startsWith("area") ? weight ** 2 : 0),
    0,
  );
  assert.ok(share > 0.98);
  const largest = (name) => Math.max(...X.toArray().map((row) => row[featureNames.indexOf(name)]));
  assert.ok(largest("area1") > 1000 && largest("smoothness3") < 1);
});

test("degree 3 overfits, and the penalty lowers its validation loss", async () => {
  const ends = async (l1) => {
    const { model, fit, split, scores, warnings } = await run(5, 1, { degree: 3, l1 });
    assert.deepEqual(warnings, []);
    says(`${fit.nFeatures.toLocaleString("en-US")} features for ${split.train} rows`);
    const { trainLoss, validationLoss } = model.steps.at(-1).history;
    const right = Math.round(scores.validation.accuracy * split.validation);
    return { train: trainLoss.at(-1), validation: validationLoss.at(-1), right };
  };
  const [free, cured] = [await ends(0), await ends(0.01)];
  says(three`training loss falls to ${free.train},`);
  says(fixed(2)`validation loss ends at ${free.validation}:`);
  says(
    fixed(
      2,
    )`Now set \`l1\` to 0.01. The training loss rises to ${cured.train}, and the validation loss falls to ${cured.validation}.`,
  );
  assert.ok(cured.validation < free.validation && cured.train > free.train);
  assert.equal(free.right - cured.right, 1);
});

test("other folds have other winners, a few rows from the first ones", async () => {
  const { search, ...rest } = figure(9);
  const first = (await run(9)).search;
  const winners = [];
  for (const randomState of [43, 44, 45]) {
    const result = await runExperiment({ ...rest, search: { ...search, cv: { ...search.cv, randomState } } });
    const { bestIndex, bestScore, results } = result.search;
    winners.push(bestIndex);
    for (const i of first.tied) assert.ok((bestScore - results[i].meanScore) * result.split.train < 5);
  }
  assert.ok(winners.filter((winner) => winner !== first.bestIndex).length > 1);
});

test("tuning on noise", async () => {
  const { search, data } = await run(10);
  says(`take ${data.rows} rows`);
  says(`over ${search.results.length} settings`);
  says(three`whose winner scores ${search.bestScore}`);
  says(fixed(0)`About ${100 * search.permutations.meanScore}% on average`);
  assert.ok(search.permutations.pValue > 0.05 && search.nested.meanScore < search.bestScore);

  const noise = figure(10);
  const draws = [];
  for (let randomState = 0; randomState < 40; randomState++) {
    const draw = {
      ...noise,
      data: { ...noise.data, randomState },
      search: { ...noise.search, permutations: 0 },
    };
    draws.push((await runExperiment(draw, { workers: 1 })).search);
  }
  // One score on 60 rows has a standard error of 0.065, so a mean of 40 has one of 0.01.
  const [best, nested] = [
    mean(draws.map((one) => one.bestScore)),
    mean(draws.map((one) => one.nested.meanScore)),
  ];
  assert.ok(Math.abs(best - 0.59) < 0.03 && Math.abs(nested - 0.5) < 0.03, `${best} and ${nested}`);
});
