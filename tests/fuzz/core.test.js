// Odd shapes and extreme values go through the library. Each call that reaches the core is then repeated natively,
// under the sanitizers. FUZZ_RUNS and FUZZ_SEED look further than the usual run.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { register } from "node:module";
import { join } from "node:path";
import { before, test } from "node:test";
import fc from "fast-check";
import { build, nativeToolchain } from "../../scripts/lib/cmake.js";
import { ROOT, readText, writeText } from "../../scripts/lib/project.js";
import { dispatcher, entryPoints } from "./entry-points.js";
import { tape } from "./record.js";
import { unexplained } from "./soundness.js";

register("./hooks.js", import.meta.url);
const { KernelscopeError } = await import("../../js/index.js");
const { jobs } = await import("./jobs.js");

const FOLDER = "build/sanitized";
const INCLUDED = "build/fuzz/entry_points.inc";
const effort = { numRuns: Number(process.env.FUZZ_RUNS ?? 150), seed: Number(process.env.FUZZ_SEED ?? 1) };
const reached = new Set();

before(async () => {
  if (readText(INCLUDED) !== dispatcher) writeText(INCLUDED, dispatcher);
  await build(await nativeToolchain(), { folder: FOLDER, targets: ["replay"] });
});

for (const [name, { input, steps }] of Object.entries(jobs)) {
  test(`${name}: a sound result or a clear error, and no fault of memory`, () => {
    Object.assign(tape, { pieces: [], names: [] });
    let answered = 0;
    const holds = (given) => {
      for (const [place, step] of steps(given).entries()) {
        try {
          assert.deepEqual(unexplained(step()), [], `step ${place} gave a number that is not finite`);
          answered++;
        } catch (error) {
          if (!(error instanceof KernelscopeError) || error.code === "internal") throw error;
        }
      }
    };
    fc.assert(fc.property(input, holds), effort);
    assert.ok(answered > effort.numRuns / 2, "most of the input was refused, so little was tried");

    const options = { input: Buffer.concat(tape.pieces), encoding: "utf8", maxBuffer: 2 ** 26 };
    const { status, stdout, stderr } = spawnSync(join(ROOT, FOLDER, "replay"), options);
    assert.deepEqual(
      { status, stderr, lines: [...new Set(stdout.trim().split("\n"))] },
      { status: 0, stderr: "", lines: [`${tape.names.length} calls`] },
    );
    for (const called of tape.names) reached.add(called);
  });
}

test("the jobs reach every function of the core", () => {
  assert.deepEqual(
    entryPoints.map(({ name }) => name).filter((name) => !reached.has(name)),
    [],
  );
});

test("only a warning about a value excuses its NaN", () => {
  const missing = { code: "ill-conditioned", message: "so leave-one-out is missing or inaccurate there" };
  const unrelated = { code: "not-converged", message: "The solver stopped." };
  assert.deepEqual(unexplained({ values: [Number.NaN], warnings: [missing] }), []);
  assert.deepEqual(unexplained({ values: [Number.NaN], warnings: [unrelated] }), ["result.values.0"]);
  assert.deepEqual(unexplained({ eigenvalues: [1, Infinity], warnings: [missing] }), [
    "result.eigenvalues.1",
  ]);
});
