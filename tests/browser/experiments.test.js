// Several experiments in one browser: tabs, the list, the address, and large tables.
import assert from "node:assert/strict";
import { test } from "node:test";
import { modelName } from "../../web/state/params.js";
import {
  assertAccessible,
  choose,
  experimentOf,
  labExperiment,
  linkTo,
  noticeOf,
  openFiles,
  openPage,
  openTab,
  PAGE_URL,
  press,
  settled,
  typeValue,
} from "./support.js";
import { anotherTab, reload, titlesIn } from "./tabs.js";

const IRIS = labExperiment({ dataset: "iris" }, { type: "SVC", C: 3 });
const WINE = labExperiment({ dataset: "wine" }, { type: "SVC" });
const CSV = [
  "a,b,level",
  ...Array.from({ length: 40 }, (_, i) => `${i / 10},${(i % 7) / 10},${i < 20 ? "low" : "high"}`),
].join("\n");
const gammaOf = async (page) => (await experimentOf(page)).steps.at(-1).gamma;

async function importTable(page, name, content) {
  await openFiles(page, [name, content]);
  await press(page, "Use these data");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await settled(page);
  await choose(page, "Model", "Kernel ridge");
}

test("a tab keeps its work whatever other tabs open, look at or change", async (t) => {
  const first = await openPage(t);
  await importTable(first, "mine.csv", CSV);
  await typeValue(first, "gamma", 7);
  const mine = await experimentOf(first);

  const second = await anotherTab(first);
  assert.equal(await gammaOf(second), 7);
  await openTab(second, "Data");
  await typeValue(second, "gamma", 9);
  assert.match(
    await noticeOf(second),
    /“mine.csv.*” is open in another tab, so your changes here go into a copy/,
  );
  const third = await anotherTab(first, linkTo(IRIS));

  for (const page of [first, second, third]) await reload(page);
  assert.deepEqual(await experimentOf(first), mine);
  assert.deepEqual([await gammaOf(second), (await experimentOf(second)).view.tab], [9, "data"]);
  assert.equal((await experimentOf(third)).data.dataset, "iris");
  const title = `mine.csv: ${modelName(mine.steps)}`;
  assert.deepEqual(await titlesIn(first), ["Iris: SVM, RBF", `${title} (copy)`, title]);

  await press(first, "Moons");
  assert.ok((await titlesIn(first)).includes(title));
  await press(first, "Undo");
  assert.deepEqual(await experimentOf(first), mine);
});

test("Back to a link's address goes to that experiment as it now stands", async (t) => {
  const page = await openPage(t, { experiment: IRIS });
  for (const name of ["Lessons", "Lab"]) await page.getByRole("link", { name, exact: true }).click();
  await typeValue(page, "gamma", 7);
  await page.goto(PAGE_URL + linkTo(WINE));
  await page.getByText("Wine", { exact: true }).waitFor();
  await typeValue(page, "gamma", 2);
  await page.goBack();
  await page.getByText("Iris", { exact: true }).waitFor();
  await page.goBack();
  await page.goBack();
  await settled(page);
  assert.match(page.url(), /#e1\./);
  assert.equal(await gammaOf(page), 7);
  await reload(page);
  assert.equal(await gammaOf(page), 7);
  assert.deepEqual(await titlesIn(page), ["Wine: SVM, RBF", "Iris: SVM, RBF"]);
});

test("the list opens, renames, duplicates and deletes, and a deletion can be undone", async (t) => {
  const page = await openPage(t);
  assert.deepEqual(await titlesIn(page), []);
  await typeValue(page, "gamma", 7);
  await page.goto(PAGE_URL + linkTo(IRIS));
  await page.getByText("Iris", { exact: true }).waitFor();
  await settled(page);
  await press(page, "Experiments");
  await page.locator("li img").nth(1).waitFor();
  await assertAccessible(page);

  await press(page, "Rename Moons: Kernel ridge, RBF");
  await page.keyboard.type("<b>Week 1</b>\n");
  await press(page, "Duplicate <b>Week 1</b>");
  await page.getByRole("button", { name: "Delete <b>Week 1</b> (copy)" }).waitFor();
  await page.getByRole("button", { name: "Delete Iris: SVM, RBF" }).dblclick();
  await press(page, "Delete <b>Week 1</b>");
  await press(page, "Undo deleting <b>Week 1</b>");
  await page.getByRole("button", { name: /^<b>Week 1<\/b> \d/ }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await reload(page);
  assert.equal(await gammaOf(page), 7);
  assert.deepEqual(await titlesIn(page), ["<b>Week 1</b> (copy)", "<b>Week 1</b>"]);
});

test("a table of 50 MB is kept, and is not written again when the model changes", async (t) => {
  const rows = Array.from(
    { length: 2500 },
    (_, i) => `${i % 13},${i % 2},${i % 2 ? "yes" : "no"},${`row ${i} `.repeat(2400)}`,
  );
  const csv = ["a,b,answer,notes", ...rows]
    .join("\n")
    .slice(0, 49_990_000)
    .replace(/\n[^\n]*$/, "");
  const init = () => {
    const { put } = IDBObjectStore.prototype;
    globalThis.tablesWritten = 0;
    IDBObjectStore.prototype.put = function (...args) {
      if (this.name === "tables") globalThis.tablesWritten++;
      return put.apply(this, args);
    };
  };
  const page = await openPage(t, { init });
  await page.locator("input[type=file]").evaluate((input, text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "large.csv"));
    input.files = transfer.files;
    input.dispatchEvent(new Event("change"));
  }, csv);
  await press(page, "Use these data");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await choose(page, "Model", "Kernel ridge");
  await typeValue(page, "gamma", 3);
  assert.equal((await titlesIn(page)).length, 1);
  assert.equal(await page.evaluate("tablesWritten"), 1);
  const again = await anotherTab(page);
  const kept = await again.locator("ks-lab").evaluate(({ controller: { experiment } }) => ({
    size: JSON.stringify(experiment.data.table).length,
    gamma: experiment.steps.at(-1).gamma,
  }));
  assert.ok(kept.size > 49e6 && kept.gamma === 3, JSON.stringify(kept));
});

test("the mark shows for as long as the storage is full, and the work is stored once it is not", async (t) => {
  const init = () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (globalThis.isFull) throw new DOMException("Full", "QuotaExceededError");
      return put.apply(this, args);
    };
  };
  const page = await openPage(t, { init });
  const mark = page.getByRole("button", { name: "Not saved" });
  for (const gamma of [2, 4]) {
    await page.evaluate("isFull = true");
    await typeValue(page, "gamma", gamma);
    assert.match(await mark.getAttribute("title"), /storage is full/);
    await page.evaluate("isFull = false");
    await typeValue(page, "gamma", gamma + 1);
    await mark.waitFor({ state: "detached" });
  }
  assert.equal(await gammaOf(await anotherTab(page)), 5);
});

test("a first visit waits for no database, and looking around stores nothing", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Compare");
  await reload(page);
  assert.equal((await experimentOf(page)).view.tab, "compare");
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), []);
});
