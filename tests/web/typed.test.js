import assert from "node:assert/strict";
import { test } from "node:test";
import { splitSchema } from "../../js/experiment/format/split.js";
import { generators, stepClasses } from "../../js/inspect/index.js";
import { parseTyped, refusalOf } from "../../web/ui/typed.js";
import { assertPageWords } from "./words.js";

const schemaOf = (type) => stepClasses.get(type)._definition.schema;
const schemas = [
  ...[...stepClasses.keys()].map(schemaOf),
  ...Object.values(generators).map(({ schema }) => schema),
  splitSchema,
];
const boxes = schemas
  .flatMap(Object.values)
  .filter(({ type, slider }) => ["number", "integer"].includes(type) || slider);

test("every box refuses in the page's words, and takes each word that it offers", () => {
  assert.ok(boxes.length > 60);
  for (const rule of boxes) {
    const refusal = refusalOf("many", "it", rule);
    assertPageWords(refusal);
    assert.doesNotMatch(refusal, /list|two such/);
    for (const [, word] of [...refusal.matchAll(/“(.*?)”/g)].slice(1))
      assert.ok(rule.accepts(parseTyped(word, rule)), refusal);
  }
});

test("a refusal says what the box takes", () => {
  const { gamma, C } = schemaOf("SVC");
  assert.equal(
    refusalOf("0", "gamma", gamma),
    "“0” will not do: gamma must be a number above 0, or “scale”, “auto” or “none”.",
  );
  assert.equal(refusalOf(" ", "C", C).split(":")[0], "The box is empty");
  assert.equal(refusalOf("1,000", "C", C), "“1,000” can be read in two ways. Type 1000 or 1.000.");
});
