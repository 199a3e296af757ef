import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { referenceOps } from "../support/reference.js";

test("every kind of reference case is named by a test that runs such cases", () => {
  const folder = new URL("../", import.meta.url);
  const runners = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".test.js"))
    .map((name) => readFileSync(new URL(name, folder), "utf8"))
    .filter((source) => /^ *testReference\(/m.test(source))
    .join("\n");
  assert.deepEqual(
    referenceOps.filter((op) => !new RegExp(`"${op}"|\\b${op}: `).test(runners)),
    [],
  );
});
