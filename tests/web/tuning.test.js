import assert from "node:assert/strict";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { resolveGrid } from "../../js/experiment/format/searched.js";
import { resolveKey, stepClasses } from "../../js/experiment/format/steps.js";
import { runExperiment } from "../../js/index.js";
import { nestedWords, shuffledWords } from "../../web/charts/tune/common/honesty-words.js";
import { axesOf } from "../../web/engine/tuning.js";
import { shared } from "../../web/engine/worker/shared.js";
import { judge } from "../../web/engine/worker/verdict.js";
import { entryFor, extended, searchable, usualEntry, usualGrid } from "../../web/state/grids.js";

const experimentOf = (step, search) => {
  const isClassifier = stepClasses.get(step.type)._definition.role === "classifier";
  const data = { generator: isClassifier ? "moons" : "curve", nSamples: 40 };
  return normalizeExperiment({ kernelscope: 1, data, steps: [{ type: "StandardScaler" }, step], search });
};

test("every model's offered grid runs, and every parameter's range is valid for both methods", async () => {
  for (const [type, Class] of stepClasses) {
    if (["transformer", "detector"].includes(Class._definition.role)) continue;
    const experiment = experimentOf({ type });
    const grid = usualGrid(experiment);
    assert.equal(Object.keys(grid).length === 0, type === "LinearRegression", type);
    const { search } = await runExperiment({ ...experiment, search: { grid, cv: 2 } }, { workers: 0 });
    assert.ok(
      search.results.every(({ error }) => error === null),
      type,
    );
    for (const offered of searchable(experiment).filter(({ advanced }) => !advanced)) {
      const { key } = offered;
      const [{ param }] = resolveGrid(experiment.steps, { [key]: [] });
      for (const nIter of [null, 5]) {
        const entry = entryFor(usualEntry(experiment.data, offered), param, nIter !== null);
        assert.deepEqual(experimentOf({ type }, { grid: { [key]: entry }, nIter }).search.grid[key], entry);
      }
    }
  }
});

test("a range extends by two steps, keeps its values, and goes no further than its parameter does", () => {
  for (const [type, name, entry, end, expected] of [
    ["SVC", "C", { geomspace: [1, 100, 3] }, 0, { geomspace: [0.01, 100, 5] }],
    ["SVC", "C", { geomspace: [100, 1, 3] }, 1, { geomspace: [1, 10_000, 5] }],
    ["SVC", "C", [10, 1, 100], 1, [1, 10, 100, 1000, 10_000]],
    ["SVC", "C", { linspace: [1, 9, 3] }, 0, [0.01, 0.1, 1, 5, 9]],
    ["Ridge", "alpha", { linspace: [1, 10, 4] }, 0, [0.01, 0.1, 1, 4, 7, 10]],
    ["Ridge", "alpha", { linspace: [1, 10, 4] }, 1, { linspace: [1, 16, 6] }],
    ["Ridge", "alpha", { linspace: [4, 10, 3] }, 0, [0.04, 1, 4, 7, 10]],
    ["ElasticNet", "l1Ratio", { linspace: [0.3, 0.9, 3] }, 1, [0.3, 0.6, 0.9, 1]],
    ["SVC", "degree", { linspace: [2, 8, 3] }, 0, [0, 2, 5, 8]],
    ["SVC", "C", { loguniform: [1, 1000] }, 1, { loguniform: [1, 10_000] }],
    ["SVC", "degree", { linspace: [2, 4, 3] }, 1, { linspace: [2, 6, 5] }],
    ["ElasticNet", "l1Ratio", { linspace: [0.25, 0.75, 3] }, 1, { linspace: [0.25, 1, 4] }],
  ]) {
    const experiment = experimentOf({ type }, { grid: { [name]: entry }, nIter: 5 });
    const { param } = resolveKey(experiment.steps, name);
    assert.deepEqual(extended(entry, axesOf(experiment)[0], param, end), expected);
  }
});

test("a winner is at an edge only where the range could go on, and the score still rises", () => {
  /** The first of `tried` wins. Each is a value, its score and perhaps a doubt. */
  const edgesOf = (name, entry, ...tried) => {
    const experiment = experimentOf({ type: "ElasticNet" }, { grid: { [name]: entry }, nIter: 5 });
    const axes = axesOf(experiment);
    const results = tried.map(([value, meanScore = 1, doubt]) => ({
      params: { [axes[0].key]: value },
      meanScore,
      doubt,
    }));
    const { verdict } = judge({ results, best: 0, chosen: 0, standardError: 0.02, warnings: [] }, [axes]);
    return verdict.edges.map(({ end }) => end);
  };
  assert.deepEqual(edgesOf("alpha", [1, 100, 10], [100], [10, 0.99]), [1]);
  assert.deepEqual(edgesOf("alpha", [1, 100, 10], [10]), []);
  assert.deepEqual(edgesOf("alpha", [1, 10, 100], [1], [10, 1]), []);
  assert.deepEqual(edgesOf("alpha", [1, 10, 100], [1], [10, 1 - 1e-6]), []);
  assert.deepEqual(edgesOf("alpha", [1, 10, 100], [1, 1, { code: "diverged" }]), []);
  assert.deepEqual(edgesOf("alpha", [1, 10], [10]), []);
  assert.deepEqual(edgesOf("l1Ratio", [0.2, 0.5, 1], [1]), []);
  assert.deepEqual(edgesOf("alpha", { loguniform: [1, 1e4] }, [1.5]), [0]);
  assert.deepEqual(edgesOf("alpha", { loguniform: [1, 1e4] }, [2]), []);
});

test("the words on honesty claim no more than the numbers show", () => {
  const best = { meanScore: 0.9, standardError: 0.02 };
  const nested = (meanScore) => nestedWords({ best, nested: { meanScore } });
  assert.match(nested(0.85), /by about 0.050, more than one standard error/);
  assert.match(nested(0.89), /by about 0.010, less than one standard error/);
  assert.match(nested(0.92), /no worse/);
  assert.match(nested(Number.NaN), /failed/);
  const shuffled = (count, asGood) =>
    shuffledWords({
      best,
      shuffled: { scores: Array(count), meanScore: 0.6, pValue: (asGood + 1) / (count + 1) },
    });
  assert.match(shuffled(19, 0), /None of the 19 .* unlikely/);
  assert.match(shuffled(5, 0), /so few shuffles cannot rule out luck/);
  assert.match(shuffled(20, 3), /3 of the 20 .* could be luck alone/);
});

test("shared work runs once, outlives one of its askers, and stops with the last", async () => {
  const run = { allParts: { development: {} } };
  const started = [];
  const start = ({ signal }) =>
    new Promise((finish, fail) => {
      started.push({ signal, finish });
      signal.addEventListener("abort", () => fail(signal.reason));
    });
  const ask = () => {
    const stopper = new AbortController();
    const answer = shared(run, ["kind"], { signal: stopper.signal }, start);
    const cancel = () => {
      stopper.abort();
      return assert.rejects(answer, { name: "AbortError" });
    };
    return { answer, cancel };
  };
  const [first, second] = [ask(), ask()];
  await first.cancel();
  assert.deepEqual(
    started.map(({ signal }) => signal.aborted),
    [false],
  );
  await second.cancel();
  assert.ok(started[0].signal.aborted);

  const { answer } = ask();
  started[1].finish("result");
  assert.deepEqual([await answer, await ask().answer, started.length], ["result", "result", 2]);
});
