import assert from "node:assert/strict";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { toJavaScript } from "../../js/experiment/javascript/index.js";
import { changeFor } from "../../js/experiment/remedies.js";
import { toPython } from "../../js/index.js";
import foldConfusion from "../../web/charts/tune/fold-confusion.task.js";
import pairedSettings from "../../web/charts/tune/paired-settings.task.js";
import { Run } from "../../web/engine/worker/run.js";
import { assertClose } from "../support/reference.js";
import { assertSameScores, runScripts } from "./python.js";
import { logOf } from "./scripts.js";
import { codesOf, experiment, refusal, run } from "./support.js";
import { visits } from "./visits.js";
import { survey } from "./weighted.js";

const classes = {
  data: { generator: "moons", nSamples: 20, noise: 0.3 },
  steps: [{ type: "RidgeClassifier" }],
};
const amounts = { data: { generator: "curve", nSamples: 16 }, steps: [{ type: "Ridge" }] };
const groups = {
  ...classes,
  data: { table: visits(7), target: "fever", features: ["a", "b"], group: "patient" },
};
const twice = { nSplits: 2, nRepeats: 2, randomState: 3 };

const KINDS = [
  [classes, { type: "ShuffleSplit", nSplits: 2, testSize: 0.3, randomState: 1 }],
  [classes, { type: "StratifiedShuffleSplit", nSplits: 2, trainSize: 0.7 }],
  [classes, { type: "RepeatedStratifiedKFold", ...twice }],
  [amounts, { type: "RepeatedKFold", ...twice }],
  [{ ...amounts, split: { testSize: 0.6 } }, { type: "LeaveOneOut" }],
  [
    { ...amounts, data: { ...amounts.data, nSamples: 50 }, split: { shuffle: false } },
    { type: "TimeSeriesSplit", nSplits: 2, gap: 1, maxTrainSize: 20 },
  ],
  [groups, { type: "LeaveOneOut" }],
  [groups, { type: "ShuffleSplit", nSplits: 2 }],
  [
    { ...groups, data: { ...groups.data, table: visits(24) } },
    { type: "RepeatedStratifiedKFold", ...twice },
  ],
].map(([setup, cv]) => ({
  ...setup,
  search: { grid: { alpha: [0.1, 10] }, cv, nested: cv, permutations: 2 },
}));

test("each kind of folds, nested and on shuffled labels, scores the same in both exported scripts", async () => {
  const outputs = await runScripts(await Promise.all(KINDS.map((kind) => toPython(experiment(kind)))));
  for (const [at, kind] of KINDS.entries()) {
    const normal = normalizeExperiment(experiment(kind));
    assert.deepEqual(normalizeExperiment(normal), normal);
    const result = await run(kind);
    assertSameScores(outputs[at], result, `Python, with ${kind.search.cv.type},`);
    const log = await logOf(toJavaScript(experiment(kind)));
    assert.deepEqual(log["cross-validation"], [result.search.bestScore]);
    assert.deepEqual(log.nested, result.search.nested.foldScores);
    assert.deepEqual(log["shuffled labels"], result.search.permutations.scores);
  }
});

const weighted = {
  ...classes,
  data: { table: survey(60), target: "votes", features: ["a", "b"], weight: "share", group: "house" },
};
const LOOKS = [
  [{ ...classes, data: { dataset: "wine" } }, 3],
  [
    { ...classes, data: { dataset: "wine" } },
    { type: "ShuffleSplit", nSplits: 2 },
  ],
  [weighted, 3],
  [weighted, { type: "RepeatedKFold", ...twice }],
].map(([setup, cv]) =>
  normalizeExperiment(
    experiment({
      ...setup,
      search: { grid: { alpha: [30, 300] }, cv },
      view: { charts: ["fold-confusion", "paired-settings"] },
    }),
  ),
);

test("both scripts report on the held-out rows and test the winner, as the charts do", async () => {
  const work = { signal: new AbortController().signal, report() {} };
  const outputs = await runScripts(LOOKS.map((one) => toPython(one)));
  for (const [at, one] of LOOKS.entries()) {
    const paired = await pairedSettings(new Run(one, false), {}, work);
    const { report } = await foldConfusion(new Run(one, false), {}, work);
    const log = await logOf(toJavaScript(one));
    assert.deepEqual(log["lead over the model as set"], [paired.meanDifference]);
    assert.deepEqual(log["corrected t-test p-value"], [paired.pvalue]);
    assert.ok(outputs[at].includes(`t-test p-value ${paired.pvalue.toFixed(4)}`), outputs[at]);
    for (const text of [outputs[at], Object.keys(log).join("\n")]) {
      const lines = text.split("support\n\n")[1].split("\n");
      for (const [code, row] of report.entries())
        assertClose(
          lines[code]
            .trim()
            .split(/ +/)
            .slice(1)
            .map(Number)
            .map((value, i) => value - Object.values(row)[i]),
          [0, 0, 0, 0],
          0.00501,
        );
    }
  }
});

test("folds that do not suit the rows or the score are refused", async () => {
  for (const [setup, search, message] of [
    [
      amounts,
      { cv: { type: "LeaveOneOut" }, scoring: "r2" },
      /undefined on the one row.*neg_mean_squared_error/,
    ],
    [amounts, { cv: { type: "LeaveOneOut", nSplits: 3 } }, /cv.nSplits is not a known setting/],
    [amounts, { cv: { type: "RepeatedStratifiedKFold" } }, /Use "RepeatedKFold"/],
    [amounts, { cv: { type: "RepeatedKFold", nRepeats: 201 } }, /1,005 folds/],
    [amounts, { cv: { type: "LeaveOneGroupOut" } }, /data.group/],
    [groups, { cv: { type: "TimeSeriesSplit" } }, /would part the rows of a group/],
  ]) {
    await assert.rejects(run({ ...setup, search }), refusal(message, "invalid-experiment"));
  }
});

test("leave-one-out is counted against the limit on fits before the first fit", async () => {
  const cv = { type: "LeaveOneOut" };
  const large = { ...amounts, data: { ...amounts.data, nSamples: 2000 }, search: { cv, nested: cv } };
  await assert.rejects(run(large, { onProgress: assert.fail }), refusal(/limit is 1,000,000 fits/));
});

test("folds that go forward in time warn of a shuffled split, and the remedy ends that", async () => {
  const shuffled = { ...amounts, search: { cv: { type: "TimeSeriesSplit", nSplits: 2 } } };
  const { remedies } = (await run(shuffled)).warnings.find(({ code }) => code === "leak");
  const cured = { ...shuffled, ...changeFor(normalizeExperiment(experiment(shuffled)), remedies[0]) };
  assert.ok(!codesOf(await run(cured)).includes("leak"));
});
