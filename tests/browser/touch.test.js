import assert from "node:assert/strict";
import { test } from "node:test";
import {
  chartOf,
  experimentOf,
  labExperiment,
  openPage,
  openTab,
  PHONE,
  placeOn,
  press,
  settled,
} from "./support.js";
import { isInSight, openPhone, scrollOf, spotOn, swipe } from "./touch.js";

const SVM = labExperiment({ generator: "moons", noise: 0.3 }, { type: "SVC", gamma: 1 });
const canvasOf = (scope, kind) => chartOf(scope, kind).locator("canvas").first();

test("a finger that scrolls from a chart or a slider changes nothing", async (t) => {
  const page = await openPhone(t, { experiment: SVM });
  const scrollFrom = async (locator, scrolled = () => scrollOf(page)) => {
    const spot = await spotOn(locator, 0.85);
    const [before, top] = [await experimentOf(page), await scrolled()];
    await swipe(page, spot, [-6, top > 0 ? 70 : -70]);
    assert.deepEqual(await experimentOf(page), before);
    assert.notEqual(await scrolled(), top);
  };
  await scrollFrom(page.getByRole("slider", { name: "C", exact: true }), () =>
    page.locator("section.model").evaluate((panel) => panel.scrollTop),
  );
  await press(page, "Model settings");
  await scrollFrom(page.getByRole("slider", { name: "threshold" }));
  for (const kind of ["roc", "loss-path"]) await scrollFrom(canvasOf(page, kind));
  await openTab(page, "Inside");
  for (const kind of ["explain", "gram"]) await scrollFrom(canvasOf(page, kind));
  await openTab(page, "Tune");
  await scrollFrom(canvasOf(page, "heat-map"));
});

test("a tap or a sideways drag sets a value, and a handle is dragged in any direction", async (t) => {
  const page = await openPhone(t, { experiment: SVM });
  const penalty = async () => (await experimentOf(page)).steps[1].C;
  const slider = page.getByRole("slider", { name: "C", exact: true });
  await page.touchscreen.tap(...(await spotOn(slider, 0.9)));
  await settled(page);
  const tapped = await penalty();
  assert.ok(tapped > 10, `${tapped}`);
  await swipe(page, await spotOn(slider, 0.9), [-150, 4]);
  const dragged = await penalty();
  assert.ok(dragged < 1, `${dragged}`);
  await press(page, "Model settings");
  await swipe(page, await spotOn(canvasOf(page, "loss-path"), 0.4), [120, 5]);
  assert.ok((await penalty()) > 10 * dragged);

  const dragDown = async (kind, placeOf) => {
    await spotOn(canvasOf(page, kind));
    const [before, top] = [await placeOf(), await scrollOf(page)];
    await swipe(page, await placeOn(page, kind, before.x, before.y), [0, 60]);
    assert.equal(await scrollOf(page), top);
    assert.ok((await placeOf()).y < before.y - 0.1, kind);
  };
  await dragDown("roc", () => chartOf(page, "roc").evaluate(({ data }) => data.point));
  await openTab(page, "Inside");
  await page.touchscreen.tap(...(await spotOn(canvasOf(page, "explain"), 0.6, 0.2)));
  await settled(page);
  await dragDown("explain", async () => (await experimentOf(page)).view.probe);
});

test("on a tablet, the picture stays in sight of the controls that move it", async (t) => {
  const experiment = labExperiment({ generator: "moons" }, { type: "DescentLogisticRegression" });
  const page = await openPhone(t, { experiment, viewport: { width: 1024, height: 768 } });
  for (const name of ["threshold", "epoch"]) {
    const slider = page.getByRole("slider", { name, exact: true });
    await slider.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
    assert.ok((await isInSight(slider)) && (await isInSight(canvasOf(page, "boundary"))), name);
  }
});

/** The controls and titles that overlap another, stick out of their card or the screen, or are cut short. */
const crowdedIn = (page) =>
  page.evaluate(() => {
    const within = (root) =>
      [...root.querySelectorAll("*")].flatMap((one) =>
        one.shadowRoot ? [one, ...within(one.shadowRoot)] : [one],
      );
    const nameOf = (one) => one.ariaLabel ?? one.textContent.trim();
    const isInside = (a, b) => a.left >= b.left - 0.5 && a.right <= b.right + 0.5;
    const shown = within(document)
      .filter(
        (one) => one.matches("a, button, select, input, figcaption b") && !one.closest("table, .handles"),
      )
      .filter((one) => one.checkVisibility())
      .map((one) => ({ one, box: one.getBoundingClientRect() }));
    return shown.flatMap(({ one, box }, i) => {
      const frame = one.closest("dl > div, .title")?.getBoundingClientRect() ?? { left: 0, right: 320 };
      const other = shown.slice(0, i).find(({ box: { left, right, top, bottom } }) => {
        const [wide, high] = [
          Math.min(right, box.right) - Math.max(left, box.left),
          Math.min(bottom, box.bottom) - Math.max(top, box.top),
        ];
        return wide > 1 && high > 1;
      });
      return other ? `${nameOf(one)} over ${nameOf(other.one)}` : isInside(box, frame) ? [] : nameOf(one);
    });
  });

test("nothing overlaps at 320 px, and Cancel covers nothing", async (t) => {
  const page = await openPhone(t, { viewport: { width: 320, height: 568 } });
  assert.ok(await isInSight(page.getByRole("link", { name: "Gallery" })));
  await press(page, "Model settings");
  for (const name of ["Fit", "Data", "Compare", "Inside", "Tune"]) {
    await openTab(page, name);
    assert.deepEqual(await crowdedIn(page), [], name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  }
  await page.getByRole("button", { name: "Edit search" }).click();
  await page.getByRole("button", { name: "Check this score" }).click();
  await page.getByRole("button", { name: "Cancel" }).waitFor();
  await page.evaluate(() => scrollTo(0, 0));
  assert.ok(await isInSight(page.getByText("Done", { exact: true })));
  assert.deepEqual(await crowdedIn(page), []);
});

test("one early spike does not set the loss axis, and every weight's bar has its name", async (t) => {
  const model = { type: "DescentLogisticRegression", learningRate: 1 };
  const experiment = labExperiment({ dataset: "breast-cancer" }, model);
  const page = await openPage(t, { experiment });
  for (const width of [1280, 320]) {
    await page.setViewportSize({ width, height: 720 });
    await spotOn(chartOf(page, "weights"));
    const { count, size, room } = await chartOf(page, "weights").evaluate(({ chart }) => {
      const { ticks, options, width } = chart.scales.x;
      return { count: ticks.length, size: options.ticks.font.size, room: width / ticks.length };
    });
    assert.ok(count === 30 && size <= room, `${count} names of ${size} px in ${room}`);
  }
  const axisOf = async (one) => {
    await spotOn(chartOf(one, "loss"));
    return chartOf(one, "loss").evaluate(({ chart, data }) => ({
      top: chart.scales.y.max,
      peak: Math.max(...data.curves.flatMap(({ ys }) => ys)),
    }));
  };
  const calm = await axisOf(page);
  assert.ok(calm.top >= calm.peak);
  const steps = experiment.steps.toSpliced(1, 0, { type: "PolynomialFeatures" });
  const spiked = await openPage(t, { experiment: { ...experiment, steps } });
  const { top, peak } = await axisOf(spiked);
  assert.ok(peak > 2 && top > Math.LN2 && top < 1, `${peak} on an axis to ${top}`);
  await chartOf(spiked, "loss").getByText("is off the axis").waitFor();
});

test("on a phone, a long label stays on the screen and a small number in its box", async (t) => {
  const rows = Array.from({ length: 40 }, (_, i) => [i % 7, i / 2, i < 4 ? "long".repeat(40) : "short"]);
  const data = { table: { columns: ["u", "v", "class"], rows }, target: "class" };
  const page = await openPhone(t, { experiment: labExperiment(data, { type: "SVC", gamma: 0.00015 }) });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  const box = page.getByLabel("gamma, typed", { exact: true });
  assert.ok(
    await box.evaluate(({ scrollWidth, clientWidth }) => 0 < scrollWidth && scrollWidth <= clientWidth),
  );
});
