// Each JavaScript example runs as it stands, and prints what its `// →` comments say.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { ROOT, readText } from "../../scripts/lib/project.js";

for (const page of [
  "README.md",
  "docs/api.md",
  "docs/kernels.md",
  "docs/cross-validation.md",
  "docs/probabilities.md",
  "docs/searches.md",
  "docs/warnings.md",
]) {
  const examples = [...readText(page).matchAll(/^```js\n(.*?)^```/gms)].map(([, source]) => source);
  assert.notEqual(examples.length, 0, `${page} has no example`);
  examples.forEach((source, i) => {
    test(`${page}: example ${i + 1}`, async () => {
      const run = ["--input-type=module", "--eval", source];
      const env = { ...process.env, FORCE_COLOR: "0" };
      const { stdout } = await promisify(execFile)(process.execPath, run, { cwd: ROOT, env });
      const promised = [...source.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line);
      assert.deepEqual(stdout.trimEnd().split("\n"), promised);
    });
  });
}
