// The page as a whole: where it runs, what it carries, and how it fits a screen.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { runExperiment } from "../../js/index.js";
import { withPage } from "../support/browsers.js";
import {
  assertAccessible,
  chartOf,
  choose,
  DESKTOP,
  experimentOf,
  exported,
  openFiles,
  openPage,
  openTab,
  PAGE_URL,
  PHONE,
  pictureOf,
  press,
  settled,
  tableOf,
  typeValue,
} from "./support.js";

const PAGE = readFileSync(new URL(PAGE_URL));
const tabsOf = (page) => page.getByRole("tab").allTextContents();
const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

async function servedUrl(t) {
  const server = createServer(({ url }, response) => {
    if (url === "/courses/ml/") response.writeHead(200, { "content-type": "text/html" }).end(PAGE);
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/courses/ml/`;
}

for (const [place, urlOf] of [
  ["from disk", () => PAGE_URL],
  ["from a sub-path of a server", servedUrl],
]) {
  test(`${place}, a pasted table goes through every view to a link and a file that restore it`, async (t) => {
    const url = await urlOf(t);
    const page = await openPage(t, { url });
    await press(page, "Paste…");
    const rows = Array.from(
      { length: 60 },
      (_, i) => `${(i * 7) % 11}.5,${(i * 5) % 13}.25,${(i * 7) % 11 > 4 ? "süß" : "sauer"}`,
    );
    await page
      .getByRole("dialog")
      .getByRole("textbox")
      .fill(["größe,b,taste", ...rows].join("\n"));
    await press(page, "Continue");
    await press(page, "Use these data");
    await page.getByText("Your table").waitFor();
    await choose(page, "Model", "SVM");
    await typeValue(page, "C", 30);
    await press(page, "Reveal");
    for (const tab of await tabsOf(page)) await openTab(page, tab);
    const experiment = await experimentOf(page);
    const file = await exported(page, /^Experiment/);
    await press(page, "Share");
    const link = await page.getByRole("group", { name: "Link" }).innerText();
    assert.ok(link.startsWith(`${url}#e1.`));
    assert.deepEqual(await experimentOf(await openPage(t, { url, hash: new URL(link).hash })), experiment);

    await page.reload();
    await settled(page);
    assert.deepEqual(await experimentOf(page), experiment);
    await press(page, "Iris");
    await openFiles(page, [file.name, file.bytes]);
    await page.getByText("Your table").waitFor();
    assert.deepEqual(await experimentOf(page), experiment);
  });
}

test("Firefox fits, repaints and gives Node's scores in every view", () =>
  withPage("Firefox", PAGE_URL, async (page) => {
    await settled(page);
    const before = await pictureOf(page, "boundary");
    await typeValue(page, "gamma", 20);
    assert.notEqual(await pictureOf(page, "boundary"), before);
    const { scores } = await runExperiment(await experimentOf(page));
    assert.equal((await tableOf(page, "scores")).rows[0][1], scores.train.accuracy);
    for (const tab of await tabsOf(page)) {
      await openTab(page, tab);
      assert.equal(await page.locator("[role=alert]").count(), 0, tab);
    }
  }));

test("the page is at most 1 MB gzipped", () => {
  const { length } = gzipSync(PAGE);
  assert.ok(length <= 1_000_000, `${length} bytes`);
});

test("the page carries its licences and the datasets' credits", async (t) => {
  const page = await openPage(t);
  await press(page, "About, licences and credits");
  const text = await page.getByRole("group", { name: "Licences and credits" }).innerText();
  for (const name of [
    "chart.js",
    "lit-html",
    "papaparse",
    "fflate",
    "d3-contour",
    "Wolberg",
    "Fisher",
    "Efron",
  ])
    assert.ok(text.includes(name), name);
  assert.match(text, /Permission is hereby granted/);
  await assertAccessible(page);
});

test("the plot, the scores and the model's controls are on the first screen", async (t) => {
  const page = await openPage(t);
  const plot = page.getByRole("img", { name: /^Decision boundary/ });
  assert.ok((await plot.boundingBox()).height >= 480);
  for (const part of [plot, chartOf(page, "scores"), page.getByRole("slider", { name: "alpha" })]) {
    const { y, height } = await part.boundingBox();
    assert.ok(y + height <= DESKTOP.height);
  }
});

test("charts shrink with the window, and come back to their size", async (t) => {
  const page = await openPage(t);
  const sizesAt = async (width) => {
    await page.setViewportSize({ width, height: 720 });
    await settled(page);
    assert.equal(await overflowOf(page), 0);
    return page.locator("canvas").evaluateAll((all) => all.map(({ width, height }) => [width, height]));
  };
  const wide = await sizesAt(1200);
  assert.ok((await sizesAt(360)).every(([width]) => width > 0 && width <= 360));
  assert.deepEqual(await sizesAt(1200), wide);
});

test("a chart that is given its data before it is attached gets a size", async (t) => {
  const page = await openPage(t);
  await page.locator("ks-lab").evaluate(({ controller }) => {
    const chart = Object.assign(document.createElement("ks-chart-roc"), { controller, id: "late" });
    const host = document.createElement("div");
    host.attachShadow({ mode: "open" }).append(chart);
    document.body.append(host);
  });
  await settled(page);
  assert.ok(await page.locator("#late").evaluate(({ chart }) => chart.chartArea.width > 1000));
});

for (const [name, options] of [
  ["light", { colorScheme: "light" }],
  ["dark", { colorScheme: "dark" }],
  ["on a phone", { viewport: PHONE, hasTouch: true }],
]) {
  test(`every view passes axe and fits the screen, ${name}`, async (t) => {
    const page = await openPage(t, options);
    for (const tab of await tabsOf(page)) {
      await openTab(page, tab);
      await assertAccessible(page);
      assert.equal(await overflowOf(page), 0, tab);
    }
    await openTab(page, "Fit");
    await choose(page, "Model", "Logistic by descent");
    await press(page, "Draw class 0");
    await chartOf(page, "confusion").hover();
    await press(page, "Show Confusion as a table");
    await press(page, "Export");
    await assertAccessible(page);
  });
}

test("the lab works by keyboard alone", async (t) => {
  const page = await openPage(t);
  const tabTo = async (target, ...keys) => {
    for (let presses = 0; !(await target.evaluate((element) => element.matches(":focus"))); presses++) {
      assert.ok(presses < 100, `${target} cannot be reached`);
      await page.keyboard.press("Tab");
    }
    for (const key of keys) await page.keyboard.press(key);
    await settled(page);
  };
  await tabTo(page.getByRole("button", { name: "Spiral" }), "Enter");
  await tabTo(page.getByRole("slider", { name: "gamma" }), "ArrowRight");
  await tabTo(page.getByRole("tab", { name: "Fit" }), "ArrowRight", "ArrowLeft");
  await tabTo(page.getByRole("button", { name: "Reveal" }), "Space");
  const { data, steps, view } = await experimentOf(page);
  assert.deepEqual([data.generator, steps.at(-1).gamma, view.tab, view.looks], ["spiral", 1.1, "fit", 1]);
});
