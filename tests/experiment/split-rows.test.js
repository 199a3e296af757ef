import assert from "node:assert/strict";
import { test } from "node:test";
import { makeMoons, runExperiment, SVC } from "../../js/index.js";

const data = { generator: "moons", nSamples: 8 };
const run = (rows, rest) =>
  runExperiment({ kernelscope: 1, data, split: { rows }, steps: [{ type: "SVC" }], ...rest });

test("listed rows are the parts, whatever the sizes say", async () => {
  const train = [7, 0, 2, 3, 5];
  const { split, model, scores } = await run({ train, validation: [1, 4, 6] });
  assert.deepEqual([split, scores.test], [{ train: 5, validation: 3, test: 0 }, null]);
  const { X, y } = makeMoons({ nSamples: 8 });
  const expected = new SVC().fit(
    train.map((row) => X.toArray()[row]),
    train.map((row) => y[row]),
  );
  assert.deepEqual(model.decisionFunction(X), expected.decisionFunction(X));
});

test("a row that is listed twice, or not at all, is refused", async () => {
  const table = {
    columns: ["x", "y"],
    rows: [
      [0, "a"],
      [1, "b"],
    ],
  };
  for (const [rows, message, rest] of [
    [
      { train: [0, 1, 2, 3, 4, 5, 6], test: [6] },
      /split\.rows\.test\[0\] is 6\. List each row from 0 to 7 once/,
    ],
    [{ train: [1, 2, 3, 4, 5, 6, 7, 8] }, /train\[7\] is 8/],
    [{ train: [0, "1"] }, /train\[1\] is "1"/],
    [{ train: [0, 1, 2] }, /lists 3 rows, and the data have 8/],
    [{ train: [], test: [0] }, /train is empty/],
    [{ train: [0], tset: [1] }, /tset is not a known setting/],
    [{ train: [0, 1] }, /the data have several/, { data: { table, test: { table } } }],
  ]) {
    await assert.rejects(run(rows, rest), message);
  }
});
