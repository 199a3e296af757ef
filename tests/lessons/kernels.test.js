import assert from "node:assert/strict";
import { test } from "node:test";
import { kernelMatrix, RBFSampler } from "../../js/index.js";
import { assertClose } from "../support/reference.js";
import { assertCase, caseOf, fixed, mean, openLesson } from "./support.js";

const { run, says } = await openLesson("2-kernels.md");
const three = fixed(3);
const xor = caseOf("1 kernel_ridge xor").data.X;

/** The largest difference between a figure's two models, with its controls moved. */
async function difference(number, params) {
  const [a, b] = [await run(number, 1, params), await run(number, 2)].map(({ model }) =>
    model.decisionFunction(xor),
  );
  return Math.max(...a.map((value, i) => Math.abs(value - b[i])));
}

test("no line separates the three sets", async () => {
  for (const [i, most] of [0.6, 0.6, 0.95].entries()) {
    const { scores, data } = await run(1, i + 1);
    says(`three sets of ${data.rows} points`);
    assert.ok(scores.train.accuracy < most);
  }
});

test("the lift is the quadratic kernel's feature map, and a plane separates it", async () => {
  const { model, scores, split } = await run(2);
  assertClose(model.steps[0].transform([[2, 3]]), [[4, 6 * Math.SQRT2, 9]], 1e-15);
  const middle = model.steps[0]
    .transform(xor)
    .toArray()
    .map((features) => Number(features[1] < 0));
  assert.deepEqual(middle, caseOf("1 kernel_ridge xor").data.y);
  says(`separates all ${scores.train.accuracy * split.train} points`);
});

test("of the three kernels only the linear one fails on XOR", async () => {
  for (const variant of [1, 2, 3])
    assert.equal((await run(3, variant)).scores.train.accuracy > 0.95, variant > 1);
});

for (const [number, op] of [
  [4, "polynomial_ridge"],
  [5, "kernel_ridge"],
]) {
  for (const [i, set] of ["xor", "checkerboard", "moons"].entries()) {
    test(`${op} on ${set}`, async () => {
      const name = `1 ${op} ${set}`;
      const { model, scores } = await run(number, i + 1);
      assertCase(name, {
        predict: model.decisionFunction(caseOf(name).data.X_test).map((value) => value + 0.5),
        train_accuracy: scores.train.accuracy,
        ...(set !== "moons" && { seed_43_accuracy: scores.fresh.accuracy }),
      });
    });
  }
}

test("what the text says of those fits", async () => {
  const [a, b, c] = [await run(4, 1), await run(4, 2), await run(4, 3)];
  says(`makes ${a.fit.nFeatures} features`);
  says(
    three`accuracies of ${a.scores.train.accuracy}, ${b.scores.train.accuracy} and ${c.scores.train.accuracy}`,
  );
  const { fresh } = (await run(5, 2)).scores;
  says(three`scores ${fresh.accuracy}, where the polynomial scored ${b.scores.fresh.accuracy}`);
  assert.ok((await run(4, 2, { alpha: 1e-4 })).scores.fresh.accuracy > b.scores.fresh.accuracy + 0.1);
  for (const variant of [1, 2]) {
    const { scores, model } = await run(5, variant, { gamma: 1000 });
    const fresh = caseOf("1 kernel_ridge xor").data.X_test;
    const far = fresh.filter(([a, b]) => xor.every(([c, d]) => Math.hypot(a - c, b - d) > 0.06));
    assert.deepEqual(new Set(model.predict(far)), new Set([0]));
    assert.ok(scores.train.accuracy === 1 && scores.fresh.accuracy < 0.6);
  }
});

test("the cost of features and of the kernel", () => {
  let columns = 1;
  for (let d = 1; d <= 10; d++) columns = (columns * (30 + d)) / d;
  says(`${columns.toLocaleString("en-US")} columns`);
  says(`100,000 rows is ${(8 * 100_000 ** 2) / 1e9} GB`);
});

test("explicit features match the kernel only with their weights", async () => {
  assert.ok((await difference(7)) < 1e-10);
  says(fixed(2)`they differ by ${await difference(7, { weighting: "none" })}`);
});

test("random features close in on the RBF kernel", async () => {
  const gaps = [
    await difference(8),
    await difference(8, { nComponents: 200 }),
    await difference(8, { nComponents: 2000 }),
  ];
  says(fixed(2)`${gaps[0]} with 20 waves, ${gaps[1]} with 200, and ${gaps[2]} with 2000`);
});

test("four times as many waves halve the kernel's typical error", () => {
  const rows = xor.slice(0, 40);
  const exact = kernelMatrix(rows, null, { kernel: "rbf", gamma: 5 }).data;
  const error = (nComponents) => {
    const squares = Array.from({ length: 30 }, (_, randomState) => {
      const waves = new RBFSampler({ gamma: 5, nComponents, randomState }).fitTransform(rows);
      return mean(kernelMatrix(waves, null, { kernel: "linear" }).data.map((k, i) => (k - exact[i]) ** 2));
    });
    return Math.sqrt(mean(squares));
  };
  assertClose(error(100) / error(400), 2, 0.1);
});

test("the vote turns across a boundary, and its sign decides", async () => {
  const { model } = await run(6);
  const probes = [0.15, -0.15].map((x) => [x, 0.4]);
  assert.deepEqual([...model.decisionFunction(probes)].map(Math.sign), [-1, 1]);
  assert.deepEqual([...model.predict(probes)], [0, 1]);
});
