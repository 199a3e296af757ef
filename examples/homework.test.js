// Checks an experiment as a teacher might. Run it with: node --test examples/homework.test.js
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { runExperiment } from "kernelscope";

const folder = new URL(".", import.meta.url);
const handedIn = JSON.parse(await readFile(new URL("own-data.json", folder), "utf8"));

// The student chooses the steps and the search. The rows and the pass mark are the teacher's.
const assignment = {
  kernelscope: 1,
  data: { file: "seedlings.csv", target: "thrived" },
  split: { stratify: true },
  expect: { "scores.test.rocAuc": { min: 0.85 } },
};
const { steps, search } = handedIn;
const result = await runExperiment({ ...assignment, steps, search }, { baseDir: folder });

test("it reaches the pass mark", () => {
  for (const { passed, message } of result.checks) assert.ok(passed, message);
});

test("it beats always guessing the commonest class", () => {
  assert.ok(result.scores.test.accuracy > result.baseline.test.accuracy + 0.1);
});

test("no step has seen the test rows", () => {
  assert.ok(!result.warnings.some(({ code }) => code === "leak"));
});
