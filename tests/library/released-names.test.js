import assert from "node:assert/strict";
import { test } from "node:test";
import { publicNames, releasedNames } from "../../scripts/lib/public-names.js";

test("every export, member, default and flag of a release is still there", async () => {
  const [released, today] = [releasedNames(), new Set(await publicNames())];
  for (const sample of ["SVC", "SVC#predict", "SVC C=1", "kernelscope serve --port"])
    assert.ok(released.includes(sample), sample);
  assert.deepEqual(
    released.filter((name) => !today.has(name)),
    [],
  );
});
