import assert from "node:assert/strict";
import { test } from "node:test";
import { cFaults, folderCycles, includeCycles, jsFaults } from "../../scripts/checks/rules.js";

const REFUSED = [
  ["csrc/linalg/a.c", '#include "model/svm.h"', /not below csrc\/linalg/],
  ["csrc/base/a.c", '#include "../math/exp.h"', /imports csrc\/math\/exp.h/],
  ["csrc/kernel/a.c", "v = wasm_f64x2_add(a, b);", /wasm_f64x2_add/],
  ["csrc/kernel/a.c", "p = malloc(8);", /arena/],
  ["csrc/other/a.c", "", /in no layer/],
  ["js/core/a.js", 'import { b } from "../selection/b.js";', /not below js\/core/],
  ["js/data/a.js", 'export * from "../tables/b.js";', /not below js\/data/],
  ["js/metrics/a.js", 'await import("../index.js");', /imports js\/index.js/],
  ["web/app/a.js", 'import "../../scripts/b.js";', /imports scripts\/b.js/],
  ["web/a.js", "", /in no layer/],
  ["web/state/a.js", 'import "../ui/b.js";', /not below web\/state/],
  ["web/drawing/a.js", 'import b from "glob:../charts/*/*.js";', /not below web\/drawing/],
  ["web/ui/a.js", 'import "../../js/core/errors.js";', /add what it needs to js\/inspect/],
  ["web/ui/a.js", '/** @import { B } from "../../js/core/b.js" */', /add what it needs to js\/inspect/],
  ["web/engine/a.js", "model._last;", /model._last is private/],
  ["web/engine/a.js", 'model["_last"];', /is private/],
  ["web/engine/a.js", "const { _definition } = Class;", /_definition is private/],
  ["web/app/a.js", "this.controller.update({ search });", /outside an act/],
  ["js/cli/a.js", 'import "../inspect/index.js";', /not below js\/cli/],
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
  ["web/ui/a.js", 'import "../../js/inspect/index.js";\nMath.log10(x);\nconst f = (_unused, [_first]) => 0;'],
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

test("the layer check finds a cycle of folders, though no file is in one", () => {
  const files = [
    ["web/app/lab/a.js", 'import views from "glob:../views/*.js";\nimport "./b.js";'],
    ["web/app/views/common/c.js", 'import "../../lab/b.js";'],
  ];
  assert.deepEqual(folderCycles(files.slice(0, 1)), []);
  assert.match(folderCycles(files).join(), /lab\/a.js imports .*; .*c.js imports web\/app\/lab\/b.js/);
});

test("the layer check finds a cycle through a header and another module's source", () => {
  const files = [
    ["csrc/solver/a.c", '#include "solver/a.h"\n#include "solver/b.h"'],
    ["csrc/solver/b.h", '#include "solver/a.h"'],
  ];
  assert.deepEqual(includeCycles(files.slice(0, 1)), []);
  assert.match(includeCycles(files).join(), /a.c imports csrc\/solver\/b.h; .*b.h imports csrc\/solver\/a.h/);
});
