import assert from "node:assert/strict";
import { test } from "node:test";
import { compileCourse, describeFinding } from "../../js/cli/lesson/compile.js";
import { experimentOf } from "../../js/course/course.js";
import {
  confusionMatrix,
  correctedTTest,
  loadDataset,
  runExperiment,
  trainTestSplit,
} from "../../js/index.js";
import { compileGallery, GALLERY_FILES } from "../../scripts/gallery/compile.js";
import { pictureOf } from "../../scripts/gallery/picture.js";
import { readChartKinds } from "../../scripts/lib/chart-kinds.js";
import { deviateOf, rateAt } from "../../web/shared/deviates.js";
import { testReference } from "../support/reference.js";

const kinds = await readChartKinds();
const { groups, tables } = await compileGallery(kinds);
const exhibits = groups.flatMap((group) => group.exhibits);
const figureAt = (address) => experimentOf(exhibits.find(({ id }) => id === address).figure, tables);

test("every figure runs, suits its charts and meets what it expects", async () => {
  const { findings } = await compileCourse(GALLERY_FILES, { kinds, runs: true });
  assert.deepEqual(findings.map(describeFinding), []);
});

test("each figure has an address of its own, and credits an example that no other does", () => {
  const credits = exhibits.map(({ after }) => /auto_examples\/\w+\/(\w+)\.html">\1</.exec(after)?.[1]);
  assert.ok(credits.every(Boolean));
  assert.equal(new Set(credits).size, exhibits.length);
  assert.equal(new Set(exhibits.map(({ id }) => id)).size, exhibits.length);
});

test("a picture is made from its figure's own fit", async () => {
  const figure = figureAt("hard-and-soft-margins");
  const picture = await pictureOf(figure, kinds);
  assert.equal(picture.match(/h0/g).length, figure.data.nSamples);
  assert.equal(await pictureOf(figure, kinds), picture);
  assert.notEqual(await pictureOf({ ...figure, steps: [{ ...figure.steps[0], C: 10 }] }, kinds), picture);
  await assert.rejects(pictureOf({ ...figure, view: { charts: ["table"] } }, kinds), /one of these charts/);
});

test("a DET chart's axes are spaced as normal quantiles are", () => {
  // The normal distribution's function at -2, -1, 0 and 1.
  const places = [0.02275, 0.15866, 0.5, 0.84134].map(deviateOf);
  const steps = places.slice(1).map((place, i) => place - places[i]);
  assert.ok(Math.max(...steps) / Math.min(...steps) < 1.03, String(steps));
  assert.ok(Math.abs(rateAt(deviateOf(0.05)) - 0.05) < 1e-5);
});

const likelihoods = (result) => ({
  likelihoods: (result.variants.length > 0 ? result.variants : [result]).map(
    ({ model }) => model.steps.at(-1).logMarginalLikelihood,
  ),
});
const meansOf = ({ results }) => results.map(({ meanScore }) => meanScore);

/** How each reference case's values are read from its figure's result. */
const READERS = {
  "gamma-against-c": ({ search }) => ({ score: search.bestScore, params: Object.values(search.bestParams) }),
  "nested-cross-validation": ({ search }) => ({ score: search.bestScore, nested: search.nested.foldScores }),
  "better-than-luck": ({ search: { bestScore, permutations } }) => ({
    score: bestScore,
    p: permutations.pValue,
  }),
  "which-classes-are-confused"({ model }) {
    const { X, y } = loadDataset("iris");
    const { XTest, yTest } = trainTestSplit(X, y);
    return { counts: confusionMatrix(yTest, model.predict(XTest)) };
  },
  "a-grid-search-on-digits": ({ search, scores }) => ({
    means: meansOf(search),
    accuracy: scores.test.accuracy,
  }),
  "is-the-winner-really-better"({ search }) {
    const [linear, , , rbf] = search.results.map(({ foldScores }) => foldScores);
    const { statistic, pvalue } = correctedTTest(rbf, linear, { trainSize: 90, testSize: 10 });
    return { means: meansOf(search), t: statistic, p: pvalue };
  },
  "probabilities-along-a-line": likelihoods,
  "one-length-scale-or-two": likelihoods,
  "signal-or-noise": likelihoods,
};

testReference("gallery", async (_params, _data, { name }) =>
  READERS[name](await runExperiment(figureAt(name), { workers: 0 })),
);
