import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { correlationMatrix, loadDataset } from "../../js/index.js";
import {
  assertAccessible,
  chartOf,
  choose,
  downloadOf,
  experimentOf,
  exported,
  labExperiment,
  openFiles,
  openPage,
  openTab,
  press,
  settled,
  tableOf,
} from "./support.js";

const pets = (header = "id;weight;coat;kind", [cat, dog] = ["cat", "dog"]) =>
  [
    header,
    ...Array.from({ length: 40 }, (_, i) =>
      [
        i + 1,
        i === 7 ? "" : `${(i % 2 ? 12 : 3) + (i % 5)},5`,
        ["short", "long", "curly"][i % 3],
        i % 2 ? dog : cat,
      ].join(";"),
    ),
  ].join("\r\n");

const rowsOf = async (page) => (await experimentOf(page)).data.table.rows;

async function accept(page) {
  await page.getByRole("button", { name: "Use these data" }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await settled(page);
}

test("a file is previewed, confirmed and fitted, gaps and categories included", async (t) => {
  const page = await openPage(t);
  await openFiles(page, ["pets.csv", pets()]);
  const dialog = page.getByRole("dialog");
  await dialog.getByText("40 rows, 4 columns").waitFor();
  assert.equal(await page.getByRole("checkbox", { name: "id" }).isChecked(), false);
  await page.getByRole("row", { name: /weight number 1 missing/ }).waitFor();
  await assertAccessible(page);
  await choose(page, "Positive class", "cat");
  await accept(page);
  const { table, ...choices } = (await experimentOf(page)).data;
  assert.deepEqual(table.rows[0], [1, 3.5, "short", "cat"]);
  assert.deepEqual(
    [choices.target, choices.positiveClass, choices.features],
    ["kind", "cat", ["weight", "coat"]],
  );
  assert.ok((await tableOf(page, "scores")).rows[0][1] > 0.9);

  await press(page, "Columns…");
  await choose(page, "Predict", "weight");
  await accept(page);
  assert.equal((await experimentOf(page)).steps.at(-1).type, "KernelRidge");
  assert.ok((await tableOf(page, "residuals")).rows.length > 0);
});

test("a dropped workbook and pasted cells are read too", async (t) => {
  const page = await openPage(t);
  const bytes = [...readFileSync(new URL("../fixtures/plants.xlsx", import.meta.url))];
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(content)], "plants.xlsx"));
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, bytes);
  await page
    .getByRole("status")
    .getByText(/\d+ rows, \d+ columns/)
    .waitFor();
  await page.keyboard.press("Escape");

  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    },
    pets().replaceAll(";", "\t"),
  );
  await accept(page);
  assert.equal((await rowsOf(page)).length, 40);
});

test("a file that is no table is refused with the reason, and nothing changes", async (t) => {
  const page = await openPage(t);
  const before = await experimentOf(page);
  for (const [name, content] of [
    ["empty.csv", ""],
    ["photo.png", Uint8Array.of(137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13)],
  ]) {
    await openFiles(page, [name, content]);
    assert.ok((await page.getByRole("alert").innerText()).length > 20);
    assert.ok(await page.getByRole("button", { name: "Use these data" }).isDisabled());
    await press(page, "Cancel");
  }
  assert.deepEqual(await experimentOf(page), before);
});

test("names and labels stay text in every view, and in a spreadsheet", async (t) => {
  const markup = "<img src=x onerror=globalThis.ran=1>";
  const page = await openPage(t);
  await openFiles(page, [`${markup}.csv`, pets(`id;${markup};__proto__;kind`, [`${markup}!`, "=1+1"])]);
  await page.getByRole("checkbox", { name: markup }).waitFor();
  await accept(page);
  for (const tab of await page.getByRole("tab").allTextContents()) {
    await openTab(page, tab);
    assert.equal(await page.locator("img").count(), 0, tab);
  }
  await openTab(page, "Data");
  await page.getByRole("columnheader", { name: markup }).waitFor();
  assert.equal(await page.evaluate("globalThis.ran"), undefined);
  const text = String((await exported(page, "Predictions")).bytes);
  assert.match(text, /'=1\+1/);
  assert.doesNotMatch(text, /(^|,)"?=/m);
});

test("the Data view shows the rows, the balance and the correlations", async (t) => {
  const page = await openPage(t);
  await press(page, "Wine");
  await openTab(page, "Data");
  const totals = (await tableOf(page, "balance")).rows.map(
    ([, train, validation, held]) => train + validation + held,
  );
  assert.deepEqual(totals, [59, 71, 48]);
  const { rows } = await tableOf(page, "correlation");
  assert.ok(Math.abs(rows[5][7] - correlationMatrix(loadDataset("wine").X).toArray()[5][6]) < 1e-12);
  assert.deepEqual(
    new Set((await tableOf(page, "scatter")).rows.map(([, part]) => part)),
    new Set(["train", "validation", "test"]),
  );
  await chartOf(page, "table").hover();
  const { bytes } = await downloadOf(page, () =>
    page.getByRole("button", { name: "Download Table as CSV" }).click(),
  );
  assert.equal(String(bytes).trim().split("\n").length, 179);
});

test("unsorted points all lie inside the axes", async (t) => {
  const rows = [
    [0, 0, "a"],
    [100, 1, "b"],
    [-50, 2, "a"],
    [1, 3, "b"],
  ];
  const data = { table: { columns: ["x", "y", "class"], rows }, target: "class" };
  const experiment = labExperiment(data, { type: "SVC" }, { split: { testSize: 0 }, view: { tab: "data" } });
  const page = await openPage(t, { experiment });
  const alphas = await chartOf(page, "scatter").evaluate(
    ({ pixels, canvas }, points) =>
      points.map(([x, y]) => {
        const isInside = pixels.x(x) > pixels.area.left && pixels.x(x) < pixels.area.right;
        return isInside && canvas.getContext("2d").getImageData(pixels.x(x), pixels.y(y), 1, 1).data[3];
      }),
    rows,
  );
  assert.deepEqual(alphas, [255, 255, 255, 255]);
});
