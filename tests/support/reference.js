// Runs the cases of tests/reference/ and compares them by the rule in its README.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const referenceFolder = new URL("../reference/", import.meta.url);
const topics = readdirSync(referenceFolder)
  .filter((name) => name.endsWith(".json"))
  .map((name) => JSON.parse(readFileSync(new URL(name, referenceFolder), "utf8")));

/** Matrices and typed arrays as nested plain arrays. */
export function plain(value) {
  if (value?.toArray) return value.toArray();
  return Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value, plain) : value;
}

const shapeOf = (value) => (Array.isArray(value) ? value.map(shapeOf) : 0);

/** max |got - want| <= tolerance * max(1, max |want|), with equal shapes. */
export function assertClose(got, want, tolerance, what = "value") {
  const [actual, expected] = [plain(got), plain(want)];
  assert.deepEqual(shapeOf(actual), shapeOf(expected), `${what} has the wrong shape`);
  const [a, b] = [[actual].flat(Infinity), [expected].flat(Infinity)];
  const limit = tolerance * b.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1);
  b.forEach((value, i) => {
    if (typeof a[i] === "number" && Math.abs(a[i] - value) <= limit) return;
    assert.fail(`${what}[${i}] is ${a[i]}, not ${value} within ${limit}`);
  });
}

/** Scales `rows` by the mean and population deviation of `basis`, without the library. */
export function standardize(rows, basis) {
  const average = (of) =>
    basis[0].map((_, j) => basis.reduce((sum, row) => sum + of(row[j], j), 0) / basis.length);
  const mean = average((value) => value);
  const variance = average((value, j) => (value - mean[j]) ** 2);
  return rows.map((row) => row.map((value, j) => (value - mean[j]) / Math.sqrt(variance[j])));
}

function loadData(spec) {
  if (!spec.csv) return { X: spec.X, y: spec.y, XTest: spec.X_test, yTest: spec.y_test };
  const text = readFileSync(new URL(`../../datasets/${spec.csv}`, import.meta.url), "utf8");
  const lines = text.trim().split(/\r?\n/).slice(1);
  const cells = lines.map((line) => line.split(","));
  const targets = cells.map((row) => row.at(-1));
  const classes = [...new Set(targets)].sort();
  const y = targets.map((target) =>
    Number.isNaN(Number(target)) ? classes.indexOf(target) : Number(target),
  );
  const raw = cells.map((row) => row.slice(0, -1).map(Number));
  const take = (values, rows) => rows?.map((row) => values[row]) ?? values;
  const X = spec.standardize ? standardize(raw, take(raw, spec.train_rows)) : raw;
  const { train_rows: train, test_rows: held } = spec;
  return { X: take(X, train), y: take(y, train), XTest: take(X, held), yTest: take(y, held) };
}

/** snake_case keys as camelCase. */
export const camelKeys = (object) =>
  Object.fromEntries(
    Object.entries(object).map(([key, value]) => [
      key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
      value,
    ]),
  );

/**
 * One test for every case, in any topic, whose `op` this is. `run(params, data, wholeCase)` gets the parameters in
 * camelCase and `{ X, y, XTest, yTest }`, and returns a value for each key of `expected`.
 */
export function testReference(op, run) {
  const found = topics.flatMap((topic) =>
    topic.cases.filter((item) => item.op === op).map((item) => [topic, item]),
  );
  assert.notEqual(found.length, 0, `no reference case has the op ${op}`);
  for (const [topic, item] of found) {
    test(`reference ${topic.topic}: ${item.name}`, async () => {
      const got = await run(camelKeys(item.params), item.data && loadData(topic.data[item.data]), item);
      for (const [key, want] of Object.entries(item.expected)) {
        assertClose(got[key], want, item.tolerance[key] ?? item.tolerance.default, key);
      }
    });
  }
}

export const referenceOps = [...new Set(topics.flatMap((topic) => topic.cases.map((item) => item.op)))];
