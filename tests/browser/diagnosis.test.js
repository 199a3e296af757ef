// The note under the scores: where it shows, its button, and undo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dataOf, prices, SCALER } from "../support/ailments.js";
import { sorted } from "../support/first-tables.js";
import {
  assertAccessible,
  chartOf,
  experimentOf,
  openPage,
  openTab,
  press,
  settled,
  tableOf,
} from "./support.js";

const notesOf = (page) => page.locator("ks-diagnosis .warning").allInnerTexts();

test("the first screen has no diagnosis", async (t) => {
  assert.deepEqual(await notesOf(await openPage(t)), []);
});

test("one note gives the cause, its button cures it, and one undo brings it back", async (t) => {
  const split = { testSize: 0.2, validationSize: 0.25 };
  const page = await openPage(t, {
    experiment: { kernelscope: 1, data: prices(300), split, steps: [SCALER, { type: "SVR" }] },
  });
  const before = await experimentOf(page);
  const notes = await notesOf(page);
  assert.equal(notes.length, 1);
  assert.match(notes[0], /baseline\. The target has a mean of \d{3},\d{3}/);
  await assertAccessible(page);
  const picture = await chartOf(page, "boundary").boundingBox();

  await press(page.locator("ks-diagnosis"), "Standardise the target");
  await settled(page);
  assert.deepEqual(await notesOf(page), []);
  assert.deepEqual(await chartOf(page, "boundary").boundingBox(), picture);
  const { columns, rows } = await tableOf(page, "scores");
  assert.ok(rows[0][columns.indexOf("validation")] > 0.7);
  assert.ok(!columns.includes("test"));

  await press(page, "Undo");
  await settled(page);
  assert.deepEqual(await experimentOf(page), before);
  assert.deepEqual(await notesOf(page), notes);
});

test("Tune says when its folds follow the target's order", async (t) => {
  const page = await openPage(t, {
    experiment: {
      kernelscope: 1,
      data: dataOf(sorted(200)),
      split: { testSize: 0 },
      steps: [SCALER, { type: "SVR" }],
      search: { grid: { C: [1, 10] } },
    },
  });
  assert.deepEqual(await notesOf(page), []);
  await openTab(page, "Tune");
  assert.match((await notesOf(page))[0], /^The rows are sorted by the target/);
  await press(page.locator("ks-diagnosis"), "Shuffle the folds");
  await settled(page);
  assert.deepEqual(await notesOf(page), []);
  assert.equal((await experimentOf(page)).search.cv.shuffle, true);
});
