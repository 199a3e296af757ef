import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import { kernelscope, ROOT, scratch, start } from "./support.js";

const cwd = join(ROOT, "examples");

test("every example runs, expects something, and is in the README", async () => {
  const files = readdirSync(cwd).filter((name) => name.endsWith(".json"));
  const { status, stdout } = await kernelscope(["run", "--json", ...files], { cwd });
  assert.equal(status, 0);
  for (const { file, checks } of JSON.parse(stdout)) {
    assert.ok(checks.length > 0, file);
    assert.ok(readFileSync(join(cwd, "README.md"), "utf8").includes(`\`${file}\``), file);
  }
});

test("the example test passes", async () => {
  // With this variable, the child would report to this runner in a binary form.
  const { NODE_TEST_CONTEXT: _context, ...env } = process.env;
  const args = ["--test", "--test-reporter=tap", "homework.test.js"];
  const { status, stdout } = await start(process.execPath, args, { cwd, env }).ended;
  assert.match(stdout, /# pass 3\n/);
  assert.equal(status, 0);
});

test("the manual's first experiment passes, and its way to predict works", async () => {
  const page = readFileSync(join(ROOT, "docs/experiments.md"), "utf8");
  assert.ok((await runExperiment(JSON.parse(/```json\n(.*?)```/s.exec(page)[1]), { workers: 0 })).passed);
  const model = join(scratch(), "model.json");
  await kernelscope(["run", "own-data.json", "--save-model", model], { cwd });
  const { stdout } = await kernelscope(["predict", model, "new-seedlings.csv", "--keep", "pot id"], { cwd });
  assert.equal(stdout, "pot id,prediction\nP121,yes\nP122,no\nP123,yes\n");
});

test("the example assignment builds, and its sample hand-ins get their marks", async () => {
  const options = { cwd: join(cwd, "assignment") };
  const page = join(scratch(), "homework.html");
  const built = await kernelscope(["build", "seedlings.md", "--assignment", "--strict", "-o", page], options);
  assert.equal(built.status, 0, built.stderr);
  const { stdout } = await kernelscope(["grade", "seedlings.md", "hand-ins"], options);
  const rows = stdout.trim().split("\n").slice(1);
  assert.deepEqual(
    rows.map((row) => row.split(",").slice(1, 5).join()),
    ["forgot-the-file,,0,5", "Sample A,,5,5", "Sample B,,0,5", "Sample C,,5,5"],
  );
});
