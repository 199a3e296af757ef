import assert from "node:assert/strict";

/** Weights from 0 to 3, in no step with classes that take turns. */
export const counts = (length) => Array.from({ length }, (_, row) => [2, 0, 1, 3, 1, 1, 2][row % 7]);

/** Each entry as many times as its weight says. */
export const repeated = (list, weights) => [...list].flatMap((entry, row) => Array(weights[row]).fill(entry));

const leaves = (value) =>
  value && typeof value === "object" ? Object.values(value).flatMap(leaves) : [value];

/** Two results of any shape agree: numbers to within `tolerance` of their size or of 1, and the rest exactly. */
export function assertSame(got, want, tolerance, context = "") {
  const [ours, theirs] = [leaves(got), leaves(want)];
  assert.equal(ours.length, theirs.length, context);
  for (const [at, value] of theirs.entries()) {
    const isNear = Math.abs(ours[at] - value) <= tolerance * Math.max(1, Math.abs(value));
    assert.ok(
      Object.is(ours[at], value) || (Number.isFinite(value) && isNear),
      `${context} [${at}]: ${ours[at]}, not ${value}`,
    );
  }
}
