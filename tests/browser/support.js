// Opens the built page for a test, which then fails on any console error and on any request to the network.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after } from "node:test";
import axe from "axe-core";
import { DESKTOP, launchChromium, linkTo, PAGE_URL, settled } from "../../scripts/lib/browser.js";

export { DESKTOP, linkTo, PAGE_URL, PHONE, settled } from "../../scripts/lib/browser.js";

let launched;
after(async () => (await launched)?.close());

/**
 * Options: `url` (only its own origin may be reached), `experiment` or `hash`, `init` (a function to run before the
 * page's script), `expected` (a pattern of console errors to allow), `wait: false`, `waitUntil`
 * as for `goto`, and any of a Playwright context's.
 */
export async function openPage(
  t,
  { url = PAGE_URL, experiment, hash = "", init, expected, wait = true, waitUntil, ...options } = {},
) {
  // Redrawing part of a tile rounds corners differently, so equal pages would give unequal screenshots.
  launched ??= launchChromium(["--disable-partial-raster"]);
  const context = await (await launched).newContext({ viewport: DESKTOP, ...options });
  context.setDefaultTimeout(60_000);
  const problems = [];
  await context.route(/^https?:/, (route) => {
    if (new URL(route.request().url()).origin === new URL(url).origin) return route.continue();
    problems.push(`A request for ${route.request().url()}`);
    return route.abort();
  });
  context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  context.on("weberror", (failure) => problems.push(failure.error().stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      problems.filter((problem) => !expected?.test(problem)),
      [],
    );
  });
  if (init) await context.addInitScript(init);
  const page = await context.newPage();
  await page.goto(url + (experiment ? linkTo(experiment) : hash), { waitUntil });
  if (wait) await settled(page);
  return page;
}

/** The lab's experiment as it stands. */
export const experimentOf = (page) => page.locator("ks-lab").evaluate((lab) => lab.controller.experiment);

export const chartOf = (scope, kind) => scope.locator(`ks-chart-${kind}`).first();

/** The numbers behind a chart, as `{ columns, rows }`. */
export const tableOf = (scope, kind) => chartOf(scope, kind).evaluate((chart) => chart.table(chart.data));

/** A chart's pixels, to compare. */
export const pictureOf = (scope, kind) => chartOf(scope, kind).evaluate((chart) => chart.canvas.toDataURL());

/** Where a place in a chart's units is on the screen. */
export const placeOn = (scope, kind, x, y) =>
  chartOf(scope, kind).evaluate(
    (chart, [across, up]) => {
      chart.canvas.scrollIntoView({ block: "nearest" });
      const { left, top } = chart.canvas.getBoundingClientRect();
      return [left + chart.pixels.x(across), top + chart.pixels.y(up)];
    },
    [x, y],
  );

/** Types a slider's value key by key. In Firefox, `fill` only sets it, and Enter then fires no change. */
export async function typeValue(page, label, value) {
  const field = page.getByLabel(`${label}, typed`, { exact: true }).first();
  await field.clear();
  await field.pressSequentially(String(value));
  await field.press("Enter");
  await settled(page);
}

export async function openTab(page, name) {
  await page.getByRole("tab", { name }).click();
  await settled(page);
}

/** The file that an action downloads. */
export async function downloadOf(page, action) {
  const [file] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

export async function assertAccessible(page) {
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
  );
  assert.deepEqual(faults, []);
}

export async function press(scope, name) {
  await scope.getByRole("button", { name, exact: true }).last().click();
  await settled(scope.page?.() ?? scope);
}

export async function choose(page, name, label) {
  await page.getByRole("combobox", { name, exact: true }).first().selectOption({ label });
  await settled(page);
}

/** What an item of the Export menu downloads. */
export async function exported(page, title) {
  await press(page, "Export");
  return downloadOf(page, () => page.locator("#exports").getByRole("button", { name: title }).click());
}

/** Gives the lab some files, each as `[name, content]`, as its Open button does. */
export const openFiles = (page, ...files) =>
  page
    .locator("input[type=file]")
    .setInputFiles(files.map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })));

/** Presses at the first place on the screen, moves through the others and lets go. */
export async function dragThrough(page, [first, ...rest]) {
  await page.mouse.move(...first);
  await page.mouse.down();
  for (const place of rest) await page.mouse.move(...place, { steps: 4 });
  await page.mouse.up();
  await settled(page);
}

/** The text of the page's notice, once there is one. */
export const noticeOf = (page) => page.locator(".notice").innerText();

/** An experiment with the lab's usual split. */
export const labExperiment = (data, model, rest) => ({
  kernelscope: 1,
  data,
  split: { testSize: 0.2, validationSize: 0.25, randomState: 42 },
  steps: [{ type: "StandardScaler" }, model],
  ...rest,
});
