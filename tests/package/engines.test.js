// The same bits in every engine. No digest is stored: a release may change results, but only everywhere at once.
import assert from "node:assert/strict";
import { test } from "node:test";
import { currentNode, oldestNode } from "../../scripts/lib/tools.js";
import { ENGINES, outcomeOfSite } from "../support/browsers.js";
import { bundle } from "./bundle.js";
import { installFromTarball, runScript } from "./projects.js";

const { folder } = await installFromTarball();
const inOldestNode = await runScript(folder, ["survey.js"], await oldestNode());

function assertSameBits({ digest, parts }) {
  const differing = Object.keys(inOldestNode.parts).filter(
    (name) => parts[name] !== inOldestNode.parts[name],
  );
  assert.deepEqual(differing, []);
  assert.equal(digest, inOldestNode.digest);
}

test("the survey uses every export of the packed library", (t) => {
  assert.deepEqual(inOldestNode.unused, [], "Add these to tests/package/consumer/src/survey.");
  t.diagnostic(`${Object.keys(inOldestNode.parts).length} cases, digest ${inOldestNode.digest}`);
});

test("a search gives the same bits on workers as on one thread", () => {
  const { parts } = inOldestNode;
  const onWorkers = Object.keys(parts).filter((name) => name.endsWith(" on workers"));
  assert.notEqual(onWorkers.length, 0);
  for (const name of onWorkers) assert.equal(parts[name], parts[name.replace(" on workers", "")], name);
});

test("a current Node gives the bits of Node 20", async () => {
  assertSameBits(await runScript(folder, ["survey.js"], await currentNode()));
});

const { site } = await bundle("Vite", folder, "survey-page.js");

for (const browser of ENGINES) {
  test(`${browser} gives the bits of Node 20`, async () => {
    assertSameBits(await outcomeOfSite(browser, site));
  });
}
