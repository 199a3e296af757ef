// The lab's choices and pictures, where they can be checked without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { toJavaScript } from "../../js/experiment/javascript/index.js";
import { runExperiment, toPython } from "../../js/index.js";
import boundary from "../../web/charts/fit/boundary.task.js";
import { Run } from "../../web/engine/worker/run.js";
import { isoLines } from "../../web/engine/worker/surface.js";
import { formatTick, withoutRows } from "../../web/shared/format.js";
import { SHADES } from "../../web/shared/marks.js";
import { withData } from "../../web/state/carried.js";
import { OPENING, SOURCES, variantWith } from "../../web/state/presets.js";

const opening = normalizeExperiment(OPENING);
const changed = (experiment, patch) => normalizeExperiment({ ...experiment, ...patch });
const onData = (experiment, data) => changed(experiment, withData(experiment, data));
const source = (name) => SOURCES.find((one) => one.name === name).data;

/** A parabola, in some unit. */
const parabola = (unit) => ({
  table: {
    columns: ["x", "price"],
    rows: Array.from({ length: 200 }, (_, i) => [i, unit * (5 + ((i - 100) / 50) ** 2)]),
  },
  target: "price",
  task: "regression",
});

test("a regression SVM suits a target in any units", async () => {
  let experiment = onData(opening, source("diabetes"));
  experiment = changed(experiment, { steps: variantWith(experiment, "SVR").steps });
  assert.ok((await runExperiment(experiment)).scores.validation.r2 > 0.4);
  for (const unit of [1e5, 1e-4, 1]) {
    experiment = onData(experiment, parabola(unit));
    assert.ok((await runExperiment(experiment)).scores.validation.r2 > 0.95, `in units of ${unit}`);
    assert.equal(experiment.steps.at(-1).C, 1);
  }
  assert.equal(onData(onData(experiment, parabola(1e5)), source("moons")).steps.at(-1).C, 1);
});

test("other data keep the search, but neither its slow checks nor the pen", () => {
  const search = { grid: { alpha: [1, 2] }, nested: 3, permutations: 20 };
  const before = changed(opening, { search, view: { tool: 0 } });
  const after = onData(before, source("xor"));
  assert.deepEqual(after.search, { ...before.search, nested: null, permutations: 0 });
  assert.equal(after.view.tool, undefined);
});

for (const kernel of ["rbf", "linear"]) {
  test(`the regions of a ${kernel} SVM have the class that it predicts, where its votes tie too`, () => {
    const data = { generator: "blobs", centers: 5, clusterStd: 4, nSamples: 100 };
    const run = new Run(changed(opening, { data, steps: [{ type: "SVC", kernel, gamma: 0.3 }] }), false);
    const { x, y, side, shades } = boundary(run, {}).surface;
    const along = ([low, high], at) => low + ((high - low) * at) / (side - 1);
    const points = Array.from(shades, (_, i) => [along(x, i % side), along(y, Math.floor(i / side))]);
    const predicted = run.model.predict(points);
    assert.equal(shades.filter((shade, i) => Math.floor(shade / SHADES) !== predicted[i]).length, 0);
  });
}

test("a script is shown with all of its code and few of its rows", async () => {
  const experiment = onData(opening, parabola(Math.PI));
  for (const script of [await toPython(experiment), toJavaScript(experiment)]) {
    const shown = withoutRows(script);
    const code = (text) => text.split("\n").filter((line) => !/^ *[[\d…]/.test(line));
    assert.deepEqual(code(shown), code(script));
    assert.ok(shown.length < script.length / 2);
  }
  const short = toJavaScript(opening);
  assert.equal(withoutRows(short), short);
});

test("large ticks are short enough for the room beside an axis", () => {
  assert.deepEqual([0.25, 9000, 250000, -1.5e9].map(formatTick), ["0.25", "9000", "250K", "-1.5B"]);
});

test("a boundary stays straight where the values fall steeply, and where they do not", () => {
  const side = 40;
  const distance = (x, y) => x - 0.37 * y - 11.3;
  for (const [fall, allowed] of [
    [0, 1e-5],
    [3, 0.06],
  ]) {
    const values = Float64Array.from({ length: side * side }, (_, i) => {
      const [x, y] = [i % side, Math.floor(i / side)];
      return distance(x, y) * Math.exp(-fall * x);
    });
    const [line] = isoLines(values, side, 0).map((shares) => shares.map((share) => share * (side - 1)));
    const errors = Array.from({ length: line.length / 2 }, (_, i) => [line[2 * i], line[2 * i + 1]])
      .filter((place) => place.every((at) => at > 1 && at < side - 2))
      .map(([x, y]) => Math.abs(distance(x, y)));
    assert.ok(errors.length > 30 && Math.max(...errors) < allowed, `${Math.max(...errors)} of a cell`);
  }
});
