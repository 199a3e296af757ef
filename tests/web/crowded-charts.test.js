// Charts of many rows, many classes and long names.
import assert from "node:assert/strict";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { shortenApart } from "../../web/drawing/names.js";
import { Run } from "../../web/engine/worker/run.js";
import { Mark } from "../../web/shared/marks.js";
import { tasks } from "./tasks.js";

const runOf = (data, model, split) =>
  new Run(normalizeExperiment({ kernelscope: 1, data, split, steps: [model] }), false);

test("a sample of many rows has each part's share of them, whatever the split's seed", () => {
  for (const randomState of [0, 1, 42]) {
    const split = { testSize: 0.25, randomState };
    const run = runOf({ generator: "moons", nSamples: 8000 }, { type: "RidgeClassifier" }, split);
    const { marks } = tasks.get("scatter")(run, {}).points;
    const share = marks.filter((mark) => mark & Mark.test).length / marks.length;
    assert.ok(Math.abs(share - 0.25) < 0.04, `${share} of the sample are test rows`);
  }
});

test("an SVM's surface grows coarser with its pairs of classes, but not for ten classes", () => {
  const sideFor = (centers) => {
    const run = runOf({ generator: "blobs", centers, nSamples: 90 }, { type: "SVC" }, { testSize: 0 });
    return tasks.get("boundary")(run, { aspect: 1 }).surface.side;
  };
  assert.deepEqual([2, 10, 30].map(sideFor), [144, 144, 48]);
});

test("long names are cut where they do not differ", () => {
  assert.deepEqual(shortenApart(["Lung disease, stage 1", "Lung disease, stage 2", "well"], 10), [
    "Lung…age 1",
    "Lung…age 2",
    "well",
  ]);
  assert.deepEqual(shortenApart(["setosa of the north", "virginica of the north"], 10), [
    "setosa of…",
    "virginica…",
  ]);
});
