// Show code prints what the figure shows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { METRICS, normalizeExperiment } from "../../js/inspect/index.js";
import { Run } from "../../web/engine/worker/run.js";
import { logOf } from "../experiment/scripts.js";
import { assertClose } from "../support/reference.js";
import { tasks } from "./tasks.js";

const runOf = (data, model, split = { validationSize: 0.3 }) =>
  new Run(normalizeExperiment({ kernelscope: 1, data, split, steps: [model] }), true);
const MOONS = { generator: "moons", noise: 0.4 };

for (const [data, model] of [
  [{ generator: "curve" }, { type: "KernelRidge", kernel: "rbf" }],
  [MOONS, { type: "SVC", threshold: 0.4 }],
  [{ ...MOONS, positiveClass: 0 }, { type: "LogisticRegression" }],
  [{ dataset: "iris" }, { type: "SVC", C: 0.1 }],
  [{ dataset: "iris" }, { type: "LogisticRegression", C: 0.1 }],
]) {
  test(`every metric of ${model.type} on ${JSON.stringify(data)}, on every part`, async () => {
    const run = runOf(data, model);
    const { task, parts } = tasks.get("scores")(run);
    const log = await logOf(tasks.get("javascript")(run, { metrics: Object.keys(METRICS[task]) }));
    const shown = parts.flatMap(({ name, model }) =>
      Object.entries(model).map(([metric, score]) => [`${name} ${metric}`, score]),
    );
    assert.deepEqual(Object.keys(log).sort(), shown.map(([title]) => title).sort());
    for (const [title, score] of shown) assertClose(log[title][0], score, 1e-12);
  });
}

test("a figure of data alone has no model in its code", async () => {
  const code = tasks.get("javascript")(runOf(MOONS, { type: "SVC" }), { isDataAlone: true });
  assert.doesNotMatch(code, /SVC|Pipeline|fit\(/);
  assert.deepEqual(await logOf(code), { "train rows": [52], "validation rows": [23], "test rows": [25] });
});
