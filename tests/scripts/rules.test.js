import assert from "node:assert/strict";
import { test } from "node:test";
import { cFaults, jsFaults } from "../../scripts/checks/rules.js";

const REFUSED = [
  ["csrc/linalg/a.c", '#include "model/svm.h"', /not below csrc\/linalg/],
  ["csrc/base/a.c", '#include "../math/exp.h"', /imports csrc\/math\/exp.h/],
  ["csrc/kernel/a.c", "v = wasm_f64x2_add(a, b);", /wasm_f64x2_add/],
  ["csrc/kernel/a.c", "p = malloc(8);", /arena/],
  ["csrc/other/a.c", "", /in no layer/],
  ["js/core/a.js", 'import { b } from "../selection/b.js";', /not below js\/core/],
  ["js/data/a.js", 'export * from "../tables/b.js";', /not below js\/data/],
  ["js/metrics/a.js", 'await import("../index.js");', /imports js\/index.js/],
  ["web/a.js", 'import "../scripts/b.js";', /imports scripts\/b.js/],
  ["js/data/a.js", "\nvalues.map(Math.exp);", /a.js:2: Math.exp/],
  ["js/data/a.js", "const step = 10 ** power;", /10 \*\* power/],
  ["js/data/a.js", "const root = 2 ** 0.5;", /2 \*\* 0.5/],
];

const ALLOWED = [
  ["csrc/model/a.c", '#include "model/b.h"\n#include "base/arena.h"\n// no malloc(n) and no wasm_v128_load'],
  ["csrc/base/simd.h", "#include <wasm_simd128.h>"],
  ["js/selection/a.js", 'import "../estimators/svm/b.js";\nimport "node:os";'],
  ["js/core/a.js", '/** @import { B } from "../selection/b.js" */\nconst python = "Math.exp(x) ** 0.5";'],
  ["js/core/a.js", "Math.sqrt(x ** 2 + 2 ** -52);"],
  ["web/a.js", 'import "../js/index.js";\nMath.log10(x);'],
];

const faultsOf = (path, text) => (path.endsWith(".js") ? jsFaults : cFaults)(path, text);

for (const [path, text, message] of REFUSED) {
  test(`the layer check refuses ${JSON.stringify(text)} in ${path}`, () => {
    assert.match(faultsOf(path, text).join("\n"), message);
  });
}

test("the layer check allows downward imports, comments, strings and exact maths", () => {
  for (const [path, text] of ALLOWED) assert.deepEqual(faultsOf(path, text), []);
});
