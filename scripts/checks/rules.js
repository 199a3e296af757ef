// The rules of the architecture that no linter knows. Each function lists the faults of one source file.
import { posix } from "node:path";
import ts from "typescript";

const WEB_LAYERS = "entry app figure catalog charts drawing ui state engine shared".split(" ");
const DOOR = "js/inspect/index.js";

/** From the top down. A file may import from its own folder and from any lower row. */
const JS_LAYERS = [
  ...WEB_LAYERS.map((name) => [`web/${name}`]),
  ["js/inspect", "js/cli"],
  ["js/index.js", "js/course"],
  ["js/experiment"],
  ["js/worker"],
  ["js/saving"],
  ["js/selection"],
  ["js/background"],
  ["js/parallel", "js/estimators", "js/data", "js/tables"],
  ["js/metrics", "js/formula"],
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

/** @param {string} path @param {string} code */
const includesOf = (path, code) =>
  [...code.matchAll(/^\s*#\s*include\s*"(.+?)"/gm)].map(([, name]) =>
    posix.join(name.startsWith(".") || !name.includes("/") ? posix.dirname(path) : "csrc", name),
  );

/** @param {string} path relative to the project @param {string} text */
export function cFaults(path, text) {
  const code = text.replace(/\/\/[^\n]*|\/\*.*?\*\//gs, "");
  const faults = directionFaults(C_LAYERS, path, includesOf(path, code));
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

/** @param {ts.Node} node */
function isPrivateMember(node) {
  const isTakenApart = ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent);
  const name =
    (ts.isPropertyAccessExpression(node) && node.name) ||
    (ts.isElementAccessExpression(node) && node.argumentExpression) ||
    (isTakenApart && (node.propertyName ?? node.name));
  return Boolean(name && /^["']?_[a-z]/.test(name.getText()));
}

/** @param {ts.Node} node */
const isRawChange = (node) =>
  ts.isPropertyAccessExpression(node) && /\bcontroller\.(update|replace)$/.test(node.getText());

/**
 * @param {string} path
 * @param {string} text
 * @param {(node: ts.Node) => boolean} isFaulty
 * @param {string} problem Follows the code at fault.
 */
function syntaxFaults(path, text, isFaulty, problem) {
  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  /** @type {string[]} */
  const faults = [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (isFaulty(node)) {
      const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      faults.push(`${path}:${line}: ${node.getText()} ${problem}`);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return faults;
}

/** The project's files that a module imports. A pattern counts as a file. @param {string} path @param {string} text */
const importsOf = (path, text) =>
  ts
    .preProcessFile(text)
    .importedFiles.map(({ fileName }) => fileName.replace(/^glob:/, ""))
    .filter((name) => name.startsWith("."))
    .map((name) => posix.join(posix.dirname(path), name));

/** The page takes both values and types from the library through one module. @param {string} path @param {string} text */
function doorFaults(path, text) {
  const deep = [...text.matchAll(/"((?:\.\.\/)+js\/[^"]+)"/g)]
    .map(([, name]) => posix.join(posix.dirname(path), name))
    .filter((target) => target !== DOOR);
  return [
    ...deep.map((target) => `${path}: imports ${target}; add what it needs to ${DOOR}, and import that`),
    ...syntaxFaults(
      path,
      text,
      isPrivateMember,
      "is private to the library; read it in js/inspect/members.js",
    ),
  ];
}

/** @param {string} path relative to the project @param {string} text */
export function jsFaults(path, text) {
  // An entry may collect modules from every layer.
  const imported = importsOf(path, text).filter(
    (target) => !(path.startsWith("web/entry/") && target.includes("**")),
  );
  const faults = directionFaults(JS_LAYERS, path, imported);
  if (path.startsWith("web/state/")) return [...faults, ...doorFaults(path, text)];
  if (path.startsWith("web/")) {
    const raw = syntaxFaults(
      path,
      text,
      isRawChange,
      "changes the experiment outside an act; add one to web/state/acts",
    );
    return [...faults, ...doorFaults(path, text), ...raw];
  }
  if (path.startsWith("js/generated/")) return faults;
  return [
    ...faults,
    ...syntaxFaults(path, text, isUnrepeatable, "differs between engines; compute it in the core"),
  ];
}

/**
 * The cycles among groups of files, each shown by the imports that close it.
 * @param {[path: string, text: string][]} files
 * @param {(path: string) => string} groupOf
 * @param {(path: string, text: string) => string[]} targetsOf
 */
function cyclesAmong(files, groupOf, targetsOf) {
  /** @type {Map<string, Map<string, string>>} For each group, those that it needs and an import that shows it. */
  const needs = new Map();
  for (const [path, text] of files) {
    const own = needs.get(groupOf(path)) ?? new Map();
    for (const target of targetsOf(path, text)) own.set(groupOf(target), `${path} imports ${target}`);
    own.delete(groupOf(path));
    needs.set(groupOf(path), own);
  }
  const done = new Set();
  /** @type {(trail: string[], reasons: string[]) => string[]} */
  const cyclesFrom = (trail, reasons) => {
    const group = trail[trail.length - 1];
    if (done.has(group)) return [];
    const cycles = [...(needs.get(group) ?? [])].flatMap(([next, reason]) =>
      trail.includes(next)
        ? [...reasons.slice(trail.indexOf(next)), reason].join("; ")
        : cyclesFrom([...trail, next], [...reasons, reason]),
    );
    done.add(group);
    return cycles;
  };
  return [...needs.keys()].flatMap((group) => cyclesFrom([group], []));
}

/**
 * Within a layer of the page, two folders such as `web/app/lab` and `web/app/views` never need each other.
 * @param {[path: string, text: string][]} files
 */
export function folderCycles(files) {
  const folderOf = (/** @type {string} */ path) => posix.dirname(path).split("/").slice(0, 3).join("/");
  return cyclesAmong(files, folderOf, importsOf).map((cycle) => `A cycle of folders: ${cycle}`);
}

/**
 * Nor do two modules of the core, where NAME.c and NAME.h are one.
 * @param {[path: string, text: string][]} files
 */
export const includeCycles = (files) =>
  cyclesAmong(files, (path) => path.slice(0, -2), includesOf).map((cycle) => `A cycle of includes: ${cycle}`);
