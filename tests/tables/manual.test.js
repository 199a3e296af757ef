import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LIMITS } from "../../js/tables/limits.js";
import { READ_OPTIONS } from "../../js/tables/options.js";
import { CHOICES } from "../../js/tables/suggest.js";

const sections = readFileSync(new URL("../../docs/data-files.md", import.meta.url), "utf8").split("\n## ");

/** The cells of the table under a heading. */
const rowsUnder = (heading) =>
  sections
    .find((section) => section.startsWith(heading))
    .match(/^\|.*/gm)
    .slice(2)
    .map((line) =>
      line
        .split("|")
        .slice(1)
        .map((cell) => cell.trim().replaceAll("`", "")),
    );

test("the manual gives every option, with its default", () => {
  assert.deepEqual(
    rowsUnder("Options").map(([name, value]) => [name, JSON.parse(value)]),
    Object.entries(READ_OPTIONS).map(([name, param]) => [name, param.default]),
  );
  assert.deepEqual(
    rowsUnder("From a table").map(([name]) => name),
    Object.keys(CHOICES),
  );
});

test("the manual gives every limit", () => {
  assert.deepEqual(
    rowsUnder("Limits").map(([, most]) => Number(most.replaceAll(",", ""))),
    Object.values(LIMITS),
  );
});
