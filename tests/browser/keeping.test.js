// Links, undo, autosave and exports.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadDataset, modelFromJSON, runExperiment } from "../../js/index.js";
import { ROOT } from "../../scripts/lib/project.js";
import { assertSameScores, runScripts } from "../experiment/python.js";
import {
  assertAccessible,
  chartOf,
  downloadOf,
  experimentOf,
  exported,
  labExperiment,
  linkTo,
  noticeOf,
  openFiles,
  openPage,
  openTab,
  PAGE_URL,
  press,
  settled,
  tableOf,
  typeValue,
} from "./support.js";

const IRIS = labExperiment({ dataset: "iris" }, { type: "SVC", C: 3 });
/** A script for `init`, which also runs in the blank page that comes first. */
const autosaving = (text) =>
  `if (location.protocol === "file:") localStorage["kernelscope.autosave"] = ${JSON.stringify(text)}`;
const gammaOf = async (page) => (await experimentOf(page)).steps.at(-1).gamma;

test("a drag with pauses is one step of undo, and redo brings it back", async (t) => {
  const page = await openPage(t);
  const { x, y, width, height } = await page.getByRole("slider", { name: "gamma" }).boundingBox();
  await page.mouse.move(x + 0.5 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + height / 2, { steps: 4 });
  // Longer than the pause that ends a run of key presses.
  await page.waitForTimeout(1200);
  await page.mouse.move(x + 0.9 * width, y + height / 2, { steps: 4 });
  await page.mouse.up();
  const dragged = await gammaOf(page);
  await page.keyboard.press("Control+z");
  assert.equal(await gammaOf(page), 1);
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
  await press(page, "Redo");
  assert.ok(dragged > 1 && (await gammaOf(page)) === dragged);
});

test("a change made after opening a link survives a reload", async (t) => {
  const page = await openPage(t, { experiment: IRIS });
  await typeValue(page, "gamma", 7);
  const before = await experimentOf(page);
  await page.reload();
  await settled(page);
  assert.deepEqual(await experimentOf(page), before);
});

test("Start over brings back the opening experiment, and can be undone", async (t) => {
  const opening = await experimentOf(await openPage(t));
  const page = await openPage(t, { experiment: IRIS });
  await press(page, "Start over");
  assert.deepEqual(await experimentOf(page), opening);
  await press(page, "Undo");
  assert.equal((await experimentOf(page)).data.dataset, "iris");
});

test("where storage is blocked the lab works, and a mark stays while work is unsaved", async (t) => {
  const init = () => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(globalThis, name, {
        get() {
          throw new DOMException("Blocked", "SecurityError");
        },
      });
    }
  };
  const page = await openPage(t, { init });
  const mark = page.getByRole("button", { name: "Not saved" });
  await press(page, "Switch between light and dark");
  await openTab(page, "Data");
  assert.equal(await mark.count(), 0);
  await press(page, "Draw");
  assert.equal((await experimentOf(page)).label, "Your points");
  await press(page, "Start over");
  await page.getByRole("link", { name: "Lessons" }).click();
  await mark.click();
  await page.getByText("does not let the page use its storage").waitFor();
  const { bytes } = await downloadOf(page, () =>
    page.getByRole("button", { name: /^Download Your points/ }).click(),
  );
  assert.equal(JSON.parse(bytes).label, "Your points");
  await page.getByRole("button", { name: /^Your points.*not saved/ }).click();
  await page.getByRole("tab", { name: "Fit" }).waitFor();
  assert.deepEqual([(await experimentOf(page)).label, await mark.count()], ["Your points", 1]);
});

test("an autosave that cannot be read is reported and set aside", async (t) => {
  const page = await openPage(t, {
    init: autosaving('{"kernelscope":99}'),
  });
  assert.match(await noticeOf(page), /could not be restored/);
  assert.equal(
    await page.evaluate(() => localStorage["kernelscope.autosave.unreadable"]),
    '{"kernelscope":99}',
  );
});

test("a damaged link or file gives a message and loses nothing", async (t) => {
  const page = await openPage(t, { experiment: IRIS });
  await typeValue(page, "gamma", 7);
  const before = await experimentOf(page);
  const follow = (fragment) => () => page.goto(PAGE_URL + fragment);
  const open = (content) => () => openFiles(page, ["saved.json", content]);
  for (const [action, message] of [
    [follow(linkTo(IRIS).slice(0, -9)), /link is damaged/],
    [follow("#e2.abc"), /newer kernelscope/],
    [follow(linkTo({ ...IRIS, steps: [{ type: "SVM" }] })), /SVM/],
    [follow(linkTo({ ...IRIS, view: { revealed: 5 } })), /view\.revealed is 5/],
    [follow(linkTo({ ...IRIS, view: { ranges: { x: [2, 2] } } })), /view\.ranges\.x/],
    [open(JSON.stringify(IRIS).slice(0, -9)), /“saved.json” was not opened/],
    [open(JSON.stringify({ ...IRIS, data: { file: "rows.csv" } })), /“rows.csv”.*together/],
  ]) {
    await action();
    assert.match(await noticeOf(page), message);
    await press(page, "Dismiss");
    assert.deepEqual(await experimentOf(page), before);
  }
});

test("an experiment opens together with the file that it names", async (t) => {
  const page = await openPage(t);
  const rows = Array.from({ length: 30 }, (_, i) => `${i / 10},${(i % 7) / 10},${i < 15 ? "low" : "high"}`);
  const experiment = { ...IRIS, data: { file: "data/rows.csv", target: "level" } };
  await openFiles(
    page,
    ["rows.csv", ["a,b,level", ...rows].join("\n")],
    ["saved.json", JSON.stringify(experiment)],
  );
  await page.getByText("Your table").waitFor();
  assert.deepEqual((await experimentOf(page)).data.table.rows[29], [2.9, 0.1, "high"]);
});

test("the exported model and predictions are the library's, and the test rows stay sealed", async (t) => {
  const page = await openPage(t, { experiment: IRIS });
  const { X } = loadDataset("iris");
  const expected = (await runExperiment(IRIS)).model.predict(X);
  const model = modelFromJSON(JSON.parse((await exported(page, "Fitted model")).bytes));
  assert.deepEqual(model.predict(X), expected);
  const lines = String((await exported(page, "Predictions")).bytes)
    .trim()
    .split(/\r?\n/)
    .slice(1);
  assert.equal(lines.length, 120);
  for (const [row, , predicted] of lines.map((line) => line.split(",")))
    assert.equal(predicted, expected[row - 1]);
  assert.match(await noticeOf(page), /30 sealed test rows/);
});

test("the exported scripts print the lab's scores", async (t) => {
  const page = await openPage(t, { experiment: IRIS });
  const scriptIn = async (language) => {
    await press(page, "Export");
    await page.getByRole("button", { name: new RegExp(`^${language}`) }).click();
    const { bytes } = await downloadOf(page, () => press(page.getByRole("dialog"), "Download"));
    await assertAccessible(page);
    await press(page, "Close");
    return String(bytes);
  };
  const result = await runExperiment(IRIS);
  const [output] = await runScripts([await scriptIn("Python")]);
  assertSameScores(output, result);
  const input = await scriptIn("JavaScript");
  const printed = execFileSync(process.execPath, ["--input-type=module"], {
    input,
    cwd: ROOT,
    encoding: "utf8",
  });
  assert.ok(printed.includes(`test accuracy ${result.scores.test.accuracy}\n`), printed);
});

test("a chart downloads as a picture at twice its size, and shows its table", async (t) => {
  const page = await openPage(t);
  const { width } = await page.getByRole("img", { name: /^Decision boundary/ }).boundingBox();
  await chartOf(page, "boundary").hover();
  const { name, bytes } = await downloadOf(page, () => press(page, "Download Decision boundary as PNG"));
  assert.deepEqual([name, bytes.toString("latin1", 1, 4)], ["boundary.png", "PNG"]);
  assert.ok(bytes.readUInt32BE(16) >= 2 * width);
  await chartOf(page, "confusion").hover();
  await press(page, "Show Confusion as a table");
  await page.getByRole("columnheader", { name: "Predicted 1" }).waitFor();
});

// These were stored by release 0.1 and must open for good: add to them, and never change them.
const stored = JSON.parse(readFileSync(new URL("../fixtures/v1/sessions.json", import.meta.url), "utf8"));

/** A later release may write out more defaults, but must keep all that was stored. */
function assertKeeps(actual, expected, path = "") {
  if (typeof expected !== "object" || expected === null) return assert.equal(actual, expected, path);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, path);
  for (const [key, part] of Object.entries(expected)) assertKeeps(actual[key], part, `${path}.${key}`);
}

for (const { name, link, autosave, chart, score } of stored) {
  test(`the version 1 link and autosave of ${name} open whole`, async (t) => {
    for (const how of [{ hash: link }, { init: autosaving(autosave) }]) {
      const page = await openPage(t, how);
      assertKeeps(await experimentOf(page), JSON.parse(autosave));
      assert.ok(Math.abs((await tableOf(page, chart)).rows[0][1] - score) < 1e-9);
      await page.close();
    }
  });
}
