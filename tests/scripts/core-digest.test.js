import assert from "node:assert/strict";
import { test } from "node:test";
import { CORE_MODULE, coreSources, isBuiltFrom } from "../../scripts/lib/core-digest.js";
import { readText } from "../../scripts/lib/project.js";

const [committed, sources] = [readText(CORE_MODULE), coreSources()];

test("the committed core carries the digest of its sources", () => {
  assert.ok(isBuiltFrom(committed, sources));
});

test("an edited, added or removed source, or an edited wasm, breaks the digest", () => {
  const [path, text] = sources.at(-1);
  assert.ok(!isBuiltFrom(committed, sources.with(-1, [path, `${text} `])));
  assert.ok(!isBuiltFrom(committed, [...sources, ["csrc/new.c", ""]]));
  assert.ok(!isBuiltFrom(committed, sources.slice(0, -1)));
  assert.ok(!isBuiltFrom(committed.replace('"AGFzbQ', '"AGFzbR'), sources));
  assert.ok(!isBuiltFrom("", sources));
});
