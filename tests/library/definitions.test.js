// The lab and the exports believe a definition, so each is held to what its class really does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hasKernel } from "../../js/estimators/inside.js";
import { valuesOf } from "../../js/experiment/format/grid.js";
import { stepClasses } from "../../js/experiment/format/steps.js";
import { PYTHON_SOURCES } from "../../js/generated/python.js";
import { dataFor } from "../support/estimators.js";
import { assertClose } from "../support/reference.js";

for (const [type, Class] of stepClasses) {
  const {
    role,
    schema,
    tags = {},
    counterpart,
    usualParams,
    usualGrid = {},
    python = {},
  } = Class._definition;

  test(`${type}: its definition is true`, () => {
    const { X, y } = dataFor(new Class());
    const model = new Class(usualParams).fit(X, y);
    const facts = {
      epochs: "history" in model,
      margin: "support" in model,
      probabilities: "predictProba" in model,
      likelihood: "logMarginalLikelihood" in model,
      imputes: model._acceptsMissing,
      ...(role !== "transformer" && { kernel: hasKernel(model) }),
    };
    for (const [tag, fact] of Object.entries(facts)) assert.equal(Boolean(tags[tag]), fact, tag);

    for (const [name, range] of Object.values(usualGrid).flatMap(Object.entries)) {
      assert.ok(valuesOf(range, schema[name]).every(schema[name].accepts), name);
    }
    if (counterpart) {
      const other = stepClasses.get(counterpart)._definition;
      assert.deepEqual([other.counterpart, other.role === role], [type, false]);
    }
    const own = python.substitute ?? (python.module ? null : type);
    assert.ok(own === null || own in PYTHON_SOURCES, `no Python class ${own}`);
  });

  if (!tags.targetUnits) continue;
  test(`${type}: with ${tags.targetUnits} in the target's units, its predictions are too`, () => {
    const model = new Class();
    const { X, y } = dataFor(model);
    const inOtherUnits = (value) => 1024 * value;
    const params = Object.fromEntries(
      tags.targetUnits.map((name) => [name, inOtherUnits(model.params[name])]),
    );
    const predicted = model.clone(params).fit(X, y.map(inOtherUnits)).predict(X);
    assertClose(predicted, model.fit(X, y).predict(X).map(inOtherUnits), 1e-9);
  });
}
