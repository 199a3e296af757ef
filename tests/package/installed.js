// What must hold however the package was installed.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { npm, runPackage } from "../../scripts/lib/process.js";
import { ROOT } from "../../scripts/lib/project.js";
import { withPage } from "../support/browsers.js";
import { runScript, TOOL_CACHE } from "./projects.js";

/** Passes once some canvas holds a picture, in whatever shadow root it lies. */
const assertDraws = (file) =>
  withPage("Chromium", pathToFileURL(file).href, async (page) => {
    const canvases = page.locator("canvas");
    const hasPicture = (all) => all.some((canvas) => canvas.toDataURL().length > 10_000);
    await canvases.first().waitFor();
    for (let tries = 0; !(await canvases.evaluateAll(hasPicture)); tries++) {
      assert.ok(tries < 300, `${file} drew nothing`);
      await page.waitForTimeout(100);
    }
  });

export function testInstalled(folder) {
  const kernelscope = (...args) =>
    npm(["exec", "--no", "--", "kernelscope", ...args], { cwd: folder, quiet: true });

  test("fitAsync uses two workers, and the process ends by itself", async () => {
    // A worker that inherited --input-type would refuse to load its file.
    for (const args of [["workers.js"], ["--input-type=module", "--eval", 'import "./workers.js"']]) {
      const { scores, answeringWorkers, scoresOnThisThread } = await runScript(folder, args);
      assert.equal(answeringWorkers, 2);
      assert.deepEqual(scores, scoresOnThisThread);
      assert.ok(Math.max(...scores) > 0.95);
    }
  });

  for (const [module, resolution] of [
    ["nodenext", "nodenext"],
    ["esnext", "bundler"],
  ]) {
    test(`a strict TypeScript project compiles, with ${resolution} resolution`, async () => {
      const strictly = ["--strict", "--exactOptionalPropertyTypes", "--noEmit", "--target", "es2022"];
      const modules = ["--module", module, "--moduleResolution", resolution];
      await runPackage("typescript/bin/tsc", [...strictly, ...modules, "types.ts"], {
        cwd: folder,
        quiet: true,
      });
    });
  }

  test("kernelscope run meets an experiment's expectation", async () => {
    const printed = JSON.parse(await kernelscope("run", "experiment.json", "--json"));
    assert.ok(printed.scores.test.accuracy >= 0.9);
  });

  test("kernelscope site writes a lab that opens from disk and carries its credits", async () => {
    await kernelscope("site", "site");
    assert.ok(existsSync(join(folder, "site/embed.js")));
    const page = readFileSync(join(folder, "site/index.html"), "utf8");
    for (const credit of ["Chart.js Contributors", "Google LLC", "Mike Bostock", "Matthew Holt", "Wolberg"]) {
      assert.ok(page.includes(credit), `the page lacks the credit to ${credit}`);
    }
    assert.ok(!page.includes(ROOT), "the page holds a path of the machine that built it");
    await assertDraws(join(folder, "site/index.html"));
  });

  test("kernelscope build makes a lesson that opens from disk", async () => {
    await kernelscope("build", "lesson.md", "-o", "lesson.html");
    assert.match(readFileSync(join(folder, "lesson.html"), "utf8"), /<math/);
    await assertDraws(join(folder, "lesson.html"));
  });

  test("no compiler or other tool was fetched", () => assert.ok(!existsSync(TOOL_CACHE)));
}
