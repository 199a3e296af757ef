import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { readApi } from "../../scripts/lib/core-api.js";
import { ROOT, readText, writeText } from "../../scripts/lib/project.js";

const PRELUDE = [
  'import { compute, output, updated } from "../js/core/compute.js";',
  'import { Matrix } from "../js/core/matrix.js";',
  "const [X, doubles, integers] = [new Matrix(1, 1), new Float64Array(1), new Int32Array(1)];",
];

const RIGHT = [
  'compute("choose_classes", X, output(integers));',
  'compute("standardise", updated(X), doubles, null);',
  'compute("metric_correlation", X, output(X));',
];

const WRONG = {
  "an unknown function": 'compute("choose_class", X, output(integers));',
  "a missing argument": 'compute("choose_classes", X);',
  "swapped arguments": 'compute("choose_classes", output(integers), X);',
  "a swapped input and result": 'compute("metric_correlation", output(X), X);',
  "doubles for integers": 'compute("choose_classes", X, output(doubles));',
  "an array for a matrix": 'compute("choose_classes", doubles, output(integers));',
  "a result that is not asked for": 'compute("choose_classes", X, integers);',
  "null where the C needs an array": 'compute("fill_missing", null, updated(X));',
};

test("tsc refuses a call that disagrees with the C, and accepts one that agrees", () => {
  const path = "build/bindings-probe.js";
  writeText(path, [...PRELUDE, ...RIGHT, ...Object.values(WRONG)].join("\n"));
  const { options } = ts.convertCompilerOptionsFromJson(
    JSON.parse(readText("tsconfig.json")).compilerOptions,
    ROOT,
  );
  const program = ts.createProgram([join(ROOT, path)], { ...options, types: [] });
  const probe = program.getSourceFile(join(ROOT, path));
  const names = [...PRELUDE, ...RIGHT, ...Object.keys(WRONG)];
  const refused = program
    .getSemanticDiagnostics(probe)
    .map(({ start }) => names[probe.getLineAndCharacterOfPosition(start).line]);
  assert.deepEqual(refused, Object.keys(WRONG));
});

test("shared structs and enums are read member by member", () => {
  const { definitions } = readApi(`
    KS_SHARED typedef struct {
      double first, second; // a comment, with a comma
      double rest[];
    } ks_pair;
    KS_SHARED typedef enum { KS_ONE, KS_TWO } ks_count;`);
  assert.deepEqual(definitions.get("ks_pair").members, ["first", "second"]);
  assert.deepEqual(definitions.get("ks_count").members, ["KS_ONE", "KS_TWO"]);
});
