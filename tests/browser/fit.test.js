import assert from "node:assert/strict";
import { test } from "node:test";
import { experimentOf, openPage, pictureOf, settled } from "./support.js";

test("dragging gamma changes the boundary and the ROC curve", async (t) => {
  const page = await openPage(t);
  const pictures = () => Promise.all(["boundary", "roc"].map((kind) => pictureOf(page, kind)));
  const before = await pictures();
  const { x, y, width, height } = await page.getByRole("slider", { name: "gamma" }).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.95 * width, y + height / 2, { steps: 5 });
  await settled(page);
  const during = await pictures();
  assert.ok((await experimentOf(page)).steps.at(-1).gamma > 10);
  for (const i of [0, 1]) assert.notEqual(during[i], before[i]);
});
