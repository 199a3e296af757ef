import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose } from "../support/reference.js";
import { fixed, openLesson, rowsOf, runOn } from "./support.js";

const { figure, run, says, answerTo, curvesOf } = await openLesson("4-svm.md");
const two = fixed(2);
const lengthOf = (result) => Math.hypot(...lineOf(result).slice(0, 2));

/** A linear model's two weights, and its intercept. */
function lineOf({ model }) {
  const [b, ...atUnits] = model.decisionFunction([
    [0, 0],
    [1, 0],
    [0, 1],
  ]);
  return [...atUnits.map((value) => value - b), b];
}

function runMoved(experiment, from, to) {
  const move = ([x0, x1, label]) => [...(x0 === from[0] && x1 === from[1] ? to : [x0, x1]), label];
  return runOn(experiment, experiment.data.table.rows.map(move));
}

/** Each training point's y f(x), and its force. */
async function pushes(number, params) {
  const { X, y } = rowsOf(figure(number));
  const { model, fit } = await run(number, 1, params);
  const { support, dualCoef, classes } = model.steps[0];
  const signed = model.decisionFunction(X).map((f, i) => (y[i] === classes[1] ? f : -f));
  const forces = new Float64Array(y.length);
  for (const [j, row] of support.entries()) forces[row] = Math.abs(dualCoef.data[j]);
  return { signed, forces, model, fit };
}

test("both lines separate the points, and the SVM's keeps further from them", async () => {
  const { X } = rowsOf(figure(1));
  const gaps = [];
  for (const variant of [1, 2]) {
    const result = await run(1, variant);
    assert.equal(result.scores.train.accuracy, 1);
    gaps.push(Math.min(...result.model.decisionFunction(X).map(Math.abs)) / lengthOf(result));
  }
  assert.equal(X.rows, 12);
  says(two`The nearest point is ${gaps[0]} from the least-squares line, and ${gaps[1]} from the SVM's`);
});

test("a point outside the street moves only least squares", async () => {
  const moved = async (variant) => lineOf(await runMoved(figure(1, variant), [5.5, 3.5], [3.5, 4]));
  assertClose(await moved(2), lineOf(await run(1, 2)), 1e-5);
  const slopeOf = ([w0, w1]) => -w0 / w1;
  assert.ok(Math.abs(slopeOf(await moved(1)) - slopeOf(lineOf(await run(1, 1)))) > 0.1);
});

test("the cost is half the squared length of w, which grows as the street narrows", async () => {
  const [before, after] = [await run(2), await runMoved(figure(2), [3.5, 2.5], [3.2, 2.2])];
  assertClose(lineOf(before), [1, 1, -5], 1e-5);
  says("$w = (1, 1)$ and $b = -5$");
  assert.ok(lengthOf(after) > 1.2 * lengthOf(before));
  for (const result of [before, after]) assertClose(result.fit.objective, lengthOf(result) ** 2 / 2, 1e-5);
});

test("cheap slack widens the street, and gives up the stray point", async () => {
  const [hard, soft] = [await run(3), await run(3, 1, { C: 1 })];
  says(two`It widens, from ${2 / lengthOf(hard)} to ${2 / lengthOf(soft)}`);
  assert.deepEqual(
    [hard, soft].map(({ model }) => model.predict([[2.25, 2.25]])[0]),
    ["plus", "minus"],
  );
  assertClose(1 - (await run(2)).model.decisionFunction([[2.25, 2.25]])[0], answerTo("slack-value"), 1e-5);
});

test("the dual of two points peaks at the primal's cost, where the SVM puts their force", async () => {
  for (const d of [1, 2, 3]) {
    const rows = [
      [0, 0, "minus"],
      [d, 0, "plus"],
    ];
    const { model, fit } = await runOn(figure(5), rows);
    const force = model.steps[0].dualCoef.data[1];
    const [dual, primal] = curvesOf(4, [force - 0.05, force, force + 0.05], { d });
    assertClose([dual[1], primal[1]], [fit.objective, fit.objective], 1e-6);
    assert.ok(dual[0] < dual[1] && dual[2] < dual[1]);
    if (d === 2) assertClose(force, answerTo("two-point-force"), 1e-6);
  }
});

test("the forces balance, and a low C cuts them down", async () => {
  const { model } = await run(5);
  assertClose(model.steps[0].dualCoef.data, [-0.25, -0.75, 1], 1e-5);
  says("a push of 1 balances pushes of 0.25 and 0.75");
  for (const C of [0.5, 0.1, 0.01]) {
    const { forces, fit } = await pushes(5, { C });
    assert.ok(Math.max(...forces) === C && fit.supportVectors > 3);
  }
});

test("every point obeys the table of KKT conditions, and the dual meets the primal", async () => {
  for (const C of [0.01, 0.1, 1, 10, 100]) {
    const { signed, forces, model, fit } = await pushes(6, { C });
    const places = [...signed].map((value) => (Math.abs(value - 1) < 1e-4 ? 0 : Math.sign(value - 1)));
    for (const [i, place] of places.entries()) if (place !== 0) assert.equal(forces[i], place > 0 ? 0 : C);
    if (C === 1) assert.equal(new Set(places).size, 3);
    const slack = signed.reduce((sum, value) => sum + Math.max(0, 1 - value), 0);
    assertClose(fit.objective / (lengthOf({ model }) ** 2 / 2 + C * slack), 1, 1e-5);
  }
});

test("a narrow kernel makes most points push", async () => {
  assert.ok((await run(7)).fit.supportVectors < 20);
  assert.ok((await run(7, 1, { gamma: 100 })).fit.supportVectors > 70);
});
