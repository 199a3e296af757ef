// Checks an experiment as a teacher might. Run it with: node --test examples/homework.test.js
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { runExperiment } from "kernelscope";

const folder = new URL(".", import.meta.url);
const experiment = JSON.parse(await readFile(new URL("own-data.json", folder), "utf8"));
const result = await runExperiment(experiment, { baseDir: folder });

test("it meets its own expectations", () => {
  for (const { passed, message } of result.checks) assert.ok(passed, message);
});

test("it beats always guessing the commonest class", () => {
  assert.ok(result.scores.test.accuracy > result.baseline.test.accuracy + 0.1);
});

test("no step has seen the test rows", () => {
  assert.ok(!result.warnings.some(({ code }) => code === "leak"));
});
