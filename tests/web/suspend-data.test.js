import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { RandomState } from "../../js/index.js";
import { packState, unpackState } from "../../web/state/keeping/suspend-data.js";

const answer = (text) => ({ version: "v", title: "Why?", answer: text });
const STATE = { "a/answer/why": answer("Naïvely"), "a/notes": { section: "end" } };
/** Text that does not compress. */
const noise = (count, seed) => new RandomState(seed).permutation(count).join(" ");

test("version 1 opens", () => {
  const stored = readFileSync(new URL("../fixtures/v1/suspend-data.txt", import.meta.url), "utf8");
  assert.deepEqual(unpackState(stored), STATE);
  assert.equal(unpackState(stored.slice(0, 30)), undefined);
});

test("what outgrows the room stays as it was, and the rest is kept", () => {
  const before = packState(STATE, "");
  assert.ok(before.isWhole);
  const added = { "a/answer/how": answer("So"), "a/figure/task": { changes: noise(700, 1), isMet: true } };
  const grown = { "a/figure/doodle": { changes: noise(690, 2) }, "a/answer/why": answer(noise(3000, 3)) };
  const { text, isWhole } = packState(
    { ...STATE, ...grown, ...added, "a/figure/more": { changes: noise(695, 4) } },
    before.text,
  );
  assert.ok(!isWhole && text.length <= 4096);
  const { "a/figure/doodle": _, ...kept } = unpackState(text);
  assert.deepEqual(kept, { ...STATE, ...added });
});
