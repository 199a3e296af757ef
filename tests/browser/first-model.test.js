// A newcomer drops in a file, reads nothing, and gets a sensible model: the one that `init` writes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { runExperiment } from "../../js/index.js";
import { toCsv } from "../../js/tables/csv.js";
import { kernelscope, scratch } from "../cli/support.js";
import { frauds, houses, sorted } from "../support/first-tables.js";
import { assertAccessible, choose, experimentOf, openFiles, openPage, settled } from "./support.js";

test("prices, a rare class and sorted rows each get the model that init writes", async (t) => {
  const page = await openPage(t);
  const note = page.locator("ks-first-model-note");
  const transform = page.getByRole("combobox", { name: "Transform the target" });
  for (const [table, metric, least] of [
    [houses(300), "r2", 0.9],
    [frauds(600), "recall", 0.5],
    [sorted(300), "r2", 0.9],
  ]) {
    const cwd = scratch({ "mine.csv": toCsv(table) });
    const { stdout, stderr } = await kernelscope(["init", "mine.csv"], { cwd });
    await openFiles(page, ["mine.csv", toCsv(table)]);
    await page.getByRole("button", { name: "Use these data" }).click();
    await note.getByText(stderr.trim().split("\n").at(-1)).waitFor();
    const [shown, written] = [await experimentOf(page), normalizeExperiment(JSON.parse(stdout))];
    assert.deepEqual([shown.steps, shown.split], [written.steps, written.split]);
    assert.ok((await runExperiment(shown)).scores.validation[metric] >= least);
    await settled(page);
    const headline = page.getByRole("combobox", { name: "Metric" }).locator("option:checked");
    assert.equal(await headline.innerText(), metric === "r2" ? "R²" : "Balanced accuracy");
    assert.equal(await transform.count(), Number(metric === "r2"));
  }
  await assertAccessible(page);

  await choose(page, "Transform the target", "none");
  assert.equal((await experimentOf(page)).steps.at(-1).targetTransform, undefined);
  assert.equal(await note.getByText("Tried").count(), 0);
});
