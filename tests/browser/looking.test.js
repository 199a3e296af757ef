// Looking changes nothing, and an export says which model it is of.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadDataset, modelFromJSON, runExperiment } from "../../js/index.js";
import {
  downloadOf,
  experimentOf,
  exported,
  labExperiment,
  openPage,
  openTab,
  press,
  tableOf,
} from "./support.js";

const VIEWS = ["Fit", "Data", "Tune", "Compare", "Inside"];
const POOR = labExperiment({ dataset: "iris" }, { type: "SVC", C: 0.01, gamma: 100 });
const workOf = ({ view, ...sections }) => sections;

async function exportOf(page, title, choice) {
  await press(page, "Export");
  await page
    .locator("#exports")
    .getByRole("button", { name: new RegExp(`^${title}`) })
    .click();
  const choose = () => page.getByRole("button", { name: choice }).click();
  if (!["Python", "JavaScript"].includes(title)) return String((await downloadOf(page, choose)).bytes);
  await choose();
  const { bytes } = await downloadOf(page, () =>
    page.getByRole("button", { name: "Download", exact: true }).click(),
  );
  await press(page, "Close");
  return String(bytes);
}

test("after a visit to every view, the export scores what the lab shows", async (t) => {
  const page = await openPage(t, { experiment: POOR });
  const before = await experimentOf(page);
  for (const view of [...VIEWS, "Fit"]) await openTab(page, view);
  const file = JSON.parse((await exported(page, /^Experiment/)).bytes);
  assert.deepEqual(workOf(file), workOf(before));
  const { scores } = await runExperiment(file);
  assert.equal((await tableOf(page, "scores")).rows[0][3], scores.validation.accuracy);
  assert.equal(await page.getByRole("tab", { selected: true }).innerText(), "Fit");
});

test("with a search, each export asks which model is meant, and gives that one", async (t) => {
  const tuned = { ...POOR, search: { grid: { C: [1, 10], gamma: [0.1] } } };
  const page = await openPage(t, { experiment: tuned });
  const { X } = loadDataset("iris");
  for (const [choice, experiment] of [
    ["The model as it is set", POOR],
    ["The search's best", tuned],
  ]) {
    const { model, scores } = await runExperiment(experiment);
    const expected = model.predict(X);
    assert.deepEqual(
      (await runExperiment(JSON.parse(await exportOf(page, "Experiment", choice)))).scores,
      scores,
    );
    assert.deepEqual(
      modelFromJSON(JSON.parse(await exportOf(page, "Fitted model", choice))).predict(X),
      expected,
    );
    const [, ...lines] = (await exportOf(page, "Predictions", choice)).trim().split(/\r?\n/);
    for (const [row, , predicted] of lines.map((line) => line.split(",")))
      assert.equal(predicted, expected[row - 1]);
    for (const language of ["Python", "JavaScript"]) {
      assert.equal((await exportOf(page, language, choice)).includes("GridSearchCV"), experiment === tuned);
    }
  }
  assert.notEqual((await experimentOf(page)).search, null);
});

/** Waits until the view has all its answers or, as a search may be long, until that has its first. */
const begun = (page) =>
  page.locator("ks-lab").evaluate(async ({ controller }) => {
    for (let calm = 0; calm < 4; ) {
      await new Promise(requestAnimationFrame);
      const { busy, watches } = controller.status;
      calm = !busy || watches.some(({ progress, current }) => progress > 0 && !current) ? calm + 1 : 0;
    }
  });

for (const lesson of ["tuning", "kernels", "kernel-models"]) {
  test(`every view works after Open in lab from every figure of the lesson "${lesson}"`, async (t) => {
    const page = await openPage(t, { hash: `#lessons/${lesson}` });
    const buttons = page.getByRole("button", { name: "Open in lab" });
    const faults = [];
    for (let figure = 0, count = await buttons.count(); figure < count; figure++) {
      await buttons.nth(figure).dispatchEvent("click");
      await page.getByRole("tab", { name: "Fit" }).waitFor();
      const opened = workOf(await experimentOf(page));
      for (const view of VIEWS) {
        await page.getByRole("tab", { name: view }).click();
        await begun(page);
        const shown = page.locator("#view").locator("figure, .offer");
        const problems = await page
          .locator("#view")
          .getByRole("alert")
          .or(page.locator(".notice.warning"))
          .allInnerTexts();
        if ((await shown.count()) === 0) problems.push("blank");
        faults.push(...problems.map((problem) => `figure ${figure + 1}, ${view}: ${problem}`));
      }
      assert.deepEqual(workOf(await experimentOf(page)), opened);
      await page.goBack();
      await buttons.first().waitFor({ state: "attached" });
    }
    assert.deepEqual(faults, []);
  });
}
