import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { runExperiment } from "../../js/index.js";
import boundary from "../../web/charts/fit/boundary.task.js";
import curve from "../../web/charts/fit/curve.task.js";
import { Run } from "../../web/engine/worker/run.js";
import { isBlank, pointsIn } from "../../web/shared/drawn-points.js";
import { changeColumns, chooseData, startDrawing } from "../../web/state/acts/data.js";
import { addPoint, clearPoints, editOf, erasePoint, movePoint } from "../../web/state/acts/points.js";
import { Controller } from "../../web/state/controller.js";
import { OPENING } from "../../web/state/presets.js";

/** The features are not side by side, nor in the table's order, and some rows have no target. */
const TABLE = {
  columns: ["name", "height", "kind", "note", "width", "other"],
  rows: Array.from({ length: 40 }, (_, i) => [
    `plant ${i}`,
    (i * 7) % 11,
    i % 9 === 4 ? null : "abc"[i % 3],
    i % 2 ? "x" : null,
    i,
    "pq"[i % 2],
  ]),
};
const IMPORTED = { ...OPENING, data: { table: TABLE, target: "KIND", features: ["width", "height"] } };

const pictureOf = ({ experiment }, task = boundary) => task(new Run(experiment, false), { editing: true });
const editFor = (controller, task) => editOf(controller.experiment, pictureOf(controller, task).draft);
const rowsOf = (controller) => controller.experiment.data.table.rows;

/** Each named row's part. */
function partsOf({ experiment }) {
  const named = experiment.data.table.rows.filter((row) => row[2] !== null).map(([name]) => name);
  const { allParts } = new Run(experiment, false);
  return new Map(
    ["train", "validation", "test"].flatMap((part) =>
      Array.from(allParts[part]?.rows ?? [], (row) => [named[row], part]),
    ),
  );
}

test("one drawn point adds one row, and keeps the table's columns and order", () => {
  const controller = new Controller(IMPORTED);
  addPoint(controller, editFor(controller), { x: 1.5, y: 2.5, label: "b" });
  assert.deepEqual(controller.experiment.data.table, {
    ...TABLE,
    rows: [...TABLE.rows, [null, 2.5, "b", null, 1.5, null]],
  });
  assert.equal(partsOf(controller).get(null), "train");
});

test("whatever is drawn, moved and erased, the other rows keep their cells, their order and their part", () => {
  const step = fc.tuple(fc.constantFrom("add", "move", "erase"), fc.nat(), fc.nat(9));
  const property = fc.property(fc.array(step, { maxLength: 15 }), (steps) => {
    const controller = new Controller(IMPORTED);
    const parts = partsOf(controller);
    let expected = TABLE.rows;
    for (const [act, pick, x] of steps) {
      const edit = editFor(controller);
      const used = [...expected.keys()].filter((row) => expected[row][2] !== null);
      const [index, at] = [pick % used.length, { x, y: -x - 1 }];
      if (act === "add") {
        addPoint(controller, edit, { ...at, label: "a" });
        expected = [...expected, [null, at.y, "a", null, x, null]];
      } else if (act === "move") {
        movePoint(controller, edit, index, at);
        expected = expected.with(used[index], expected[used[index]].with(4, x).with(1, at.y));
      } else if (erasePoint(controller, edit, index)) expected = expected.toSpliced(used[index], 1);
      assert.deepEqual(rowsOf(controller), expected);
      for (const [name, part] of partsOf(controller)) assert.equal(part, parts.get(name) ?? "train");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("generated points that are edited score as before, and a variant's own data keep their split", async () => {
  const controller = new Controller({
    ...OPENING,
    variants: [{ label: "Circles", data: { generator: "circles" } }],
  });
  const scores = async () => {
    const result = await runExperiment(controller.experiment, { workers: 0 });
    return [result.scores, result.variants[0].scores];
  };
  const before = await scores();
  const edit = editFor(controller);
  movePoint(controller, edit, 3, pointsIn(edit.data)[3]);
  assert.deepEqual(await scores(), before);
});

test("drawn points are shuffled when the split is changed", () => {
  for (const start of [startDrawing, () => {}]) {
    const controller = new Controller(OPENING);
    start(controller);
    for (const label of pictureOf(controller).points.classes) {
      for (let i = 0; i < 20; i++)
        addPoint(controller, editFor(controller), { x: i / 20, y: Math.sin(i), label });
    }
    controller.setParams({ "split.testSize": 0.5 });
    const count = rowsOf(controller).length;
    const { rows } = new Run(controller.experiment, false).allParts.test;
    assert.equal(rows.length, count / 2);
    for (const first of [count - 40, count - 20]) {
      const held = rows.filter((row) => row >= first && row < first + 20).length;
      assert.ok(held >= 5 && held <= 15, `${held} of one stroke's 20 points`);
    }
  }
});

test("another target, with other gaps, is split afresh", async () => {
  const controller = new Controller(IMPORTED);
  addPoint(controller, editFor(controller), { x: 1, y: 2, label: "b" });
  const { data, split } = controller.experiment;
  changeColumns(controller, { data: { ...data, target: "other" }, split });
  const sizes = (await runExperiment(controller.experiment, { workers: 0 })).split;
  assert.equal(sizes.train + sizes.validation + sizes.test, 40);
});

test("Draw and Clear give a canvas that takes either class first, and fits once it has both", () => {
  const drawn = new Controller(OPENING);
  startDrawing(drawn);
  const cleared = new Controller(IMPORTED);
  clearPoints(cleared, editFor(cleared));
  for (const controller of [drawn, cleared]) {
    assert.deepEqual(rowsOf(controller), []);
    addPoint(controller, editFor(controller), { x: 0.5, y: 0.5, label: "B" });
    const { points, surface } = pictureOf(controller);
    assert.deepEqual([points.classes, [...points.targets], surface], [["A", "B"], [1], null]);
    addPoint(controller, editFor(controller), { x: -0.5, y: 0, label: "A" });
    assert.deepEqual(pictureOf(controller).predicted, ["B", "A"]);
    assert.equal(erasePoint(controller, editFor(controller), 0), false);
  }
  const amounts = new Controller(OPENING);
  chooseData(amounts, { generator: "curve", task: "regression" });
  clearPoints(amounts, editFor(amounts, curve));
  for (const x of [0, 1]) {
    assert.ok(isBlank(amounts.experiment.data));
    addPoint(amounts, editFor(amounts, curve), { x, y: x });
  }
  assert.ok(pictureOf(amounts, curve).fitted.length > 0);
});

test("a class keeps its colour when another is erased or added", () => {
  const controller = new Controller(OPENING);
  startDrawing(controller);
  const colours = () => {
    const { classes } = pictureOf(controller).points;
    return Object.fromEntries(classes.map((label, code) => [label, controller.view.colours?.[code] ?? code]));
  };
  for (const [x, label] of [..."ABC"].entries())
    addPoint(controller, editFor(controller), { x, y: 0, label });
  erasePoint(controller, editFor(controller), 0);
  assert.deepEqual(colours(), { B: 1, C: 2 });
  addPoint(controller, editFor(controller), { x: 0, y: 1, label: "D" });
  assert.deepEqual(colours(), { B: 1, C: 2, D: 0 });
  chooseData(controller, { generator: "blobs", task: "classification" });
  assert.deepEqual(colours(), { 0: 0, 1: 1, 2: 2 });
});

test("Clear gives folds to the searches that were scored on the validation rows", () => {
  const search = { grid: { gamma: [1, 2] }, cv: "validation" };
  const controller = new Controller({ ...IMPORTED, search, variants: [{ label: "Other", search }] });
  clearPoints(controller, editFor(controller));
  assert.deepEqual(rowsOf(controller), []);
  for (const { search: kept } of [controller.experiment, controller.variant(0)])
    assert.deepEqual([kept.cv.type, ...Object.values(kept.grid)], ["StratifiedKFold", [1, 2]]);
});
