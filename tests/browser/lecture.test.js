// Scenes, the full screen and printing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scratch } from "../cli/support.js";
import { command, drawn, MOONS, until, urlOf } from "./publishing.js";
import { assertAccessible, chartOf, openPage, settled, typeValue } from "./support.js";

const scenes = [
  { name: "Start" },
  { name: "Wide", params: { gamma: 0.1 }, caption: "Nearly <b>straight</b>." },
  { name: "Narrow", params: { gamma: 100 } },
];
const block = (experiment, label = "") => `\`\`\`figure ${label}\n${JSON.stringify(experiment)}\n\`\`\``;
const folder = scratch({
  "talk.md": [
    "# Talk\n\nMake it [wide](#svm/wide).",
    block({ ...MOONS, view: { ...MOONS.view, charts: ["boundary", "roc"], scenes } }, "{#svm}"),
    "Some words.\n\n".repeat(80),
    "> [!ANSWER]\n> Folded words.",
    block(MOONS),
  ].join("\n\n"),
});
await command(folder, "build", "talk.md");
const url = urlOf(folder, "talk.html");

const gammaOf = (page) => page.locator("#svm").getByLabel("gamma, typed").inputValue();
const pressedOf = (page) => page.locator("#svm .scenes [aria-pressed=true]").allInnerTexts();

test("links and arrow keys step through scenes, and a control leaves one", async (t) => {
  const page = await openPage(t, { url });
  assert.deepEqual(await pressedOf(page), ["Start"]);
  await page.getByRole("link", { name: "wide", exact: true }).click();
  await page.getByText("Nearly <b>straight</b>.").waitFor();
  assert.equal(await gammaOf(page), "0.1");
  for (const [key, gamma] of [
    ["ArrowRight", "100"],
    ["ArrowRight", "100"],
    ["ArrowLeft", "0.1"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await gammaOf(page), gamma);
  }
  await assertAccessible(page);
  await typeValue(page.locator("#svm"), "gamma", 7);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await gammaOf(page), await pressedOf(page)], ["7", []]);
  await page.reload();
  await settled(page);
  assert.equal(await gammaOf(page), "7");
});

for (const [name, init] of [
  ["the screen", undefined],
  ["the window, where there is no full screen", () => delete Element.prototype.requestFullscreen],
]) {
  test(`a figure fills ${name}, magnified and sharp`, async (t) => {
    const page = await openPage(t, { url, init, viewport: { width: 1920, height: 1080 } });
    const height = () => page.evaluate(() => document.documentElement.scrollHeight);
    const before = await height();
    await page.locator("#svm").getByRole("button", { name: "Full screen" }).click();
    await until(page, "roc", ({ canvas, size }) => canvas.width > 2 * size.width);
    const box = await page.locator("#svm .stage").boundingBox();
    assert.ok(Math.abs(box.width - 1920) < 2 && box.height > 1000 && box.height <= 1081, JSON.stringify(box));
    assert.equal(await height(), before);

    const canvas = chartOf(page, "roc").locator(".plot > canvas");
    const { x, y, width, height: tall } = await canvas.boundingBox();
    await canvas.evaluate((one) => {
      const { chart } = one.getRootNode().host;
      chart.config.plugins.push({
        id: "spy",
        afterEvent: (_, { event }) => (one.at = event.x / chart.width),
      });
      chart.update();
    });
    await page.mouse.move(x + 0.75 * width, y + tall / 2);
    await until(page, "roc", ({ canvas }) => Math.abs(canvas.at - 0.75) < 0.01);

    await page.locator("#svm input[type=range]").focus();
    await page.keyboard.press("PageDown");
    assert.deepEqual(await pressedOf(page), ["Wide"]);
    if (init) await page.keyboard.press("Escape");
    else await page.getByRole("button", { name: "Leave full screen" }).click();
    await until(page, "roc", ({ canvas, size }) => canvas.width === size.width);
    await page.locator("#svm").getByRole("button", { name: "Open in lab" }).waitFor();
  });
}

test("Ctrl+P waits for every figure and opens the folds, and afterwards the page is as it was", async (t) => {
  const page = await openPage(t, { url, colorScheme: "dark" });
  const printed = page.locator("ks-lesson").evaluate(
    ({ renderRoot }) =>
      new Promise((resolve) => {
        globalThis.print = () => {
          const charts = [...renderRoot.querySelectorAll("ks-figure")].map(({ renderRoot }) =>
            renderRoot.querySelector("ks-chart-boundary"),
          );
          const state = charts.map(({ chart, theme }) => Boolean(chart) && !theme.dark);
          resolve([...state, renderRoot.querySelector("details.answer").open]);
          dispatchEvent(new Event("afterprint"));
        };
        dispatchEvent(new KeyboardEvent("keydown", { key: "p", ctrlKey: true }));
      }),
  );
  assert.deepEqual(await printed, [true, true, true]);
  assert.equal(await page.getByText("Folded words.").isVisible(), false);
  await until(page, "boundary", ({ theme }) => theme.dark);
});

test("a lesson that is left open draws its figures unscrolled, and they fit the paper", async (t) => {
  const page = await openPage(t, { url });
  await drawn(page.locator("#figure-2"));
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  const { width } = await page.locator("#figure-2 ks-figure").boundingBox();
  assert.ok(Math.abs(width - 680) < 2, `${width}`);
});
