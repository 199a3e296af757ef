import assert from "node:assert/strict";
import { test } from "node:test";
import { fixed, openLesson } from "./support.js";

const { run, says } = await openLesson("kernel-width.md", "examples/lesson");

test("narrow bumps keep the training score and ruin the test score", async () => {
  const [wide, narrow] = [await run(1), await run(1, 1, { gamma: 100 })];
  assert.equal(wide.data.rows, 60);
  assert.ok(wide.scores.test.r2 > 0.8);
  says(fixed(3)`hardly moves, from ${wide.scores.train.r2} to ${narrow.scores.train.r2},`);
  says(fixed(3)`falls from ${wide.scores.test.r2} to −${-narrow.scores.test.r2}:`);
  const hours = Array.from({ length: 300 }, (_, i) => [2 + i / 10]);
  assert.ok(narrow.model.predict(hours).filter((height) => height < 0.1).length > 100);
});

test("each dataset wants its own width", async () => {
  const accuracies = async (gamma) => {
    const results = [await run(2, 1, { gamma }), await run(2, 2, { gamma }), await run(2, 3, { gamma })];
    return results.map(({ scores }) => scores.train.accuracy);
  };
  assert.ok(Math.max(...(await accuracies(0.03))) < 0.9);
  const [moons, circles, spiral] = await accuracies(0.3);
  says("At $\\gamma = 0.3$ the moons and the circles have no mistakes");
  assert.deepEqual([moons, circles], [1, 1]);
  assert.ok(spiral < 0.9 && (await accuracies(10))[2] > 0.99);
});
