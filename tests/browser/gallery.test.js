import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/lib/project.js";
import {
  assertAccessible,
  experimentOf,
  openPage,
  PAGE_URL,
  PHONE,
  placeOn,
  press,
  settled,
  tableOf,
} from "./support.js";

const hasFocus = (locator) => locator.evaluate((element) => element.matches(":focus"));

test("a picture opens as a figure by keyboard, goes on to the lab, and is found again", async (t) => {
  const page = await openPage(t, { hash: "#gallery" });
  await assertAccessible(page);
  const card = page.getByRole("link", { name: "Hard and soft margins" });
  await card.press("Enter");
  await settled(page);
  assert.match(page.url(), /#gallery\/hard-and-soft-margins$/);
  assert.equal(await page.title(), "Hard and soft margins");
  assert.ok(await hasFocus(page.getByRole("heading", { level: 1 })));
  await press(page, "Show code");
  await page.getByText("SVC(").first().waitFor();
  await assertAccessible(page);

  await press(page, "Open in lab");
  await page.locator("ks-lab").waitFor();
  assert.equal((await experimentOf(page)).steps[0].C, 0.05);
  await page.goBack();
  await page.getByRole("button", { name: "Hide code" }).waitFor();
  await page.goBack();
  await settled(page);
  assert.ok(await hasFocus(card));
});

test("on a phone, an unknown address shows the pictures, and a tap opens one", async (t) => {
  const page = await openPage(t, { hash: "#gallery/gone", viewport: PHONE, hasTouch: true });
  assert.match(await page.getByRole("alert").innerText(), /no figure called “gone”/);
  await page.getByRole("link", { name: "Rows that weigh more" }).tap();
  await settled(page);
  assert.equal((await tableOf(page, "boundary")).rows.length, 30);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
});

test("charts side by side share a scale, and a map with no sliders does not speak of them", async (t) => {
  const page = await openPage(t, { hash: "#gallery/kernel-ridge-or-svr" });
  const heights = await page
    .locator("ks-chart-learning-curve")
    .evaluateAll((charts) => charts.map(({ chart }) => [chart.scales.y.min, chart.scales.y.max]));
  assert.deepEqual(heights, [
    [0.6, 1],
    [0.6, 1],
  ]);

  await page.goto(`${PAGE_URL}#gallery/a-grid-or-random-draws`);
  await page.locator("ks-chart-heat-map").first().waitFor();
  await settled(page);
  const [grid, random] = await page
    .locator("ks-chart-heat-map")
    .evaluateAll((charts) => charts.map((chart) => chart.legend(chart.data)[0]));
  assert.deepEqual(random, grid);
  assert.equal(await page.getByText("not among these").count(), 0);
});

test("a DET curve counts misses, and a press on it sets the threshold", async (t) => {
  const page = await openPage(t, { hash: "#gallery/misses-against-false-alarms" });
  const { rows } = await tableOf(page, "det");
  assert.deepEqual([rows[0].slice(3), rows.at(-1).slice(3)].flat(), [0, 1, 1, 0]);
  const [, , , x, y] = rows.find(([part, , , alarms]) => part === "test" && alarms >= 0.05);
  await page.mouse.click(...(await placeOn(page, "det", x, y)));
  await settled(page);
  const point = await page
    .locator("ks-chart-det")
    .first()
    .evaluate((chart) => chart.data.point);
  assert.ok(Math.abs(point.x - x) < 0.01 && Math.abs(point.y - y) < 0.02, JSON.stringify(point));
});

test("a teacher's page has no gallery", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "kernelscope-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "own.md"), "# My lesson\n\nWords.\n");
  execFileSync(process.execPath, [join(ROOT, "js/cli/main.js"), "build", "own.md"], { cwd: folder });
  assert.doesNotMatch(readFileSync(join(folder, "own.html"), "utf8"), /auto_examples/);
  const page = await openPage(t, { url: pathToFileURL(join(folder, "own.html")).href, hash: "#gallery" });
  const links = page.getByRole("navigation", { name: "Pages" }).getByRole("link");
  assert.deepEqual(await links.allInnerTexts(), ["Lesson", "Lab"]);
});
