// Messages and their buttons, in the lab and in a figure. tests/web/advice.test.js checks every sentence.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  chartOf,
  experimentOf,
  labExperiment,
  openFiles,
  openPage,
  press,
  settled,
  typeValue,
} from "./support.js";
import { isInSight } from "./touch.js";

const MOONS = { generator: "moons", noise: 0.3 };

/** Gives a lesson's first figure another experiment. */
async function figureOf(t, experiment) {
  const page = await openPage(t, { hash: "#lessons/kernels" });
  const figure = page.locator("ks-figure").first();
  const show = async (given) => {
    await figure.evaluate((element, one) => {
      element.experiment = { kernelscope: 1, ...one };
      element.start();
    }, given);
    await settled(page);
  };
  await show(experiment);
  return { page, figure, show };
}

test("a warning and an error in the lab each have a button that cures them", async (t) => {
  const steps = [
    { type: "PCA", nComponents: 9 },
    { type: "LogisticRegression", maxIter: 1 },
  ];
  const page = await openPage(t, { experiment: labExperiment(MOONS, null, { steps }) });
  assert.match(
    await page.getByRole("alert").first().innerText(),
    /at most 2 principal components, not 9\. Set “components” to 2\./,
  );
  await press(page, "Set components to 2");
  assert.equal(await page.getByRole("alert").count(), 0);
  await assertAccessible(page);
  const cure = page.getByRole("button", { name: /^Set max iter/ });
  assert.ok(await isInSight(cure), "with no scrolling");
  await cure.press("Enter");
  await settled(page);
  assert.equal(await page.locator("ks-fit-warnings .warning").count(), 0);
  assert.equal(await page.locator("ks-fit-warnings :focus").count(), 1, "the keyboard keeps its place");
  await press(page, "Undo");
  assert.equal((await experimentOf(page)).steps[1].maxIter, 1);

  await typeValue(page, "threshold", 5);
  assert.match(await page.getByRole("alert").innerText(), /threshold must be a probability, from 0 to 1/);
  assert.equal((await experimentOf(page)).steps[1].threshold, undefined);
});

test("a notice goes when the experiment changes, or the page does", async (t) => {
  const page = await openPage(t);
  const notice = page.locator(".notice");
  for (const next of [
    () => typeValue(page, "alpha", 2),
    () => page.getByRole("link", { name: "Lessons" }).click(),
  ]) {
    await openFiles(page, ["broken.json", '{ "kernelscope": 1 }']);
    await notice.waitFor();
    await next();
    await notice.waitFor({ state: "detached" });
  }
});

test("a figure's controls, buttons and code follow what it shows", async (t) => {
  const least = (tol) => [
    { type: "PolynomialFeatures", degree: 12 },
    { type: "LinearRegression", tol },
  ];
  const { page, figure, show } = await figureOf(t, {
    data: { generator: "curve" },
    steps: least(1e-12),
    variants: [{ label: "Sound" }, { label: "Classic", steps: least(1e-6) }],
    view: { layout: "switch", metric: "rmse", controls: [{ name: "tol", label: "cutoff" }] },
  });
  const cutoff = figure.getByLabel("cutoff, typed");
  assert.equal(await cutoff.inputValue(), "1e-12");
  await press(figure, "Classic");
  assert.equal(await cutoff.inputValue(), "1e-6");
  assert.match(await figure.locator(".warning").innerText(), /Lower “cutoff”\./);
  await press(figure, "Show code");
  const code = () =>
    figure
      .locator("ks-figure-code")
      .getByLabel("JavaScript")
      .evaluate((box) => box.value ?? box.textContent);
  assert.match(await code(), /console\.log\("truth rmse"/);
  await figure.getByRole("button", { name: /^Set cutoff to/ }).click();
  await settled(page);
  assert.ok(Number(await cutoff.inputValue()) < 1e-6);
  await press(figure, "Sound");
  assert.equal(await cutoff.inputValue(), "1e-12");

  await show({ data: MOONS, steps: [{ type: "SVC" }], view: { charts: ["scatter"] } });
  assert.match(await code(), /makeMoons/);
  assert.doesNotMatch(await code(), /SVC/);
});

test("a regression that cannot be fitted keeps the title of its picture", async (t) => {
  const data = { dataset: "diabetes", features: [0, 1] };
  const page = await openPage(t, {
    experiment: labExperiment(data, { type: "KernelRidge", kernel: "x[0] - z[1]" }),
  });
  assert.deepEqual(await chartOf(page, "boundary").evaluate(({ name, data }) => [name, data === undefined]), [
    "Predicted surface",
    true,
  ]);
});
