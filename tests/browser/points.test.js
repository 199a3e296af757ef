import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  chartOf,
  dragThrough,
  experimentOf,
  openPage,
  openTab,
  placeOn,
  press,
  settled,
  tableOf,
} from "./support.js";
import { isInSight, openPhone, scrollOf, spotOn, swipe } from "./touch.js";

const rowsOf = async (page) => (await experimentOf(page)).data.table.rows;

test("points are drawn on an empty canvas, dragged, erased and cleared with the mouse", async (t) => {
  const page = await openPage(t);
  await press(page, "Draw");
  assert.equal(await page.getByRole("button", { name: "Predict for new rows…" }).count(), 0);
  await press(page, "Export");
  await press(page, /^Python/);
  await page.locator(".notice").getByText("There is no model yet").waitFor();
  const at = (x, y) => placeOn(page, "boundary", x, y);
  const draw = async (pen, x, y) => {
    if (pen) await press(page, pen);
    await dragThrough(page, [await at(x, y)]);
  };
  const assertLastAt = async (x, y) => {
    const [across, up] = (await rowsOf(page)).at(-1);
    assert.ok(Math.hypot(across - x, up - y) < 0.02, `${across}, ${up}`);
  };
  assert.deepEqual(await rowsOf(page), []);
  await assertAccessible(page);
  await openTab(page, "Tune");
  await page.getByRole("tabpanel").getByText("There is no model yet").waitFor();
  await openTab(page, "Fit");
  await draw(null, -0.5, 0.5);
  assert.equal(await page.getByRole("alert").count(), 0);
  await draw("Draw class B", 0.5, -0.5);
  assert.equal((await tableOf(page, "scores")).rows[0][1], 1);
  await draw("Draw a new class", 0.7, 0.7);
  await assertLastAt(0.7, 0.7);
  await press(page, "Move points");
  await dragThrough(page, [await at(0.7, 0.7), await at(-0.7, -0.7)]);
  await assertLastAt(-0.7, -0.7);

  const colourAt = (x, y) =>
    chartOf(page, "boundary").evaluate(
      ({ canvas, pixels }, place) =>
        String(canvas.getContext("2d").getImageData(pixels.x(place[0]), pixels.y(place[1]), 1, 1).data),
      [x, y],
    );
  const colours = async () => [await colourAt(0.5, -0.5), await colourAt(-0.7, -0.7)];
  const before = await colours();
  await draw("Erase points", -0.5, 0.5);
  assert.deepEqual([(await rowsOf(page)).length, await colours()], [2, before]);
  await draw("Draw a new class", 0.7, 0.7);
  assert.deepEqual([(await rowsOf(page)).length, await colours()], [3, before]);

  await press(page, "Clear");
  assert.deepEqual(await rowsOf(page), []);
  await press(page, "Undo");
  await assertLastAt(0.7, 0.7);
});

test("a point added by touch or by keyboard trains the model, and no other row changes its part", async (t) => {
  const page = await openPhone(t);
  const placesIn = async (part) =>
    (await tableOf(page, "boundary")).rows
      .filter((row) => row[1] === part)
      .map((row) => String(row.slice(0, 5)));
  const [train, validation] = [await placesIn("train"), await placesIn("validation")];
  await press(page, "Draw class 1");
  await page.touchscreen.tap(...(await placeOn(page, "boundary", 0, 1)));
  await settled(page);
  await chartOf(page, "boundary").getByRole("application").focus();
  for (const key of ["ArrowLeft", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  assert.deepEqual(await placesIn("validation"), validation);
  assert.deepEqual((await placesIn("train")).slice(0, -2), train);
});

test("on a small phone, Draw brings the canvas and its pens into sight, and a stroke does not scroll", async (t) => {
  const page = await openPhone(t, { viewport: { width: 320, height: 568 } });
  await page.evaluate(() => scrollTo(0, 900));
  await press(page, "Data settings");
  await press(page, "Draw");
  const canvas = chartOf(page, "boundary").getByRole("application");
  assert.ok(
    (await isInSight(canvas)) && (await isInSight(page.getByRole("button", { name: "Draw class B" }))),
  );
  await swipe(page, await placeOn(page, "boundary", -0.5, -0.8), [0, -120]);
  assert.deepEqual([await scrollOf(page), (await rowsOf(page)).length > 3], [0, true]);
});

test("in a lesson, a finger drags a point up and down, and scrolls from anywhere else", async (t) => {
  const page = await openPhone(t, { hash: "#lessons/kernel-models/figure-10" });
  const figure = page.locator("#figure-10");
  await spotOn(chartOf(figure, "boundary"));
  const leftmost = () =>
    chartOf(figure, "boundary").evaluate(({ data: { points } }) => {
      const at = points.xs.indexOf(Math.min(...points.xs));
      return [points.xs[at], points.ys[at]];
    });
  const [[x, y], top] = [await leftmost(), await scrollOf(page)];
  await swipe(page, await placeOn(figure, "boundary", x, y), [0, -50]);
  const moved = await leftmost();
  assert.ok(moved[1] > y + 0.2 && (await scrollOf(page)) === top);
  await swipe(page, await placeOn(figure, "boundary", 1, -0.95), [0, 80]);
  assert.ok((await scrollOf(page)) < top);
  assert.deepEqual(await leftmost(), moved);
});
