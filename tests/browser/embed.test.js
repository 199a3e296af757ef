// <kernelscope-figure> on other people's pages, opened from disk.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import { scratch } from "../cli/support.js";
import { withPage } from "../support/browsers.js";
import { command, drawn, embedded, hostPage, MOONS, until, urlOf } from "./publishing.js";
import {
  assertAccessible,
  downloadOf,
  experimentOf,
  openPage,
  openTab,
  pictureOf,
  settled,
  typeValue,
} from "./support.js";

const folder = scratch();
await command(folder, "site", "ks");
const SCRIPT = '<script src="ks/embed.js"></script>';
const TALL = { width: 1000, height: 2400 };

function recordEvents() {
  window.heard = [];
  for (const type of ["result", "error"]) {
    addEventListener(`kernelscope-${type}`, ({ target, detail }) =>
      heard.push({ type, id: target.id, detail }),
    );
  }
}

const openHost = (t, body, { charset, ...options } = {}) =>
  openPage(t, { url: urlOf(folder, hostPage(folder, body, charset)), init: recordEvents, ...options });

async function heard(page, count) {
  await page.waitForFunction((least) => window.heard.length >= least, count);
  return page.evaluate(() => window.heard);
}

test("the host is told the library's scores, and again after each change", async (t) => {
  const page = await openHost(t, SCRIPT + embedded(MOONS));
  await heard(page, 1);
  await typeValue(page, "gamma", 300);
  const events = await heard(page, 2);
  assert.deepEqual(
    events.map(({ type, detail }) => [type, detail.experiment.steps[0].gamma]),
    [
      ["result", 1],
      ["result", 300],
    ],
  );
  for (const { detail } of events)
    assert.deepEqual(detail.scores, (await runExperiment(detail.experiment)).scores);
});

test("Firefox draws an embed, and tells the host the same scores", () => {
  const body = `<script>(${recordEvents})()</script>${SCRIPT}${embedded(MOONS)}`;
  return withPage("Firefox", urlOf(folder, hostPage(folder, body)), async (page) => {
    await drawn(page);
    assert.deepEqual((await heard(page, 1))[0].detail.scores, (await runExperiment(MOONS)).scores);
  });
});

test("the host is told a search's winner", async (t) => {
  const tuned = { ...MOONS, search: { grid: { gamma: [0.01, 3] }, cv: 3 }, view: { sealed: false } };
  const [{ detail }] = await heard(await openHost(t, SCRIPT + embedded(tuned)), 1);
  const { scores, search } = await runExperiment(detail.experiment, { workers: 0 });
  const { scoring, bestParams, bestScore } = search;
  assert.deepEqual([detail.scores, detail.search], [scores, { scoring, bestParams, bestScore }]);
});

test("the host is not told a sealed test score", async (t) => {
  const page = await openHost(t, SCRIPT + embedded({ ...MOONS, view: {} }));
  assert.equal((await heard(page, 1))[0].detail.scores.test, null);
  await page.getByRole("button", { name: "Reveal" }).click();
  assert.ok((await heard(page, 2))[1].detail.scores.test.accuracy > 0.8);
});

test("a bad figure says why in its place, and the others go on", async (t) => {
  const bad = [
    ["{ oops", /not valid JSON/],
    [{ ...MOONS, steps: [{ type: "SVC", gama: 1 }] }, /Did you mean "gamma"/],
    [{ ...MOONS, view: { charts: ["<img src=x>"] } }, /"<img src=x>"/],
    [{ ...MOONS, data: { file: "rows.csv" } }, /cannot read "rows\.csv"/],
  ];
  const figures = bad.map(([content], i) => embedded(content, `id="f${i}"`)).join("");
  const body = `${figures}<kernelscope-figure id="f4"></kernelscope-figure>${embedded(MOONS, 'id="good"')}${SCRIPT}`;
  const page = await openHost(t, body, { viewport: TALL });
  const events = await heard(page, 6);
  for (const [i, pattern] of [...bad.map(([, one]) => one), /no experiment/].entries()) {
    assert.match(await page.locator(`#f${i}`).getByRole("alert").innerText(), pattern);
    assert.match(events.find(({ id, type }) => id === `f${i}` && type === "error").detail.message, pattern);
  }
  await drawn(page.locator("#good"));
  await page.locator("#f0").evaluate((figure, experiment) => Object.assign(figure, { experiment }), MOONS);
  await drawn(page.locator("#f0"));
  assert.equal(await page.locator("#f0").getByRole("alert").count(), 0);
});

test("styles pass neither way, whatever the host's encoding, even if it loads the script twice", async (t) => {
  const look = async (extra, charset) => {
    const box = `<div style="position:fixed;inset:0 auto auto 0;width:700px">${embedded(MOONS)}</div>`;
    const page = await openHost(t, extra + box + SCRIPT, { charset });
    await drawn(page);
    await settled(page);
    return [await page.locator("ks-figure").screenshot(), page];
  };
  const [plain, page] = await look("");
  const loud =
    "font: italic 30px/3 serif; color: red; letter-spacing: 4px; text-align: right; text-transform: uppercase";
  const rules = `<style>* { ${loud} } p, button, canvas, figure, input { border: 9px solid !important }</style>`;
  assert.ok(plain.equals((await look(rules + SCRIPT, "windows-1252"))[0]));
  const traces = () => [document.styleSheets.length, document.adoptedStyleSheets.length, localStorage.length];
  assert.deepEqual(await page.evaluate(traces), [0, 0, 0]);
  await assertAccessible(page);
});

test("a figure follows its container's width, and starts when it is unfolded", async (t) => {
  const page = await openHost(
    t,
    `${SCRIPT}<details><summary>More</summary><div>${embedded(MOONS)}</div></details>`,
  );
  await page.getByText("More", { exact: true }).click();
  await drawn(page);
  for (const width of [900, 300, 600]) {
    await page
      .locator("details > div")
      .evaluate((box, pixels) => Object.assign(box.style, { width: `${pixels}px` }), width);
    await settled(page);
    const canvas = await page.locator("canvas[role=img]").boundingBox();
    assert.ok(canvas.width > width / 2 && canvas.width < width, `${canvas.width} of ${width}`);
    assert.equal(await page.locator("kernelscope-figure").evaluate((figure) => figure.scrollWidth), width);
  }
});

test("a figure follows the system's colours, then the host's, then its own attribute", async (t) => {
  const page = await openHost(t, SCRIPT + embedded(MOONS));
  await drawn(page);
  const becomes = (dark) => until(page, "boundary", (chart, wanted) => chart.theme.dark === wanted, dark);
  const light = await pictureOf(page, "boundary");
  await page.emulateMedia({ colorScheme: "dark" });
  await becomes(true);
  await settled(page);
  assert.notEqual(await pictureOf(page, "boundary"), light);
  await page.evaluate(() => document.body.style.setProperty("color-scheme", "light"));
  await becomes(false);
  await page.locator("kernelscope-figure").evaluate((figure) => figure.setAttribute("theme", "dark"));
  await becomes(true);
});

test("the host keeps its address and scrolling, hears no typing, and the lab opens in a new tab", async (t) => {
  const formula = { ...MOONS, steps: [{ type: "SVC", kernel: "RBF(1)" }], view: { controls: ["kernel"] } };
  const figures = embedded(MOONS) + embedded(formula, 'lab=""');
  const page = await openHost(t, `${SCRIPT}${figures}<div style="height:3000px"></div>`, {
    hash: "#mine",
    viewport: TALL,
  });
  await drawn(page);
  const state = () => page.evaluate(() => [location.href, history.length, document.title, scrollY]);
  const before = await state();
  await page.evaluate(() => addEventListener("keydown", ({ key }) => location.assign(`#shortcut-${key}`)));
  await typeValue(page, "gamma", 7);
  await page.locator("textarea").press("Space");
  const [lab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByText("Open in lab").click(),
  ]);
  assert.equal((await experimentOf(lab)).steps[0].gamma, 7);
  assert.deepEqual(await state(), before);
  await page.locator("canvas[role=img]").first().hover();
  await page.mouse.wheel(0, 300);
  await page.waitForFunction(() => scrollY > 0);
});

test("many figures share a worker, and give it and themselves up when removed", async (t) => {
  const page = await openHost(t, SCRIPT + embedded(MOONS).repeat(4), { viewport: TALL });
  await heard(page, 4);
  const [worker, ...others] = page.workers();
  assert.equal(others.length, 0);
  const closed = worker.waitForEvent("close", { timeout: 60_000 });
  await page.evaluate(() => {
    const figures = [...document.querySelectorAll("kernelscope-figure")];
    for (const figure of figures) figure.remove();
    window.kept = figures.pop();
    window.gone = figures.map((figure) => new WeakRef(figure));
  });
  await closed;
  await page.requestGC();
  assert.equal(await page.evaluate(() => gone.filter((figure) => figure.deref()).length), 0);
  await page.evaluate(() => document.body.append(kept));
  await drawn(page);
});

/** The HTML that the lab's Copy embed gives for its view as it stands. */
async function copyEmbed(page, form) {
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("button", { name: "Copy embed" }).click();
  await page.getByRole("combobox", { name: "Form" }).selectOption({ label: form });
  await settled(page);
  await assertAccessible(page);
  const download = () => page.getByRole("button", { name: "Download", exact: true }).click();
  return String((await downloadOf(page, download)).bytes);
}

test("Copy embed gives an element that works, in which the data's text stays text", async (t) => {
  const name = "</script><img src=x>";
  const rows = Array.from({ length: 24 }, (_, i) => [i % 7, i / 2, i < 12 ? "a" : "b"]);
  const data = { table: { columns: [name, "v", "class"], rows }, target: "class" };
  const lab = await openPage(t, {
    url: urlOf(folder, "ks/index.html"),
    experiment: { ...MOONS, data, view: {} },
  });
  const page = await openHost(t, await copyEmbed(lab, "An element, with embed.js"));
  const [{ detail }] = await heard(page, 1);
  assert.equal(detail.experiment.data.table.columns[0], name);
  assert.deepEqual(detail.experiment.view.controls.sort(), ["C", "gamma"]);
  await drawn(page);
  assert.equal(await page.locator("img").count(), 0);
});

test("Copy embed gives an iframe that holds a whole comparison", async (t) => {
  const lab = await openPage(t, { url: urlOf(folder, "ks/index.html") });
  await openTab(lab, "Compare");
  const models = await lab.locator("ks-chart-boundary").count();
  const page = await openHost(t, await copyEmbed(lab, "An iframe"), { wait: false, viewport: TALL });
  await drawn(page.frameLocator("iframe"));
  const [, frame] = page.frames();
  await settled(frame);
  assert.equal(await frame.locator("ks-chart-boundary").count(), models);
  assert.equal(await frame.locator("ks-chart-threshold").count(), 0, "it was folded away in the lab");
  assert.ok(await frame.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
});

for (const tab of ["Fit", "Data", "Tune", "Inside"]) {
  test(`every chart of the ${tab} view can be in a figure`, async (t) => {
    const page = await openPage(t, { experiment: { ...MOONS, view: {} }, viewport: TALL });
    await openTab(page, tab);
    await page.getByRole("button", { name: "Export" }).click();
    await page.getByRole("button", { name: "Copy embed" }).click();
    const boxes = await page.getByRole("group", { name: "Charts" }).getByRole("checkbox").all();
    for (const box of boxes) await box.check();
    await settled(page);
    const figure = page.locator("ks-figure");
    assert.ok(boxes.length > 2);
    assert.equal(await figure.locator(".cell").count(), boxes.length);
    assert.deepEqual(await figure.getByRole("alert").allInnerTexts(), []);
  });
}
