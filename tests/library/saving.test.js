import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { answers, dataFor, makers } from "../support/estimators.js";
import { assertClose } from "../support/reference.js";

const { modelFromJSON } = ks;

function fitted(make) {
  const { X, y } = dataFor(make(), { rows: 12, cols: 2 });
  return { X, model: make().fit(X, y) };
}

const folder = new URL("../fixtures/v1/models/", import.meta.url);
const fixtures = readdirSync(folder).map((name) => JSON.parse(readFileSync(new URL(name, folder), "utf8")));

test("every kind of estimator has a saved fixture", () => {
  assert.deepEqual(new Set(fixtures.map(({ model }) => model.type)), new Set(Object.keys(makers)));
});

for (const { model, X, expected } of fixtures) {
  test(`a ${model.type} saved in format 1 gives the answers it gave then`, () => {
    const said = answers(modelFromJSON(model), X);
    for (const [method, values] of Object.entries(expected)) {
      if (typeof values[0] === "string") assert.deepEqual(said[method], values);
      else assertClose(said[method], values, 1e-12, method);
    }
  });
}

/** Copies of `value`, each with one part removed or replaced. Of a list, only the ends are changed. */
function* damagedCopies(value) {
  yield* [undefined, null, "x", -1, 0, 0.5, 2 ** 31 - 1, 1e308, [], {}];
  if (Array.isArray(value) && value.length > 0) {
    yield* [value.slice(1), [...value, value[0]]];
    for (const at of new Set([0, value.length - 1])) {
      for (const copy of damagedCopies(value[at])) yield value.with(at, copy);
    }
  } else if (value?.constructor === Object) {
    for (const [key, part] of Object.entries(value)) {
      for (const copy of damagedCopies(part)) yield { ...value, [key]: copy };
    }
  }
}

for (const [type, make] of Object.entries(makers)) {
  test(`a damaged ${type} is refused, or is a model that the core accepts`, () => {
    const { X, model } = fitted(make);
    let refused = 0;
    for (const copy of damagedCopies(JSON.parse(JSON.stringify(model)))) {
      const text = JSON.stringify(copy);
      let loaded;
      try {
        loaded = modelFromJSON(text);
        answers(loaded, X);
      } catch (error) {
        const allowed = loaded ? /^(?!internal)/ : /^(damaged-model|newer-format)$/;
        assert.ok(
          error instanceof ks.KernelscopeError && allowed.test(error.code),
          `${error.stack}\n${text}`,
        );
        if (!loaded) refused++;
      }
    }
    assert.ok(refused > 50);
  });
}

test("a refusal says what is wrong", () => {
  const saved = fitted(makers.KernelRidge).model.toJSON();
  const { alpha: _, ...fewer } = saved.params;
  for (const [value, code, message] of [
    [{ ...saved, kernelscopeModel: 2 }, "newer-format", /format 2.*Update kernelscope/],
    [{ ...saved, type: "Forest" }, "damaged-model", /"Forest"/],
    [{ ...saved, params: fewer }, "damaged-model", /params\.alpha/],
    [{ ...saved, state: { ...saved.state, nFeaturesIn: 3 } }, "damaged-model", /state\.centers/],
    [JSON.stringify(saved).slice(0, -9), "damaged-model", /JSON/],
    [{ kernelscope: 1 }, "damaged-model", /found an experiment/],
  ]) {
    assert.throws(() => modelFromJSON(value), { code, message });
  }
});

test("a saved search holds full keys, and gives back the keys as written", () => {
  const { model } = fitted(makers.GridSearchCV);
  const saved = model.toJSON();
  assert.deepEqual(Object.keys(saved.params.grid), ["svc__C"]);
  assert.deepEqual(modelFromJSON(saved).results, model.results);
});

test("code cannot be saved", () => {
  class Mine extends ks.Ridge {}
  for (const model of [
    new ks.SVC({ kernel: (A) => A }),
    new ks.Pipeline([new Mine()]),
    new ks.GridSearchCV(new ks.SVC(), {}, { scoring: () => 1 }),
  ]) {
    assert.throws(() => model.toJSON(), { code: "not-saveable" });
  }
});
