import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import * as ks from "../../js/index.js";
import { crossValScoreAsync } from "../../js/selection/cross-val-score.js";
import { learningCurveAsync, validationCurveAsync } from "../../js/selection/curves.js";

const { X, y } = ks.loadDataset("wine");
const model = new ks.Pipeline([new ks.StandardScaler(), new ks.SVC()]);
const grid = { C: [-1, 0.1, 1, 10], gamma: [0.01, 0.1, "scale"], withMean: [true, false] };
const newSearch = () => new ks.GridSearchCV(model, grid, { scoring: "roc_auc_ovr" });
const expected = newSearch().fit(X, y);

const threads = new Set();
process.on("worker", (worker) => threads.add(worker));

for (const workers of [0, 1, 2, 5]) {
  test(`fitAsync on ${workers} workers gives the bits of fit`, async () => {
    const search = await newSearch().fitAsync(X, y, { workers });
    assert.deepEqual(search.results, expected.results);
    assert.deepEqual(search.toJSON(), expected.toJSON());
    assert.ok(workers === 0 ? threads.size === 0 : threads.size >= workers);
  });
}

test("the other procedures give the same bits on workers", async () => {
  for (const [now, later, estimator, options] of [
    [ks.crossValScore, crossValScoreAsync, newSearch(), { cv: 2 }],
    [ks.validationCurve, validationCurveAsync, model, { paramName: "C", paramRange: [1, 2] }],
    [ks.learningCurve, learningCurveAsync, model, { shuffle: true }],
  ]) {
    assert.deepEqual(await later(estimator, X, y, options, { workers: 2 }), now(estimator, X, y, options));
  }
});

test("searches that run at once do not mix", async () => {
  const other = new ks.GridSearchCV(new ks.RidgeClassifier(), { alpha: [1, 10] });
  const [first, second] = await Promise.all([newSearch().fitAsync(X, y), other.clone().fitAsync(X, y)]);
  assert.deepEqual([first.results, second.results], [expected.results, other.fit(X, y).results]);
});

test("the caller may overwrite X and y while a search runs", async () => {
  for (const workers of [0, 2]) {
    const [rows, labels] = [new ks.Matrix(X.rows, X.cols, X.data.slice()), y.slice()];
    const running = newSearch().fitAsync(rows, labels, { workers });
    rows.data.fill(0);
    labels.reverse();
    assert.deepEqual((await running).toJSON(), expected.toJSON());
  }
});

test("a user's kernel stays on this thread", async () => {
  const kernel = (A, B) => ks.kernelMatrix(A, B, { kernel: "rbf" });
  const search = new ks.GridSearchCV(model.clone({ kernel }), { C: [1, 10] });
  assert.deepEqual((await search.clone().fitAsync(X, y, { workers: 2 })).results, search.fit(X, y).results);
});

test("progress counts up to the total, and a candidate's scores are final once it appears", async () => {
  const reports = [];
  const onProgress = ({ done, total, results }) => reports.push({ done, total, results: [...results] });
  await newSearch().fitAsync(X, y, { workers: 2, onProgress });
  assert.ok(reports.every(({ done }, i) => i === 0 || done > reports[i - 1].done));
  assert.deepEqual([reports.at(-1).done, reports.at(-1).total], [120, 120]);
  assert.ok(reports[0].results.includes(null));
  assert.ok(!reports.at(-1).results.includes(null));
  const isFinal = (result, i) =>
    !result || isDeepStrictEqual(result.foldScores, expected.results[i].foldScores);
  assert.ok(reports.every(({ results }) => results.every(isFinal)));
});

for (const workers of [0, 2]) {
  test(`on ${workers} workers, an abort rejects with its reason and ends the reports`, async () => {
    const controller = new AbortController();
    const { signal } = controller;
    let reports = 0;
    const onProgress = () => controller.abort(new Error(`stop ${++reports}`));
    const search = newSearch();
    await assert.rejects(search.fitAsync(X, y, { workers, signal, onProgress }), /stop 1/);
    await assert.rejects(search.fitAsync(X, y, { workers, signal, onProgress }), /stop 1/);
    assert.throws(() => search.bestScore, { code: "not-fitted" });
    assert.deepEqual((await search.fitAsync(X, y, { workers })).results, expected.results);
    assert.equal(reports, 1);
  });
}

test("an error thrown by onProgress rejects the search", async () => {
  const onProgress = () => assert.fail("from the caller");
  await assert.rejects(newSearch().fitAsync(X, y, { onProgress }), /from the caller/);
});

test("a worker that dies gives an error, and the next search works", async () => {
  const onProgress = () => {
    for (const thread of threads) thread.terminate();
  };
  await assert.rejects(newSearch().fitAsync(X, y, { workers: 2, onProgress }), { code: "worker-failed" });
  // An idle worker does not hold the process open, so awaiting its exit could end the test.
  while ([...threads].some(({ threadId }) => threadId !== -1)) await setTimeout(10);
  assert.deepEqual((await newSearch().fitAsync(X, y, { workers: 2 })).results, expected.results);
});

test("bad options reject", async () => {
  await assert.rejects(newSearch().fitAsync(X, y, { workers: -1 }), { code: "invalid-option" });
  await assert.rejects(newSearch().fitAsync(X, y, { worker: 2 }), { message: /"workers"/ });
  await assert.rejects(newSearch().fitAsync(X, y, { signal: new AbortController() }), /controller\.signal/);
});

test("the pool holds a process open while a search runs, and no longer", () => {
  const script = `
    import * as ks from ${JSON.stringify(new URL("../../js/index.js", import.meta.url))};
    let alive = 0;
    process.on("worker", (worker) => { alive++; worker.on("exit", () => alive--); });
    const { X, y } = ks.loadDataset("iris");
    const search = await new ks.GridSearchCV(new ks.SVC(), { C: [1] }).fitAsync(X, y, { workers: 2 });
    process.on("beforeExit", () => console.log(search.results.length, alive));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  // Had the idle workers held the process, it would have ended only once they were gone.
  assert.equal(output.trim(), "1 2");
});
