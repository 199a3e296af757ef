// The main jobs in each engine, served and from disk. WebKit has no Playwright, so the controls are worked by script.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import { ROOT } from "../cli/support.js";
import { chooseFile, ENGINES, withPage } from "../support/browsers.js";
import { serve } from "./publishing.js";
import { PAGE_URL, settled } from "./support.js";

/** Runs in the page, and gives it `all` and `eventually`, which look into shadow roots. */
function installFinders() {
  globalThis.all = (selector, root = document) => [
    ...root.querySelectorAll(selector),
    ...[...root.querySelectorAll("*")].flatMap(({ shadowRoot }) =>
      shadowRoot ? all(selector, shadowRoot) : [],
    ),
  ];
  globalThis.eventually = async (selector, text = "") => {
    const has = (one) => !one.disabled && `${one.ariaLabel} ${one.textContent}`.includes(text);
    for (let tries = 0; tries < 1200; tries++) {
      const found = all(selector).find(has);
      if (found) return found;
      await new Promise((resume) => setTimeout(resume, 50));
    }
    throw new Error(`No ${selector} "${text}". ${all("[role=alert]").map((one) => one.textContent)}`);
  };
}

/** Waits for the charts, none of which may have failed. */
async function finished(page) {
  await settled(page);
  assert.deepEqual(await page.evaluate(() => all("[role=alert]").map((one) => one.textContent.trim())), []);
}

async function click(page, text) {
  await page.evaluate((name) => eventually("button", name).then((button) => button.click()), text);
  await finished(page);
}

async function choose(page, name, label) {
  const pick = async ([name, label]) => {
    const select = await eventually(`select[aria-label="${name}"]`, label);
    select.selectedIndex = [...select.options].findIndex(({ text }) => text === label);
    select.dispatchEvent(new Event("change", { bubbles: true }));
  };
  await page.evaluate(pick, [name, label]);
  await finished(page);
}

// As JSON, since WebKit's driver changes the order of keys.
const experimentOf = (page) =>
  page.evaluate(() => JSON.stringify(all("ks-lab")[0].controller.experiment)).then(JSON.parse);

const tableOf = (page, kind) =>
  page
    .evaluate(
      (tag) => eventually(tag).then((chart) => JSON.stringify(chart.table(chart.data))),
      `ks-chart-${kind}`,
    )
    .then(JSON.parse);

async function assertScoresAreNodes(page) {
  const { scores } = await runExperiment({ ...(await experimentOf(page)), search: undefined });
  assert.equal((await tableOf(page, "scores")).rows[0][1], scores.train.accuracy);
}

async function opensAFile(page) {
  await chooseFile(page, () => all("input[type=file]")[0], join(ROOT, "examples/seedlings.csv"));
  await click(page, "Use these data");
  assert.equal((await experimentOf(page)).label, "seedlings.csv");
  await assertScoresAreNodes(page);
}

async function tunesAnSvm(page) {
  await click(page, "Breast cancer");
  await choose(page, "Model", "SVM");
  await assertScoresAreNodes(page);
  await click(page, "Tune");
  const experiment = await experimentOf(page);
  assert.deepEqual([experiment.data.dataset, experiment.steps.at(-1).type], ["breast-cancer", "SVC"]);
  const onShow = await page.evaluate(() => JSON.stringify(all("ks-lab")[0].controller.tuning().search));
  const { search } = await runExperiment({ ...experiment, search: JSON.parse(onShow) });
  const { columns, rows } = await tableOf(page, "heat-map");
  assert.deepEqual(
    rows.map((row) => row[columns.indexOf("Mean")]),
    search.results.toSorted((a, b) => a.rank - b.rank).map(({ meanScore }) => meanScore),
  );
}

async function keepsItsWork(page, url) {
  const listed = async () => {
    await click(page, "Experiments");
    const titles = await page.evaluate(() =>
      eventually("ul[aria-busy=false]").then((list) => all("b", list).map((one) => one.textContent)),
    );
    await page.evaluate(() => all("dialog")[0].close());
    return titles;
  };
  const before = [await experimentOf(page), await listed()];
  for (const address of ["about:blank", url]) await page.goto(address);
  await page.evaluate(installFinders);
  await finished(page);
  assert.deepEqual([await experimentOf(page), await listed()], before);
  assert.match(before[1].join(), /seedlings.csv/);
  assert.equal(await page.evaluate(() => all("ks-unsaved-mark[shown]").length), 0);
}

async function showsEveryView(page) {
  for (const tab of await page.evaluate(() => all("[role=tab]").map(({ id }) => id))) {
    await page.evaluate((id) => all(`[role=tab]#${id}`)[0].click(), tab);
    await finished(page);
  }
}

async function drawsALesson(page) {
  await page.evaluate(() => eventually("a", "Lessons").then((link) => link.click()));
  await page.evaluate(() => eventually('a[href^="#lessons/"]').then((link) => link.click()));
  const count = await page.evaluate(() => eventually("ks-figure").then(() => all("ks-figure").length));
  for (let index = 0; index < count; index++) {
    await page.evaluate(async (at) => {
      const figure = all("ks-figure")[at];
      figure.scrollIntoView();
      const hasAnswer = () => all("*", figure.shadowRoot).some(({ data }) => data !== undefined);
      const hasFailed = () => all("[role=alert]", figure.shadowRoot).length > 0;
      while (!hasAnswer() && !hasFailed()) await new Promise(requestAnimationFrame);
    }, index);
    await finished(page);
  }
}

for (const engine of ENGINES) {
  for (const place of ["from disk", "served"]) {
    test(`${engine}, ${place}`, { timeout: 600_000 }, async (t) => {
      const url = place === "served" ? (await serve(t, join(ROOT, "dist"))).url : PAGE_URL;
      await withPage(engine, url, async (page) => {
        await page.evaluate(installFinders);
        await finished(page);
        await t.test("opens a data file, and gives Node's score", () => opensAFile(page));
        await t.test("keeps its work for the next visit", () => keepsItsWork(page, url));
        await t.test("tunes an SVM on breast cancer, to Node's bits", () => tunesAnSvm(page));
        // Only a page on disk has limits of its own, and the other files go through all this in Chromium.
        if (place === "served" || engine === "Chromium") return;
        await t.test("shows every view", () => showsEveryView(page));
        await t.test("draws each figure of the first lesson", () => drawsALesson(page));
      });
    });
  }
}
