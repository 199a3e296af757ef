import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { transformSync } from "esbuild";
import { CORE_BASE64 } from "../../js/generated/core.js";
import * as datasets from "../../js/generated/datasets.js";
import { outcomeOf, outcomeOfSite } from "../support/browsers.js";
import { assertClose } from "../support/reference.js";
import { bundle, bundleForDisk, bundleForNode, bundlerNames } from "./bundle.js";
import { installFromTarball, runScript } from "./projects.js";

/** What one model may add to a page besides the core, minified and before compression. */
const ONE_MODEL_BYTES = 100_000;

const { folder } = await installFromTarball();
const inNode = await runScript(folder, ["workers.js"]);

for (const bundler of bundlerNames) {
  test(`${bundler}: the same answers in a page, in a worker and from fitAsync`, async () => {
    const { site, warnings } = await bundle(bundler, folder, "page.js", "worker.js");
    assert.deepEqual(warnings, []);
    const { inPage, inWorker, scores, answeringWorkers } = await outcomeOfSite("Chromium", site);
    assert.deepEqual(inPage.classes, [2, 10]);
    assertClose(inPage.decision, [1, -2, 2, -1], 5e-4);
    assert.deepEqual(inWorker, inPage);
    assert.deepEqual(scores, inNode.scores);
    assert.equal(answeringWorkers, 2);
  });

  test(`${bundler}: one model brings no dataset, chart, file reader, worker or unrelated model`, async () => {
    const { site, warnings } = await bundle(bundler, folder, "worker.js");
    assert.deepEqual(warnings, []);
    const scripts = readdirSync(site, { recursive: true }).filter((name) => name.endsWith(".js"));
    assert.equal(scripts.length, 1, `${scripts}`);
    const code = readFileSync(join(site, scripts[0]), "utf8");
    assert.ok(code.includes(CORE_BASE64));
    const unwanted = [
      ...Object.values(datasets).map(([column]) => column.places[0]),
      ...["getContext", "customElements", "UndetectableDelimiter", "sharedStrings", "new Worker"],
      ...['"GaussianProcessRegressor"', "`GaussianProcessRegressor`"],
    ];
    assert.deepEqual(
      unwanted.filter((text) => code.includes(text)),
      [],
    );
    // Vite and webpack minify by default, and esbuild does not.
    const rest = transformSync(code, { minify: true }).code.length - CORE_BASE64.length;
    assert.ok(rest < ONE_MODEL_BYTES, `${rest} bytes besides the core`);
  });
}

test("kernelscope/embed and kernelscope/widget fit figures in a bundled page", async () => {
  const { site, warnings } = await bundle("esbuild", folder, "figure-page.js");
  assert.deepEqual(warnings, []);
  assert.deepEqual(await outcomeOfSite("Chromium", site), {
    accuracies: [1, 1],
    afterMistake: ["invalid-experiment", {}],
    left: 0,
    keys: ["experiment"],
  });
});

test("a bundled page has its workers when it is opened from disk", async () => {
  const outcome = await outcomeOf("Chromium", await bundleForDisk(folder, "search-page.js"));
  assert.deepEqual(outcome, { scores: inNode.scores, answeringWorkers: 2 });
});

test("a bundled Node program has its workers", async () => {
  assert.deepEqual(await runScript(folder, [await bundleForNode(folder, "workers.js")]), inNode);
});
