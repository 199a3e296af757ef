// Files as the first release wrote them. Never regenerate these: every later release must read them as they are.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { readTable, runExperiment } from "../../js/index.js";
import { kernelscope, ROOT } from "../cli/support.js";

const baseDir = join(ROOT, "tests/fixtures/v1/experiments");

/** A later release may add keys, but keeps each value. */
function assertKept(now, then, path) {
  if (typeof then !== "object" || then === null) return assert.equal(now, then, path);
  for (const [key, value] of Object.entries(then)) assertKept(now?.[key], value, `${path}.${key}`);
}

// Each experiment is there as a person would type it, and as saved, with every default written out.
for (const name of readdirSync(baseDir).filter((file) => file.endsWith(".json"))) {
  test(`${name} opens whole and gives the scores that it did`, async () => {
    const experiment = JSON.parse(readFileSync(join(baseDir, name), "utf8"));
    if (name.endsWith(".saved.json")) assertKept(normalizeExperiment(experiment), experiment, name);
    const result = await runExperiment(experiment, { baseDir, workers: 0 });
    for (const { label, checks } of [result, ...result.variants]) {
      assert.ok(checks.length > 0);
      for (const { passed, message } of checks) assert.ok(passed, `${label}: ${message}`);
    }
  });
}

test("a model saved with its columns predicts what it did", async () => {
  const cwd = join(ROOT, "tests/fixtures/v1/with-columns");
  const { stdout } = await kernelscope(["predict", "model.json", "rows.csv", "--scores"], { cwd });
  const rounded = async (csv) =>
    (await readTable(csv)).columns.map(({ name, values }) => [
      name,
      ...Array.from(values, (value) => value.toFixed?.(9) ?? value),
    ]);
  assert.deepEqual(await rounded(stdout), await rounded(readFileSync(join(cwd, "predictions.csv"))));
});
