// docs/codes.md lists the codes of errors and warnings that the source has: all of them, and no others.
import assert from "node:assert/strict";
import { test } from "node:test";
import ts from "typescript";
import { listFiles, readText } from "../../scripts/lib/project.js";

/** Each takes a code as its first argument. */
const REPORTERS = ["KernelscopeError", "warning", "warn"];
const MAY_HAVE_CODE = new RegExp(`\\b(${REPORTERS.join("|")})\\(|\\bcode ?[:=]`);
const IS_CODE = /^[a-z]+(-[a-z]+)*$/;

/** The strings that an expression can be, as far as they are written in it. */
function stringsOf(node) {
  if (!node) return [];
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(stringsOf);
  if (ts.isBinaryExpression(node)) return [node.left, node.right].flatMap(stringsOf);
  return ts.isParenthesizedExpression(node) ? stringsOf(node.expression) : [];
}

/** The strings that are given to a reporter, or to a key or a variable called `code`. */
function codesIn(source) {
  const found = [];
  const visit = (node) => {
    if (node.name?.text === "code") found.push(...stringsOf(node.initializer));
    if (node.arguments && REPORTERS.includes((node.expression.name ?? node.expression).text)) {
      found.push(...stringsOf(node.arguments[0]));
    }
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile("source.js", source, ts.ScriptTarget.Latest));
  return found.filter((text) => IS_CODE.test(text));
}

const inSource = new Set(
  ["js", "web"]
    .flatMap((folder) => listFiles(folder, /\.js$/))
    .filter((path) => !/^js\/(generated|parallel\/start)\//.test(path))
    .map(readText)
    .filter((source) => MAY_HAVE_CODE.test(source))
    .flatMap(codesIn),
);
const listed = [...readText("docs/codes.md").matchAll(/^\| `([^`]+)` +\|/gm)].map(([, code]) => code);

test("a code is found in each way that the source writes one", () => {
  const source = `
    throw new KernelscopeError(
      isNumber ? "a" : "b", "not-this");
    reading.warn("c", message);
    const code = given ?? "d";
    return [warning("e", message), { code: "f", cause: "nor-this" }];`;
  assert.deepEqual(codesIn(source), ["a", "b", "c", "d", "e", "f"]);
});

test("docs/codes.md lists every code in the source", () => {
  assert.deepEqual(
    [...inSource].filter((code) => !listed.includes(code)),
    [],
  );
});

test("docs/codes.md lists no other code, and none twice", () => {
  assert.deepEqual(
    listed.filter((code, at) => !inSource.has(code) || listed.indexOf(code) !== at),
    [],
  );
});
