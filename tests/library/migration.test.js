// A released model, opened by later releases whose Ridge has gained a parameter and changed its layout twice.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { number } from "../../js/core/schema.js";
import { scalar, vector } from "../../js/core/state.js";
import { estimatorClasses } from "../../js/estimators/catalog.js";
import { Matrix, modelFromJSON, Pipeline, Ridge, StandardScaler } from "../../js/index.js";
import { assertClose } from "../support/reference.js";

const fixture = new URL("../fixtures/v1/models/Ridge.json", import.meta.url);
const { model: released, X, expected } = JSON.parse(readFileSync(fixture, "utf8"));

const toVector = ({ weights, ...state }) => ({ ...state, slopes: weights.data });
const toScalar = ({ intercepts, ...state }) => ({ ...state, constant: intercepts[0] });

/** Makes `modelFromJSON` know a later Ridge, until the test ends. */
function laterRidge(t, { gain = { ifAbsent: 1 } } = {}) {
  class Later extends Ridge {
    static _definition = {
      ...Ridge._definition,
      schema: { ...Ridge._definition.schema, gain: number({ default: 5, help: "", ...gain }) },
      layout: { slopes: vector("features"), constant: scalar() },
      migrations: [toVector, toScalar],
    };

    _expansion() {
      const { slopes, constant } = this._fitted;
      const weights = slopes.map((slope) => slope * this.params.gain);
      return { weights: new Matrix(1, weights.length, weights), intercepts: Float64Array.of(constant) };
    }
  }
  estimatorClasses.set("Ridge", Later);
  t.after(() => estimatorClasses.set("Ridge", Ridge));
}

test("a model of each earlier state version predicts what it did, and is left as it was", (t) => {
  laterRidge(t);
  const second = { ...released, state: toVector(released.state), stateVersion: 2 };
  for (const saved of [released, second]) {
    const before = structuredClone(saved);
    const model = modelFromJSON(saved);
    assert.equal(model.params.gain, 1);
    assertClose(model.predict(X), expected.predict, 1e-12);
    assert.deepEqual(saved, before);
    assert.equal(model.toJSON().stateVersion, 3);
    assert.deepEqual(modelFromJSON(model.toJSON()).predict(X), model.predict(X));
  }
});

test("a saved value wins over ifAbsent, and an unfitted model needs no migration", (t) => {
  laterRidge(t);
  const model = modelFromJSON({ ...released, params: { ...released.params, gain: 2 }, state: null });
  assert.equal(model.params.gain, 2);
});

test("a model inside another is migrated too", (t) => {
  const pipeline = new Pipeline([new StandardScaler(), new Ridge()]).fit(X, expected.predict);
  const saved = pipeline.toJSON();
  laterRidge(t);
  assert.deepEqual(modelFromJSON(saved).predict(X), pipeline.predict(X));
});

test("a new parameter without ifAbsent is not guessed", (t) => {
  laterRidge(t, { gain: {} });
  assert.throws(() => modelFromJSON(released), { code: "damaged-model", message: /params\.gain/ });
});

test("a damaged old state, and a state version that is wrong or newer, are refused", (t) => {
  laterRidge(t);
  for (const [changes, code, message] of [
    [{ state: { ...released.state, weights: null } }, "damaged-model", /state version 1/],
    [{ state: { ...released.state, intercepts: [] } }, "damaged-model", /state\.constant/],
    [{ stateVersion: "2" }, "damaged-model", /stateVersion is "2"/],
    [{ stateVersion: 4 }, "newer-format", /state version 4.*up to 3\. Update/],
  ]) {
    assert.throws(() => modelFromJSON({ ...released, ...changes }), { code, message });
  }
});

test("every ifAbsent is a value that its parameter accepts", () => {
  for (const [type, { _definition }] of estimatorClasses) {
    for (const [name, { ifAbsent, accepts }] of Object.entries(_definition.schema)) {
      assert.ok(ifAbsent === undefined || accepts(ifAbsent), `${type}: ${name}`);
    }
  }
});
