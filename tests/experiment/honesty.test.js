import assert from "node:assert/strict";
import { test } from "node:test";
import {
  crossValScore,
  GridSearchCV,
  makeMoons,
  Pipeline,
  permutationTestScore,
  RandomState,
  StandardScaler,
  SVC,
} from "../../js/index.js";
import { run } from "./support.js";

const { X, y } = makeMoons({ nSamples: 60, noise: 0.3 });
const model = new Pipeline([new StandardScaler(), new SVC()]);
const grid = { C: [0.1, 10], gamma: [0.1, 10] };
const onAllRows = (search, options) => run({ split: { testSize: 0 }, search }, options);

test("nested is the cross-validated score of the whole search", async () => {
  const { nested } = (await onAllRows({ grid, cv: 3, nested: 4 })).search;
  assert.deepEqual(nested.foldScores, [
    ...crossValScore(new GridSearchCV(model, grid, { cv: 3 }), X, y, { cv: 4 }),
  ]);
  assert.deepEqual(nested.bestParams.map(Object.keys), Array(4).fill(["C", "gamma"]));
});

test("permutations repeat the whole search on shuffled labels", async () => {
  const { permutations } = (await onAllRows({ grid, permutations: 4, randomState: 9 })).search;
  const random = new RandomState(9);
  const shuffled = () => Array.from(random.permutation(60), (row) => y[row]);
  const expected = Array.from(
    { length: 4 },
    () => new GridSearchCV(model, grid).fit(X, shuffled()).bestScore,
  );
  assert.deepEqual([permutations.scores, permutations.pValue], [expected, 1 / 5]);
});

test("without a grid they are permutationTestScore", async () => {
  const { permutations } = (await onAllRows({ permutations: 8 })).search;
  const expected = permutationTestScore(model, X, y, { nPermutations: 8, randomState: 0 });
  assert.deepEqual(
    [permutations.scores, permutations.pValue],
    [[...expected.permutationScores], expected.pvalue],
  );
});

test("on pure noise the best score flatters, and the nested score does not", async () => {
  const wide = { C: { geomspace: [0.1, 1000, 5] }, gamma: { geomspace: [0.001, 10, 5] } };
  let [best, nested] = [0, 0];
  for (let randomState = 0; randomState < 20; randomState++) {
    const data = { generator: "noise", nFeatures: 5, randomState };
    const { search } = await run({ data, split: { testSize: 0 }, search: { grid: wide, nested: 5 } });
    best += search.bestScore / 20;
    nested += search.nested.meanScore / 20;
  }
  // One accuracy on 60 rows has a standard error of 0.065, so a mean of 20 has one of 0.015.
  assert.ok(best > 0.55, `best ${best}`);
  assert.ok(Math.abs(nested - 0.5) < 0.045, `nested ${nested}`);
});

test("an outer fold without a score is NaN, and a warning says why", async () => {
  const { search, warnings } = await run({
    data: { generator: "moons", nSamples: 40, shuffle: false },
    split: { testSize: 0 },
    search: { cv: 2, scoring: "roc_auc", nested: { type: "KFold", nSplits: 3 } },
  });
  assert.deepEqual(search.nested.foldScores.map(Number.isNaN), [true, false, true]);
  assert.ok(
    warnings.some(({ message }) => message.startsWith("Nested cross-validation, in 2 of 3 searches")),
  );
});

const everything = { grid: { C: { loguniform: [0.1, 10] } }, nIter: 3, cv: 2, nested: 2, permutations: 2 };

test("workers change nothing, and each stage's progress runs to its end", async () => {
  const last = {};
  const onProgress = ({ stage, done, total }) => {
    assert.ok(done > (last[stage]?.[0] ?? 0));
    last[stage] = [done, total];
  };
  assert.deepEqual(await onAllRows(everything, { workers: 2, onProgress }), await onAllRows(everything));
  assert.deepEqual(last, { search: [6, 6], nested: [12, 12], permutations: [12, 12] });
});

for (const wanted of ["search", "nested", "permutations"]) {
  test(`a signal stops the ${wanted} stage`, async () => {
    const controller = new AbortController();
    const onProgress = ({ stage }) => stage === wanted && controller.abort();
    await assert.rejects(onAllRows(everything, { signal: controller.signal, onProgress }), {
      name: "AbortError",
    });
  });
}
