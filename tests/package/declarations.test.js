// From JavaScript, tsc declares an object literal as a namespace, and leaves out what was spread into it from the same
// file. Nothing fails until a user passes such an option. Object.freeze around the literal avoids it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import ts from "typescript";
import { ROOT, readText } from "../../scripts/lib/project.js";

const [SOURCE, DECLARED] = ["js/index.js", "dist/types/index.d.ts"].map((path) => join(ROOT, path));
const { options } = ts.convertCompilerOptionsFromJson(
  JSON.parse(readText("tsconfig.json")).compilerOptions,
  ROOT,
);
const program = ts.createProgram([SOURCE, DECLARED], options);
const checker = program.getTypeChecker();

/** For each export, the names that its arguments and its result may hold. */
function namesByExport(file) {
  const namesIn = (type) =>
    checker
      .getPropertiesOfType(type.getNonNullableType())
      .map(({ name }) => name)
      // Whether a union lists what every object has depends on the order in which tsc met its members.
      .filter((name) => !/^[_#]/.test(name) && !(name in Object.prototype))
      .sort();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  return new Map(
    exported.map((symbol) => {
      const type = checker.getTypeOfSymbol(symbol);
      const names = [...type.getCallSignatures(), ...type.getConstructSignatures()].map((signature) => [
        ...signature.parameters.map((parameter) => namesIn(checker.getTypeOfSymbol(parameter))),
        namesIn(signature.getReturnType()),
      ]);
      return [symbol.name, names];
    }),
  );
}

test("the declarations give every export the options and members that the source gives it", () => {
  const [inSource, declared] = [SOURCE, DECLARED].map(namesByExport);
  assert.ok(inSource.get("makeCircles").flat(2).includes("noise"));
  const differing = [...inSource.keys()].filter(
    (name) => !isDeepStrictEqual(declared.get(name), inSource.get(name)),
  );
  assert.deepEqual(differing, []);
});
