// A row has one number in every chart and export: the one that it has in its file.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startDrawing } from "../../web/state/acts/data.js";
import { addPoint, editOf, erasePoint } from "../../web/state/acts/points.js";
import { LabController } from "../../web/state/lab-controller.js";
import { computeHere } from "./tasks.js";

/** A title and a header stand above the rows, row 9 is empty and row 6 has no target. Each x is its row's number. */
const IN_FILE = [3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15];
const USED = IN_FILE.filter((number) => number !== 6);
const table = {
  columns: ["x", "y"],
  rows: IN_FILE.map((number) => [number, number === 6 ? null : 1.5 * number + (number % 3)]),
  skippedRows: [1, 2, 9],
};

function labOn(t, data) {
  computeHere(t);
  return new LabController({
    kernelscope: 1,
    data,
    split: { testSize: 0, validationSize: 0 },
    steps: [{ type: "KernelRidge", kernel: "rbf", gamma: 0.1 }],
  });
}
const column = ({ columns, rows }, name) => rows.map((row) => row[columns.indexOf(name)]);
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);
const numbersIn = (names) => sorted(names.map((name) => Number(name.replace("row ", ""))));
const editable = async (lab) => editOf(lab.experiment, (await lab.compute("curve", { editing: true })).draft);

test("every chart numbers the rows as the predictions do", async (t) => {
  const lab = labOn(t, { table, target: "y", features: ["x"] });
  for (const task of ["predictions", "table"]) {
    const shown = await lab.compute(task, {});
    assert.deepEqual([column(shown, "Row"), column(shown, "x")], [USED, USED], task);
  }
  const { points } = await lab.compute("curve", {});
  assert.deepEqual([...points.numbers], [...points.xs]);
  assert.deepEqual((await lab.compute("gram", {})).numbers, USED);
  assert.deepEqual(numbersIn((await lab.compute("weights", {})).names), USED);
  assert.deepEqual(numbersIn((await lab.compute("bumps", {})).terms.map(({ name }) => name)), USED);
  const { probe, terms } = await lab.compute("contributions", { probe: { row: 4 } });
  assert.deepEqual([probe.number, probe.x], [7, 7]);
  assert.deepEqual(sorted(terms.map(({ number }) => number)), USED);
});

test("a formula that is no kernel has its witness in the same numbers", async (t) => {
  const lab = labOn(t, { table, target: "y", features: ["x"] });
  lab.setParams({ kernel: "sum((x - z)^2)" });
  const { rows, numbers } = (await lab.compute("kernel-check", { step: 0 })).verdict.witness;
  assert.deepEqual(
    [...numbers],
    Array.from(rows, (row) => USED[row]),
  );
});

test("erasing a point leaves the other rows their numbers", async (t) => {
  const lab = labOn(t, { table, target: "y", features: ["x"] });
  for (const index of [6, 0, 4]) erasePoint(lab, await editable(lab), index);
  const shown = await lab.compute("table", {});
  assert.deepEqual(column(shown, "Row"), [4, 5, 7, 8, 12, 13, 14, 15]);
  assert.deepEqual(column(shown, "x"), column(shown, "Row"));
});

test("generated rows count from 1, before and after a point is drawn", async (t) => {
  const lab = labOn(t, { generator: "curve", nSamples: 5 });
  assert.deepEqual(column(await lab.compute("table", {}), "Row"), [1, 2, 3, 4, 5]);
  addPoint(lab, await editable(lab), { x: 0.5, y: 0.5 });
  assert.deepEqual(column(await lab.compute("table", {}), "Row"), [1, 2, 3, 4, 5, 6]);
});

test("the first point on an empty canvas is row 1", async (t) => {
  const lab = labOn(t, { generator: "curve" });
  startDrawing(lab);
  addPoint(lab, editOf(lab.experiment), { x: 0.5, y: 0.5, label: "A" });
  const { points } = await lab.compute("boundary", { aspect: 1, editing: true });
  assert.deepEqual([...points.numbers], [1]);
});
