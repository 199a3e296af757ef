import assert from "node:assert/strict";
import { test } from "node:test";
import { cellText } from "../../web/charts/tune/common/cells.js";
import { formatBeside } from "../../web/shared/format.js";

test("a score near zero has the decimals of the one that it is read against", () => {
  assert.equal(formatBeside(-0.0004159, 0.757), "0.000");
  assert.equal(cellText(-0.0003468, 0.76), ".000");
  assert.equal(formatBeside(-0.079, 0.757), "-0.079");
  assert.equal(formatBeside(undefined, 0.757), "–");
});

test("scores that are all tiny keep their digits", () => {
  assert.equal(formatBeside(0.0004159, 0.00002), "0.0004159");
  assert.equal(cellText(-0.0003468, -0.0001), "-.0003468");
});
