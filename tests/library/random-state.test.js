import assert from "node:assert/strict";
import { test } from "node:test";
import { RandomState } from "../../js/index.js";
import { testReference } from "../support/reference.js";

testReference("random_state", ({ seed, calls }) => {
  const random = new RandomState(seed);
  const draws = {
    uint32: (size) => random.randint(0, 2 ** 32, size),
    random_sample: (size) => random.randomSample(size),
  };
  return Object.fromEntries(
    calls.map(({ call, args }, i) => [`${i}_${call}`, draws[call]?.(...args) ?? random[call](...args)]),
  );
});

test("a draw without a size is one number of the same stream", () => {
  assert.equal(new RandomState(3).normal(), new RandomState(3).normal(0, 1, 1)[0]);
  assert.equal(new RandomState(3).randint(10), new RandomState(3).randint(0, 10, 1)[0]);
});

test("a bad seed, size or range is refused", () => {
  const random = new RandomState();
  assert.throws(() => new RandomState(-1), { code: "invalid-option", message: /seed is -1/ });
  assert.throws(() => random.uniform(0, 1, 2.5), { code: "invalid-option", message: /size is 2.5/ });
  assert.throws(() => random.normal(0, -1), { code: "invalid-option", message: /scale is -1/ });
  assert.throws(() => random.randint(3, 3), { code: "invalid-option", message: /3 to 3/ });
});
