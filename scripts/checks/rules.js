// The rules of the architecture that no linter knows. Each function lists the faults of one source file.
import { posix } from "node:path";
import ts from "typescript";

/** From the top down. A file may import from its own folder and from any lower row. */
const JS_LAYERS = [
  ["web", "js/cli"],
  ["js/index.js"],
  ["js/experiment"],
  ["js/worker"],
  ["js/saving"],
  ["js/selection"],
  ["js/parallel", "js/estimators", "js/data", "js/tables"],
  ["js/metrics"],
  ["js/core"],
  ["js/wasm"],
  ["js/generated"],
];
const C_LAYERS = ["api", "select", "model", "solver", "kernel", "linalg", "math", "base"].map((name) => [
  `csrc/${name}`,
]);

/** ECMAScript lets engines round these as they like, and `random` has no seed. */
const UNREPEATABLE_MATH = /^(a?(sin|cos|tan)h?|atan2|cbrt|exp|expm1|hypot|log(1p|2|10)?|pow|random)$/;

/** @param {string[][]} layers @param {string} path */
function layerOf(layers, path) {
  for (const [depth, names] of layers.entries()) {
    const name = names.find((candidate) => `${path}/`.startsWith(`${candidate}/`));
    if (name) return { name, depth };
  }
  return undefined;
}

/** @param {string[][]} layers @param {string} path @param {string[]} targets */
function directionFaults(layers, path, targets) {
  const own = layerOf(layers, path);
  if (!own) return [`${path}: is in no layer; add its folder to scripts/checks/rules.js`];
  return targets.flatMap((target) => {
    const other = layerOf(layers, target);
    const allowed = other ? other.name === own.name || other.depth > own.depth : !target.endsWith(".js");
    return allowed ? [] : `${path}: imports ${target}, which is not below ${own.name}`;
  });
}

/** @param {string} path relative to the project @param {string} text */
export function cFaults(path, text) {
  const code = text.replace(/\/\/[^\n]*|\/\*.*?\*\//gs, "");
  const included = [...code.matchAll(/^\s*#\s*include\s*"(.+?)"/gm)].map(([, name]) =>
    posix.join(name.startsWith(".") || !name.includes("/") ? posix.dirname(path) : "csrc", name),
  );
  const faults = directionFaults(C_LAYERS, path, included);
  const intrinsic = code.match(
    /\b(wasm_\w+|v128_t|__builtin_(wasm_\w+|shufflevector)|\w+intrin\.h|arm_neon)\b/,
  );
  if (intrinsic && path !== "csrc/base/simd.h") {
    faults.push(`${path}: names ${intrinsic[0]}; intrinsics belong in csrc/base/simd.h`);
  }
  const allocator = code.match(/\b(malloc|calloc|realloc|aligned_alloc|alloca)(?=\s*\()/);
  if (allocator) faults.push(`${path}: calls ${allocator[0]}; take memory from the arena`);
  return faults;
}

/** A power of two, and a square, are exact or correctly rounded in every engine. @param {ts.BinaryExpression} power */
const isRepeatablePower = ({ left, right }) =>
  right.getText() === "2" || (left.getText() === "2" && !/[./]/.test(right.getText()));

/** @param {ts.Node} node */
function isUnrepeatable(node) {
  if (ts.isPropertyAccessExpression(node)) {
    return node.expression.getText() === "Math" && UNREPEATABLE_MATH.test(node.name.text);
  }
  return (
    ts.isBinaryExpression(node) && node.operatorToken.getText().startsWith("**") && !isRepeatablePower(node)
  );
}

/** @param {string} path relative to the project @param {string} text */
export function jsFaults(path, text) {
  const imported = ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .map(({ fileName }) => posix.join(posix.dirname(path), fileName));
  const faults = directionFaults(JS_LAYERS, path, imported);
  if (!path.startsWith("js/") || path.startsWith("js/generated/")) return faults;

  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (isUnrepeatable(node)) {
      const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      faults.push(`${path}:${line}: ${node.getText()} differs between engines; compute it in the core`);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return faults;
}
