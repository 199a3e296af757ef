import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { toJavaScript } from "../../js/experiment/javascript/index.js";
import { loadData } from "../../js/experiment/stages/load.js";
import { KernelscopeError, runExperiment } from "../../js/index.js";
import { toCsv } from "../../js/tables/csv.js";
import { ROOT, scratch, start } from "../cli/support.js";
import { experiments } from "./arbitraries.js";
import { logOf } from "./scripts.js";
import { awkwardTable, experiment, mixedTable } from "./support.js";
import { DIVISIONS } from "./visits.js";
import { survey, WEIGHTED } from "./weighted.js";
import { WRAPPED } from "./wrapped.js";

function assertSameScores(log, { task, scores, search }) {
  const metric = task === "classification" ? "accuracy" : "r2";
  for (const part of ["train", "validation", "test", "fresh"]) {
    assert.deepEqual(log[`${part} ${metric}`]?.[0], scores[part]?.[metric], part);
  }
  assert.deepEqual(log["cross-validation"]?.[0], search?.bestScore);
  assert.deepEqual(log.nested, search?.nested?.foldScores);
  assert.deepEqual(log["shuffled labels"], search?.permutations?.scores);
}

test("the script of a random experiment prints that experiment's scores, to the last bit", async () => {
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(experiments, async (given) => {
      const result = await runExperiment(given, { workers: 0 }).catch((error) => {
        if (!(error instanceof KernelscopeError)) throw error;
      });
      // Where an experiment reports NaN, the library's own call throws.
      if (
        !result ||
        result.warnings.some(
          ({ code, message }) => code === "undefined-metric" || /^(Nested|Shuffled)/.test(message),
        )
      )
        return;
      assertSameScores(await logOf(toJavaScript(given)), result);
      compared++;
    }),
    { seed: 8, numRuns: Number(process.env.FUZZ_RUNS ?? 150), endOnFailure: true },
  );
  assert.ok(compared > 40, `only ${compared} were compared`);
});

test("a threshold and a transformed target are in the script, with a search or without", async () => {
  for (const [data, model] of [
    [
      { generator: "moons", noise: 0.4, positiveClass: 0 },
      { type: "SVC", threshold: 0.7 },
    ],
    [{ dataset: "diabetes" }, { type: "SVR", targetTransform: "log" }],
  ]) {
    for (const search of [null, { grid: { C: [1, 3], withMean: [true, false] }, nIter: 2, cv: 2 }]) {
      const given = experiment({ data, steps: [{ type: "StandardScaler" }, model], search });
      assertSameScores(await logOf(toJavaScript(given)), await runExperiment(given, { workers: 0 }));
    }
  }
});

for (const [name, changes] of Object.entries(WRAPPED)) {
  test(`the script for ${name} prints its scores`, async () => {
    const given = experiment(changes);
    assertSameScores(await logOf(toJavaScript(given)), await runExperiment(given, { workers: 0 }));
  });
}

test("names and labels stay data", async () => {
  const given = experiment({ data: { table: awkwardTable, target: 2 }, search: { scoring: "f1", cv: 3 } });
  assertSameScores(await logOf(toJavaScript(given)), await runExperiment(given, { workers: 0 }));
});

for (const [data, table] of [
  [{ target: "ripe", categorical: ["weight"] }, mixedTable],
  [{ target: "votes", features: ["a", "b"], weight: "share" }, survey(60)],
]) {
  test(`the script for a file${data.weight ? " with weights" : ""} reads that file, with the installed package`, async () => {
    const given = experiment({ data: { file: "it's.csv", ...data } });
    const baseDir = scratch({ "it's.csv": toCsv(table) });
    const script = toJavaScript(given, await loadData(normalizeExperiment(given).data, { baseDir }));
    const folder = scratch({ "script.mjs": script });
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(ROOT, join(folder, "node_modules/kernelscope"));
    const { stdout } = await start(process.execPath, [join(folder, "script.mjs")], { cwd: baseDir }).ended;
    const { train, test: held } = (await runExperiment(given, { baseDir })).scores;
    assert.equal(stdout, `train accuracy ${train.accuracy}\ntest accuracy ${held.accuracy}\n`);
  });
}

for (const [name, given] of Object.entries({ ...DIVISIONS, ...WEIGHTED })) {
  test(`the script for ${name} prints its scores`, async () =>
    assertSameScores(await logOf(toJavaScript(given)), await runExperiment(given, { workers: 0 })));
}

test("a script searches a formula's names as the experiment does", async () => {
  const given = experiment({
    steps: [
      { type: "KernelFeatures", kernel: "RBF(l)", kernelParams: { l: [1, 2] } },
      { type: "SVC", kernel: "exp(-gamma * norm(x - z) / l)", kernelParams: { l: 1 } },
    ],
    search: {
      grid: { l: { geomspace: [0.1, 10, 3] }, kernelfeatures__kernelParams__l: [[1, 2], 0.5] },
      cv: 3,
    },
  });
  assertSameScores(await logOf(toJavaScript(given)), await runExperiment(given, { workers: 0 }));
});

test("a script weights every metric", async () => {
  for (const name of ["a plain SVM", "kernel logistic", "a logarithm"]) {
    const { scores } = await runExperiment(WEIGHTED[name], { workers: 0 });
    const metrics = Object.keys(scores.test);
    const log = await logOf(toJavaScript(WEIGHTED[name], undefined, { metrics }));
    for (const metric of metrics) assert.deepEqual(log[`test ${metric}`], [scores.test[metric]], metric);
  }
});
