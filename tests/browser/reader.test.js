// The page that `kernelscope build` makes, opened from disk.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, scratch, start } from "../cli/support.js";
import { withPage } from "../support/browsers.js";
import { command, drawn, MOONS, urlOf } from "./publishing.js";
import {
  assertAccessible,
  DESKTOP,
  experimentOf,
  openPage,
  PHONE,
  pictureOf,
  settled,
  tableOf,
  typeValue,
} from "./support.js";

const EXAMPLE = join(ROOT, "examples/lesson/kernel-width.md");
const SWITCHED = {
  ...MOONS,
  variants: [{ label: "Curved" }, { label: "Straight", steps: [{ type: "SVC", kernel: "linear" }] }],
  view: { ...MOONS.view, layout: "switch" },
};
const SHOWN = [
  MOONS,
  { ...MOONS, view: { charts: ["boundary", "roc", "confusion", "threshold"] } },
  SWITCHED,
];
const part = (experiment, i) =>
  `## Part ${i + 1}\n\n${"Some words.\n\n".repeat(50)}\`\`\`figure\n${JSON.stringify(experiment)}\n\`\`\`\n`;
const folder = scratch({
  "2-long.md": `# A long one\n\nIt leads.[^a]\n\n[^a]: A note.\n\n${SHOWN.map(part).join("\n")}`,
});
await command(folder, "build", EXAMPLE, "-o", "one.html");
await command(folder, "build", EXAMPLE, "2-long.md", "-o", "course.html");
const one = urlOf(folder, "one.html");
const course = urlOf(folder, "course.html");

/** After some seconds a lesson draws its other figures too, to be ready for printing. */
function stopLongTimers() {
  const start = setTimeout;
  globalThis.setTimeout = (action, delay) => (delay >= 3000 ? 0 : start(action, delay));
}

const heightOf = (page) => page.evaluate(() => document.documentElement.scrollHeight);

async function visit(page, figure) {
  await figure.scrollIntoViewIfNeeded();
  await drawn(figure);
  await settled(page);
}

for (const [viewport, colorScheme] of [
  [DESKTOP, "light"],
  [PHONE, "dark"],
]) {
  test(`the example has its maths, image and figures, at ${viewport.width} px and ${colorScheme}`, async (t) => {
    const page = await openPage(t, { url: one, viewport, colorScheme });
    assert.equal(await page.title(), "How wide should a kernel be?");
    assert.equal(await page.getByAltText("A narrow bump").evaluate((image) => image.naturalWidth), 420);
    const fonts = await page.evaluate(async () =>
      [...(await document.fonts.ready)].map(({ status }) => status),
    );
    assert.deepEqual(fonts, ["loaded"]);
    await page.locator("#figure-1").scrollIntoViewIfNeeded();
    await drawn(page, "curve");
    await visit(page, page.locator("#figure-2"));
    assert.equal(await page.locator("#figure-2 canvas[role=img]").count(), 3);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    await assertAccessible(page);
  });

  test(`figures start when reached, keep their place and share a worker, at ${viewport.width} px`, async (t) => {
    const page = await openPage(t, { url: course, hash: "#lessons/long", viewport, init: stopLongTimers });
    const figures = await page.locator("ks-figure").all();
    const started = () =>
      page.locator("ks-chart-boundary").evaluateAll((charts) => charts.map(({ data }) => data !== undefined));
    const height = await heightOf(page);
    assert.deepEqual(await started(), [false, false, false]);
    await visit(page, figures[0]);
    assert.deepEqual(await started(), [true, false, false]);
    for (const figure of figures) await visit(page, figure);
    assert.equal(await heightOf(page), height);
    assert.equal(page.workers().length, 1);
  });
}

test("one control moves every variant, and Reset brings them back", async (t) => {
  const page = await openPage(t, { url: one, hash: "#lessons/kernel-width/figure-2" });
  const figure = page.locator("#figure-2");
  await visit(page, figure);
  const pictures = () =>
    Promise.all(
      ["Moons", "Spiral"].map((name) => pictureOf(figure.getByRole("group", { name }), "boundary")),
    );
  const before = await pictures();
  await figure.getByLabel("gamma, typed").fill("30");
  await page.keyboard.press("Enter");
  await settled(page);
  for (const [i, picture] of (await pictures()).entries()) assert.notEqual(picture, before[i]);
  await figure.getByRole("button", { name: "Reset" }).click();
  await settled(page);
  assert.deepEqual(await pictures(), before);
});

test("Show code gives a script that prints the figure's score", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await openPage(t, { url: one, hash: "#lessons/kernel-width/figure-1", permissions });
  await typeValue(page, "gamma", 0.5);
  const figure = page.locator("#figure-1");
  await figure.getByRole("button", { name: "Show code" }).click();
  await figure.getByRole("button", { name: "Copy" }).click();
  await figure.getByText("Copied.").waitFor();
  const code = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(code, /gamma: 0\.5/);
  const { stdout } = await start(process.execPath, ["--input-type=module", "--eval", code], { cwd: ROOT })
    .ended;
  const { columns, rows } = await tableOf(figure, "scores");
  const score = rows[0][columns.indexOf("test")];
  const printed = stdout.match(/-?\d+\.\d+/g).map(Number);
  assert.ok(
    printed.some((value) => Math.abs(value - score) < 1e-12),
    `${score} is not in ${stdout}`,
  );
});

test("Open in lab takes the variant on show, and Back returns to the figure as it was", async (t) => {
  const page = await openPage(t, { url: course, hash: "#lessons/long/figure-3" });
  const figure = page.locator("#figure-3");
  await visit(page, figure);
  await figure.getByRole("button", { name: "Straight" }).click();
  await figure.getByRole("button", { name: "Open in lab" }).click();
  const { steps, view } = await experimentOf(page);
  assert.deepEqual([steps[0].kernel, view.sealed], ["linear", undefined]);
  await page.goBack();
  await drawn(figure);
  await settled(page);
  assert.equal(await figure.getByRole("button", { pressed: true }).innerText(), "Straight");
  assert.ok(Math.abs((await figure.boundingBox()).y) < DESKTOP.height / 2);
});

test("the overview, the contents and the addresses lead to a section", async (t) => {
  const page = await openPage(t, { url: course });
  await assertAccessible(page);
  const assertReading = async (name) => {
    await page.locator("[aria-current=location]", { hasText: name }).waitFor();
    const { y } = await page.getByRole("heading", { name }).boundingBox();
    assert.ok(y > 46 && y < 100, `${name} is at ${y}`);
  };
  await page.getByRole("link", { name: "Part 2" }).click();
  await assertReading("Part 2");
  await page.getByRole("navigation", { name: "Contents" }).getByText("Part 3").click();
  await assertReading("Part 3");
  assert.equal(page.url(), `${course}#lessons/long/part-3`);
  await page.reload();
  await assertReading("Part 3");
  await page.getByRole("link", { name: "Previous" }).click();
  await page.getByRole("heading", { level: 1, name: "How wide" }).waitFor();
  await page.waitForFunction(() => scrollY === 0);
});

test("Back, Forward and a reload keep the place, and a link lands at its target", async (t) => {
  const page = await openPage(t, { url: course, hash: "#lessons/long/part-1", viewport: PHONE });
  const topOf = async (selector) => {
    await settled(page);
    return Math.round((await page.locator(selector).boundingBox()).y);
  };
  const start = await topOf("#part-1");
  // The code makes the page longer above the place, until the reload.
  await page.locator("#figure-1").getByRole("button", { name: "Show code" }).click();
  await page.locator("#figure-1").getByRole("button", { name: "Copy" }).waitFor();
  const open = page.locator("#figure-2").getByRole("button", { name: "Open in lab" });
  await open.scrollIntoViewIfNeeded();
  const place = await topOf("#figure-2");
  await open.click();
  await page.locator("ks-lab").waitFor();
  await settled(page);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.evaluate(() => scrollTo(0, 120));
  await page.goBack();
  assert.equal(await topOf("#figure-2"), place);
  await page.goForward();
  await settled(page);
  assert.equal(await page.evaluate(() => scrollY), 120);
  await page.goBack();
  await settled(page);
  await page.reload();
  assert.equal(await topOf("#figure-2"), place);

  await page.getByRole("navigation", { name: "Pages" }).getByText("Lessons").click();
  await page.getByRole("link", { name: "Part 1" }).click();
  assert.equal(await topOf("#part-1"), start);
  await page.getByRole("link", { name: "Footnote 1", exact: true }).click();
  assert.ok((await topOf("#note-1")) < PHONE.height);
  await page.goBack();
  assert.ok((await topOf("#note-1-mark-1")) < PHONE.height);
  await assertAccessible(page);
});

test("an address that names no lesson, or no section, says so", async (t) => {
  const page = await openPage(t, { url: course, hash: "#lessons/lung/part-2" });
  const says = (text) => page.getByRole("alert").getByText(text).waitFor();
  await says("no lesson called “lung”");
  await page.getByRole("link", { name: "A long one" }).click();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await page.goto(`${course}#lessons/long/part-9`);
  await says("no section called “part-9”");
  await page.goto(`${one}#lessons/long/figure-2`);
  await says("no lesson called “long”");
});

test("Firefox draws a lesson's figure", () =>
  withPage("Firefox", `${one}#lessons/kernel-width/figure-2`, drawn));
