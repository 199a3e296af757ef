// Installs in which nothing ran the build, made with npm 12, which blocks install scripts unless told otherwise.
import assert from "node:assert/strict";
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run } from "../../scripts/lib/process.js";
import { start } from "../cli/support.js";
import { outcomeOfSite } from "../support/browsers.js";
import { bundle, bundleForNode } from "./bundle.js";
import { copyOfCheckout, gitUrlOf, installWithNpm12, npm12Environment, runScript } from "./projects.js";

const checkout = copyOfCheckout();
const env = await npm12Environment();
const fromGit = await installWithNpm12(
  "from git",
  await gitUrlOf(checkout),
  "--allow-git=root",
  "--ignore-scripts",
);
const inNode = await runScript(fromGit, ["workers.js"]);

const kernelscope = (cwd, ...args) => start(join(cwd, "node_modules/.bin/kernelscope"), args, { cwd }).ended;

/** The command with which a refusal ends. */
async function adviceOf(folder, ...args) {
  const { status, stderr } = await kernelscope(folder, ...args);
  assert.equal(status, 2, stderr);
  assert.doesNotMatch(stderr, /^\s+at /m);
  return /: (npm .*)/.exec(stderr)[1];
}

const follow = (command, cwd) => run("sh", ["-c", command], { cwd, env, quiet: true });

test("from git, the library and `run` work, and Node has its workers", async () => {
  assert.ok(!existsSync(join(fromGit, "node_modules/kernelscope/dist")));
  assert.equal(inNode.answeringWorkers, 2);
  assert.deepEqual(inNode.scores, inNode.scoresOnThisThread);
  assert.equal((await kernelscope(fromGit, "run", "experiment.json")).status, 0);
});

for (const [bundler, workers] of Object.entries({ Vite: 2, webpack: 2, esbuild: 0 })) {
  test(`from git, a page bundled by ${bundler} gives the same scores, on ${workers} workers`, async () => {
    const { site, warnings } = await bundle(bundler, fromGit, "page.js", "worker.js");
    assert.deepEqual(warnings, []);
    const { scores, answeringWorkers } = await outcomeOfSite("Chromium", site);
    assert.deepEqual({ scores, answeringWorkers }, { scores: inNode.scores, answeringWorkers: workers });
  });
}

test("from git, a bundled Node program gives the same scores on its own thread", async () => {
  const { scores, answeringWorkers } = await runScript(fromGit, [await bundleForNode(fromGit, "workers.js")]);
  assert.deepEqual({ scores, answeringWorkers }, { scores: inNode.scores, answeringWorkers: 0 });
});

test("linked to a fresh clone, the command says what to run, and that is enough", async () => {
  const folder = await installWithNpm12("linked", checkout);
  await follow(await adviceOf(folder, "site", "site"), folder);
  assert.equal((await kernelscope(folder, "site", "site")).status, 0);
  assert.deepEqual(await runScript(folder, ["workers.js"]), inNode);
});

test("from git, each command that needs the page says what to run, and that is enough", async () => {
  const advice = await adviceOf(fromGit, "site", "site");
  assert.deepEqual(await adviceOf(fromGit, "serve"), advice);
  assert.deepEqual(await adviceOf(fromGit, "build", "lesson.md"), advice);
  renameSync(checkout, join(fromGit, "../kernelscope"));
  await follow(advice, fromGit);
  assert.equal((await kernelscope(fromGit, "build", "lesson.md")).status, 0);
});
