// What lessons 7 and 8 say of the charts whose numbers are not in a figure's result.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chartOf, openPage, press, settled, typeValue } from "./support.js";

async function openFigure(t, lesson, number) {
  const page = await openPage(t, { hash: `#lessons/${lesson}/figure-${number}` });
  const figure = page.locator("ks-figure").nth(number - 1);
  await figure.evaluate((element) => element.start());
  await settled(page);
  return { page, figure };
}

const dataOf = (figure, kind) => chartOf(figure, kind).evaluate((chart) => chart.data);

test("Bayesian search wins most races, and the grid's line never changes", async (t) => {
  const { figure } = await openFigure(t, "searching-well", 8);
  const [winners, grids] = [[], new Set()];
  for (let race = 0; race < 3; race++) {
    if (race > 0) await press(figure, "Race again");
    const { lanes } = await dataOf(figure, "race");
    const finals = lanes.map(({ standings }) => standings.at(-1).score);
    assert.equal(finals[0], Math.min(...finals));
    assert.ok(Math.max(...finals) - finals[0] < 0.01);
    winners.push(lanes[finals.indexOf(Math.max(...finals))].title);
    grids.add(JSON.stringify(lanes[0].standings));
  }
  assert.ok(winners.filter((title) => title === "Bayes").length >= 2, String(winners));
  assert.equal(grids.size, 1);
});

test("at trial 10 the surrogate expects most near the peak, and looks where it doubts", async (t) => {
  const { figure } = await openFigure(t, "searching-well", 7);
  const { beliefs } = await dataOf(figure, "surrogate");
  const [before, after] = [9, 10].map((tried) => beliefs.find(({ trial }) => trial === tried));
  const { expected } = before.curves;
  const peak = before.xs[expected.indexOf(Math.max(...expected))];
  assert.ok(peak > 5 && peak < 20, `${peak}`);
  const doubtAtEdge = ({ curves }) => curves.high.at(-1) - curves.low.at(-1);
  assert.ok(doubtAtEdge(before) > 2 * doubtAtEdge(after));
  assert.equal(beliefs[0].trial, 6);
});

test("the paired test tells the two classifiers apart only when the SVM is weakened", async (t) => {
  const { page, figure } = await openFigure(t, "how-scores-lie", 10);
  const { differences, pvalue } = await dataOf(figure, "paired-models");
  assert.equal(differences.length, 50);
  assert.ok(Math.min(...differences) < 0 && Math.max(...differences) > 0 && pvalue > 0.05);
  await typeValue(page, "the SVM’s C", 0.1);
  assert.ok((await dataOf(figure, "paired-models")).pvalue < 0.05);
});

test("a task's search runs again when a parameter outside its grid moves", async (t) => {
  const { page, figure } = await openFigure(t, "searching-well", 10);
  const caption = page.getByText("Watch it move").locator("ks-number span");
  assert.deepEqual(await caption.allInnerTexts(), ["0.01", "0.399"]);
  const field = figure.getByLabel("gamma, typed", { exact: true });
  await field.fill("0.001");
  await field.press("Enter");
  await settled(page);
  assert.deepEqual(await caption.allInnerTexts(), ["10", "0.983"]);
});
