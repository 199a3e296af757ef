import assert from "node:assert/strict";
import { test } from "node:test";
import { compute, output } from "../../js/core/compute.js";
import * as ks from "../../js/index.js";
import { JOURNAL, Journal } from "../../js/selection/journal.js";
import { assertClose } from "../support/reference.js";

const { BayesSearchCV, SVC } = ks;
const { X, y } = ks.makeMoons({ nSamples: 60, noise: 0.3, randomState: 0 });
const SPACE = { C: { loguniform: [0.01, 1000] }, gamma: { loguniform: [0.001, 100] } };
const paramsOf = (search) => search.results.map(({ params }) => params);

/** A search whose score is a known function of the setting. */
const climb = (height, space, options) =>
  new BayesSearchCV(new SVC(), space, { cv: 2, scoring: ({ params }) => height(params), ...options }).fit(
    X,
    y,
  );

test("expected improvement is the mean of the gain over the best", () => {
  const gains = new Float64Array(4);
  compute(
    "expected_improvement",
    4,
    Float64Array.of(1, 3, 3, 0),
    Float64Array.of(1, 2, 0, 0),
    1,
    output(gains),
  );
  assertClose(gains, [1 / Math.sqrt(2 * Math.PI), 2.166630941175373, 2, 0], 1e-14);
});

test("it starts as a random search does, and then closes in on a peak", () => {
  const miss = ({ C, gamma }) => Math.hypot(Math.log10(C) - 1, Math.log10(gamma) + 1);
  for (const randomState of [0, 1, 2]) {
    const search = climb((params) => -(miss(params) ** 2), SPACE, { randomState });
    const random = new ks.RandomizedSearchCV(new SVC(), SPACE, { nIter: 6, cv: 2, randomState }).fit(X, y);
    assert.deepEqual(paramsOf(search).slice(0, 6), paramsOf(random));
    assert.equal(search.results.length, 25);
    // 25 random draws come this close one time in eight.
    assert.ok(miss(search.bestParams) < 0.2, `${miss(search.bestParams)} decades from the peak`);
  }
});

test("it learns which category is good, across a list of grids", () => {
  const grids = [
    { kernel: ["linear", "poly"], C: SPACE.C },
    { kernel: ["rbf"], ...SPACE },
  ];
  const search = climb(({ kernel, C }) => (kernel === "poly" ? 3 : 0) - Math.abs(Math.log10(C)) / 3, grids);
  assert.equal(search.bestParams.kernel, "poly");
  assert.ok(
    paramsOf(search)
      .slice(6)
      .filter(({ kernel }) => kernel === "poly").length > 12,
  );
});

test("no setting is tried twice, though the scores are level, fail or run out", () => {
  const lists = { C: [1, 2, 3, 4], gamma: ["scale", 1, 2] };
  for (const height of [() => 0.5, ({ C }) => (C > 2 ? Number.NaN : C)]) {
    const search = climb(height, lists, { nInitialPoints: 1 });
    assert.equal(new Set(paramsOf(search).map((params) => JSON.stringify(params))).size, 12);
    assert.equal(search.results.length, 12);
    assert.ok(search.warnings.some(({ code }) => code === "small-grid"));
  }
  assert.throws(() => new BayesSearchCV(new SVC(), SPACE, { nIter: 1e5 }), /nIter.*300/);
});

test("any number of workers, and a run that is cancelled and resumed, give the same bits", async () => {
  const make = () => new BayesSearchCV(new SVC(), SPACE, { nIter: 12, cv: 3 });
  const { results } = make().fit(X, y);
  for (const workers of [0, 1, 3])
    assert.deepEqual((await make().fitAsync(X, y, { workers })).results, results);

  const [journal, stopper] = [new Journal(), new AbortController()];
  const onProgress = ({ done }) => done >= 25 && stopper.abort();
  await assert.rejects(
    make().fitAsync(X, y, { workers: 1, signal: stopper.signal, onProgress, [JOURNAL]: journal }),
  );
  const reports = [];
  const options = {
    workers: 1,
    onProgress: ({ done, total }) => reports.push([done, total]),
    [JOURNAL]: journal.rewind(),
  };
  assert.deepEqual((await make().fitAsync(X, y, options)).results, results);
  assert.deepEqual(reports.at(-1), [36, 36]);
  assert.ok(reports.length <= 4 + 11, "the first 25 fits are replayed a round at a time");
});
