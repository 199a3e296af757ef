// Models that learn without labels, and rows that are pictures.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chartOf, experimentOf, labExperiment, openPage, settled, tableOf } from "./support.js";

const choose = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });
const button = (page, name) => page.getByRole("button", { name, exact: true });

test("the digits are offered beside a dataset, and a cell of the confusion matrix shows its rows", async (t) => {
  const page = await openPage(t);
  assert.equal(await button(page, "Digits").count(), 0);
  await button(page, "Iris").click();
  await button(page, "Digits").click();
  await settled(page);
  const confusion = chartOf(page, "confusion");
  const position = await confusion.evaluate(({ pixels }) => ({ x: pixels.x(3), y: pixels.y(3) }));
  await confusion.locator(".plot > canvas").click({ position });
  assert.deepEqual(await confusion.locator(".captioned").allTextContents(), Array(10).fill("3 → 3"));
});

test("a table with nothing to predict gets its components, and then its outliers", async (t) => {
  const page = await openPage(t);
  const rows = Array.from({ length: 40 }, (_, i) => `${(i * 7) % 11},${((i * 5) % 13) / 2},${i % 3}`);
  const buffer = Buffer.from(["a,b,c", ...rows].join("\n"));
  await page
    .locator("ks-data-panel input[type=file]")
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await choose(page, "Predict", "(nothing)");
  await page.getByText("3 to learn from").waitFor();
  await button(page, "Use these data").click();
  await chartOf(page, "components").waitFor();
  await settled(page);
  assert.equal((await experimentOf(page)).data.target, false);
  assert.equal((await tableOf(page, "components")).columns.length, 4);
  await choose(page, "Model", "One-class SVM");
  await page.getByText(/\d+ of 32 rows/).waitFor();
  await page.getByRole("tab", { name: "Tune" }).click();
  await page.getByText("learns without one").waitFor();
});

test("Compare draws a variant without labels in its own way, and Undo brings back a dropped search", async (t) => {
  const variants = ["KernelPCA", "OneClassSVM"].map((type) => ({
    label: type,
    steps: [{ type }],
    search: null,
  }));
  const rest = { search: { grid: { C: [1, 2] } }, variants, view: { tab: "compare" } };
  const page = await openPage(t, {
    experiment: labExperiment({ generator: "moons" }, { type: "SVC" }, rest),
  });
  for (const kind of ["components", "outliers"]) assert.ok((await tableOf(page, kind)).rows.length > 0);
  assert.equal(await page.getByText("has no such score").count(), 2);
  await page.getByText("Is one really better than another?").click();
  await page.getByText("no score to pair").waitFor();
  await button(page, "Use this: KernelPCA").click();
  assert.equal((await experimentOf(page)).search, null);
  await button(page, "Undo").click();
  assert.deepEqual((await experimentOf(page)).search.grid, { svc__C: [1, 2] });
});
