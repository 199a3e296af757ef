// The formula editor in a real browser: in the lab, on a phone, and as a figure's control.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  chartOf,
  choose,
  experimentOf,
  labExperiment,
  openPage,
  openTab,
  PHONE,
  pictureOf,
  press,
  settled,
  tableOf,
  typeValue,
} from "./support.js";
import { reload } from "./tabs.js";
import { isInSight, scrollOf } from "./touch.js";

const boxOf = (scope) => scope.getByRole("textbox", { name: "Kernel formula" }).first();
const saidOf = (scope) => scope.locator("ks-formula-editor #said").first().innerText();
const modelIn = async (page) => (await experimentOf(page)).steps.at(-1);

async function retype(page, text) {
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
  await settled(page);
}

test("by keyboard, a typed formula moves the picture, a mistake leaves it, and one undo takes it all back", async (t) => {
  const page = await openPage(t);
  await page.getByRole("button", { name: "Edit as a formula" }).press("Enter");
  await settled(page);
  const asRbf = await boxOf(page).inputValue();
  assert.match(await saidOf(page), /^A kernel on any rows/);
  const before = await pictureOf(page, "boundary");

  await retype(page, "a * RBF(l) + dot(x, z)");
  assert.notEqual(await pictureOf(page, "boundary"), before);
  assert.match(await page.locator(".typeset").textContent(), /RBF.*ℓ.*⟨/s);
  assert.equal((await tableOf(page, "prior")).columns.length, 5);

  await page.keyboard.type(" * ");
  await settled(page);
  const good = await pictureOf(page, "boundary");
  await page.keyboard.insertText("<img src=x onerror=alert(1)>");
  assert.equal(await page.locator("ks-formula-editor img").count(), 0);
  await boxOf(page).fill("a * RBF(l) + dot(x, z) * gama");
  assert.equal(await page.locator("ks-formula-editor mark").textContent(), "gama");
  assert.equal(await pictureOf(page, "boundary"), good);
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  assert.equal(await boxOf(page).inputValue(), "a * RBF(l) + dot(x, z) ");

  await press(page, "Undo");
  assert.equal(await boxOf(page).inputValue(), asRbf);
  await boxOf(page).fill("gama * dot(x, z)");
  await press(page, "Write gamma");
  assert.equal((await modelIn(page)).kernel, "gamma * dot(x, z)");
});

test("a formula and its lists outlast a reload, and reach Tune, Compare, Inside and the exports", async (t) => {
  const kernel = "a * RBF(l)";
  const model = { type: "SVC", kernel, kernelParams: { a: 1, l: 1 } };
  const page = await openPage(t, { experiment: labExperiment({ generator: "moons", nSamples: 80 }, model) });
  await page.getByRole("slider", { name: "l", exact: true }).press("Home");
  await settled(page);
  assert.ok((await modelIn(page)).kernelParams.l > 0, "a length of zero gives no kernel");
  await typeValue(page, "l", 1);
  await page.getByRole("checkbox", { name: "l", exact: true }).check();
  await typeValue(page, "l[1]", 3);
  await page.getByLabel("Scale the features first").uncheck();
  await settled(page);
  await reload(page);
  assert.deepEqual((await modelIn(page)).kernelParams, { a: 1, l: [1, 3] });
  await press(page, "Export");
  await page.locator("#exports").getByRole("button", { name: "Python" }).click();
  assert.match(await page.locator("dialog pre").innerText(), /a \* RBF\(l\)/);
  await press(page, "Close");
  await openTab(page, "Inside");
  assert.ok((await tableOf(page, "gram")).rows.length > 0);
  await openTab(page, "Compare");
  await page.getByText("Settings", { exact: true }).first().click();
  const card = page.locator(".card").nth(1);
  await press(card, "Edit as a formula");
  await retype(page, "RBF(w)");
  const { steps, variants } = await experimentOf(page);
  assert.deepEqual([steps.at(-1).kernel, variants[0].steps.at(-1).kernel], [kernel, "RBF(w)"]);
  await openTab(page, "Tune");
  assert.ok((await tableOf(page, "candidates")).columns.includes("a"));
});

test("on a phone, one that is no kernel says so and marks its witness", async (t) => {
  const page = await openPage(t, { viewport: PHONE, hasTouch: true, isMobile: true, colorScheme: "dark" });
  const edit = page.getByRole("button", { name: "Edit as a formula" });
  await edit.evaluate((button) => button.scrollIntoView({ block: "center" }));
  await page.evaluate(() => scrollTo(0, 0));
  await edit.tap();
  await settled(page);
  assert.ok(await isInSight(boxOf(page)));
  assert.equal(await scrollOf(page), 0, "the picture stays in sight");
  await choose(page, "Start from an example", "One that is not a kernel");
  assert.match(await saidOf(page), /^Not a kernel\. For rows \d+/);
  const witness = chartOf(page, "boundary").getByText("witness that it is no kernel");
  assert.equal(await witness.count(), 1);
  assert.equal(await page.locator("ks-fit-warnings .warning").count(), 0, "the verdict has said it");
  await assertAccessible(page);
  await choose(page, "Start from an example", "Histogram intersection");
  assert.match(await saidOf(page), /no\s+proof/);
  assert.equal(await witness.count(), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("a search's many warnings leave its whole map on the screen", async (t) => {
  const model = { type: "KernelRidgeClassifier", kernel: "tanh(dot(x, z) + c)", kernelParams: { c: 1 } };
  const page = await openPage(t, { experiment: labExperiment({ generator: "moons", noise: 0.25 }, model) });
  await openTab(page, "Tune");
  await page
    .getByText(/fits had a warning/)
    .nth(1)
    .waitFor();
  assert.ok(await isInSight(chartOf(page, "heat-map")));
});

test("a figure offers its formula as a control, with one slider for each name", async (t) => {
  const page = await openPage(t);
  const model = { type: "KernelRidge", kernel: "RBF(l)", kernelParams: { l: 1 } };
  const view = { charts: ["curve", "prior"], controls: ["kernel", "l"] };
  await page.evaluate(
    (experiment) =>
      document.body.replaceChildren(Object.assign(document.createElement("ks-figure"), { experiment })),
    labExperiment({ generator: "curve" }, model, { view }),
  );
  const figure = page.locator("ks-figure");
  await boxOf(figure).fill("a * RBF(l) * exp(-gamma * norm(x - z))");
  await figure.getByRole("slider", { name: "gamma" }).waitFor();
  assert.deepEqual(await figure.locator("ks-slider label").allInnerTexts(), ["a", "gamma", "l"]);

  // Neither text reaches the experiment, which is as it began.
  await press(figure, "Reset");
  await boxOf(figure).fill("RBF(");
  await typeValue(page, "l", "wide");
  assert.equal(await figure.locator(".warning").count(), 2);
  await press(figure, "Reset");
  assert.equal(await boxOf(figure).inputValue(), "RBF(l)");
  assert.equal(await figure.locator(".warning").count(), 0);
});

test("a name that the model has too is told from the model's, on its slider and in every menu", async (t) => {
  const page = await openPage(t);
  await press(page, "Edit as a formula");
  await retype(page, "RationalQuadratic(l, alpha)");
  await typeValue(page, "formula's alpha", 5);
  await typeValue(page, "alpha", 6);
  const { alpha, kernelParams } = await modelIn(page);
  assert.deepEqual([alpha, kernelParams.alpha], [6, 5]);
  const optionsOf = (label) => page.getByLabel(label).first().locator("option").allTextContents();
  assert.deepEqual(await optionsOf("Parameter to vary"), ["alpha", "l", "formula's alpha"]);

  await openTab(page, "Tune");
  await choose(page, "Add a parameter", "formula's alpha");
  const { columns } = await tableOf(page, "candidates");
  assert.deepEqual(
    columns.filter((name) => name.includes("alpha")),
    ["alpha", "formula's alpha"],
  );
});
