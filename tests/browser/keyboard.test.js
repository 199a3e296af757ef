import assert from "node:assert/strict";
import { test } from "node:test";
import {
  chartOf,
  experimentOf,
  labExperiment,
  openFiles,
  openPage,
  openTab,
  PHONE,
  press,
  settled,
} from "./support.js";

/** What has the focus, and whether its middle can be seen. */
const focusOf = (page) =>
  page.evaluate(() => {
    let one = document.activeElement;
    while (one.shadowRoot?.activeElement) one = one.shadowRoot.activeElement;
    const { left, top, width, height } = one.getBoundingClientRect();
    const over = one.getRootNode().elementFromPoint(left + width / 2, top + height / 2);
    return {
      name: one.ariaLabel ?? one.textContent.trim().slice(0, 30),
      tag: one.localName,
      isSeen: one.contains(over),
    };
  });

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
  await settled(page);
}

async function assertNeverHidden(page, count) {
  const hidden = [];
  for (const key of ["Tab", "Shift+Tab"]) {
    for (let i = 0; i < count; i++) {
      await page.keyboard.press(key);
      const { name, tag, isSeen } = await focusOf(page);
      if (!isSeen && tag !== "body") hidden.push(`${key} to ${tag} ${name}`);
    }
  }
  assert.deepEqual(hidden, []);
}

test("the focus never hides behind the header, the tabs, the sheet or a figure's sliders", async (t) => {
  const page = await openPage(t, { viewport: PHONE });
  await page.getByRole("tab", { name: "Fit" }).focus();
  await assertNeverHidden(page, 34);
  await page.setViewportSize({ width: 1280, height: 500 });
  await settled(page);
  await assertNeverHidden(page, 34);
  await page.setViewportSize(PHONE);
  await page.evaluate(() => {
    location.hash = "lessons/kernels/figure-4";
  });
  await settled(page);
  await page.locator("ks-figure").evaluateAll((all) => all.slice(2, 5).map((figure) => figure.start()));
  await settled(page);
  await assertNeverHidden(page, 22);
});

test("the arrows move through an “add” menu, Enter adds, and Remove keeps the focus nearby", async (t) => {
  const page = await openPage(t, { experiment: labExperiment({ generator: "moons" }, { type: "SVC" }) });
  await page.getByText("More settings and steps").click();
  for (const [tab, name, count] of [
    ["Fit", "Add a step before the model", () => page.locator(".step").count()],
    ["Compare", "Add a model", () => page.locator(".card").count()],
    ["Tune", "Add a parameter", () => page.locator(".range").count()],
  ]) {
    await openTab(page, tab);
    const scope = tab === "Fit" ? page : page.getByRole("tabpanel");
    if (tab === "Tune") await press(scope, "Stop searching gamma");
    const [before, experiment] = [await count(), await experimentOf(page)];
    await scope.getByRole("combobox", { name }).first().focus();
    await keys(page, "ArrowDown", "ArrowDown", "ArrowUp", "ArrowDown");
    assert.deepEqual(await experimentOf(page), experiment, name);
    await keys(page, "Enter");
    assert.equal(await count(), before + 1, name);
    await scope
      .getByRole("button", { name: /^(Remove|Stop searching)/ })
      .last()
      .focus();
    await keys(page, "Enter");
    assert.equal(await count(), before, name);
    assert.match((await focusOf(page)).tag, /button|select|input|summary/, name);
  }
});

test("Cancel passes the focus to Resume", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Tune");
  await page.getByRole("button", { name: "Check this score" }).click();
  await page.getByRole("button", { name: "Cancel" }).focus();
  await keys(page, "Enter");
  assert.equal((await focusOf(page)).name, "Resume");
  await page.keyboard.press("Enter");
  assert.notEqual((await focusOf(page)).tag, "body");
});

test("the arrows move the threshold along the ROC curve", async (t) => {
  const page = await openPage(t);
  const roc = chartOf(page, "roc");
  const progress = () => roc.evaluate(({ data: { point } }) => point.x + point.y);
  const start = await progress();
  await roc.getByRole("application").focus();
  await keys(page, "ArrowRight", "ArrowUp");
  const further = await progress();
  await keys(page, "Shift+ArrowLeft");
  assert.ok(further > start && (await progress()) < start);
});

test("a dialog takes the place of the one before, and Escape gives the focus back", async (t) => {
  const page = await openPage(t);
  await page.getByRole("button", { name: "Paste…" }).focus();
  await keys(page, "Enter");
  for (const name of ["a.csv", "b.csv"]) {
    await openFiles(page, [name, "x,y\n1,a\n2,b\n3,a\n"]);
    await page.getByRole("heading", { name }).waitFor();
    assert.equal(await page.locator("dialog").count(), 1);
    assert.equal(await page.locator("dialog h2:focus").count(), 1);
  }
  await keys(page, "Escape");
  assert.deepEqual([await page.locator("dialog").count(), (await focusOf(page)).name], [0, "Paste…"]);
  await press(page, "Export");
  await page
    .locator("#exports")
    .getByRole("button", { name: /Python/ })
    .focus();
  await keys(page, "Enter");
  await page.getByRole("dialog").waitFor();
  await keys(page, "Escape");
  assert.equal((await focusOf(page)).name, "Export");
});
