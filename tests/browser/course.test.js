// Questions, tasks, live numbers and Hand in, in the page that `kernelscope build` makes.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, scratch } from "../cli/support.js";
import { command, MOONS, urlOf } from "./publishing.js";
import { assertAccessible, downloadOf, openPage, PHONE, press, settled, typeValue } from "./support.js";

const fixture = (name) => readFileSync(join(ROOT, "tests/fixtures/v1/hand-in", name), "utf8");
const LESSON = fixture("margins.md");
const HANDED_IN = JSON.parse(fixture("margins.handin.json"));
const COUNT = HANDED_IN.answers["question-how-many-support-vectors-are-there"];
const folder = scratch({
  "margins.md": LESSON,
  "search.md": [
    "# Search\n\n```figure",
    JSON.stringify({
      ...MOONS,
      search: { grid: { C: [0.1, 10] }, nested: 2 },
      split: { validationSize: 0.2 },
    }),
    "```",
    ...[
      "data.rows",
      "search.bestScore",
      "search.nested.meanScore",
      "scores.train.rocAuc",
      "fit.supportVectors",
    ].map((path) => `{eval}\`${path}:.9g\``),
  ].join("\n"),
  "other.md": "# Other\n\nWords.",
  "edited/margins.md": LESSON.replace(":::{question}\n", ":::{question}\nA new first question?\n:::\n\n$&")
    .replace("Those with", "The ones with")
    .replace('"gamma": 1 }', '"gamma": 2 }')
    .replace('"min": 0.85', '"min": 0.8'),
});
await command(folder, "build", "margins.md", "other.md", "-o", "course.html");
await command(folder, "build", "margins.md", "--assignment", "-o", "assignment.html");
await command(folder, "build", "edited/margins.md", "-o", "edited.html");
const url = urlOf(folder, "course.html");
const hash = "#lessons/margins";

const item = (page, name) => page.getByRole("group", { name, exact: true });
const says = (scope, text) => scope.getByText(text).first().waitFor();
const typedIn = (scope, label) => scope.getByLabel(`${label}, typed`).first().inputValue();

async function slide(scope, label, value) {
  await scope.scrollIntoViewIfNeeded();
  const field = scope.getByLabel(`${label}, typed`);
  await field.fill(String(value));
  await field.press("Enter");
  await settled(scope.page());
}

async function answerAll(page) {
  await page.getByRole("radio", { name: /Those with/ }).check();
  await page.getByLabel("A larger gamma").check();
  await page.getByLabel("A larger C").check();
  await page.getByLabel("Your answer to Question 3").fill(COUNT);
  await page.getByLabel("Your answer to Question 4").fill(HANDED_IN.answers.why);
  await slide(item(page, "Task 1"), "C", 100);
}

test("a question tells right from wrong, with feedback, and shows its solution after a try", async (t) => {
  const page = await openPage(t, { url, hash, viewport: PHONE });
  const [one, several, number] = [1, 2, 3].map((n) => item(page, `Question ${n}`));
  await press(one, "Check");
  await says(one, "Choose first.");
  assert.equal(await one.getByText("Solution").isVisible(), false);
  await one.getByLabel("All of them").check();
  assert.equal(await one.getByText("The hinge is flat.").count(), 0);
  await press(one, "Check");
  for (const text of ["Not yet.", "The hinge is flat.", "Solution"]) await says(one, text);
  await several.getByLabel("A larger C").check();
  await press(several, "Check");
  await says(several, "There is more to choose.");
  for (const [typed, verdict] of [
    ["ten", "not a number"],
    ["1", "Not yet."],
    [COUNT, "Right."],
  ]) {
    await number.getByRole("textbox").fill(typed);
    await number.getByRole("textbox").press("Enter");
    await says(number, verdict);
  }
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
});

test("a live number follows its figure and minds the seal, and a goal follows the reader", async (t) => {
  const page = await openPage(t, { url, hash });
  const shown = () => page.locator("ks-number span").allInnerTexts();
  assert.notEqual((await shown())[0], COUNT);
  await typeValue(page, "C", 100);
  assert.deepEqual(await shown(), [COUNT, "(sealed)"]);
  await press(page.locator("#figure-1"), "Reveal");
  assert.match((await shown())[1], /^\d+%$/);

  const task = item(page, "Task 1");
  await says(task, "Support vectors: at most 20");
  for (const [C, verdict] of [
    [100, "Goal met"],
    [0.2, "Goal not met yet"],
    [900, "Goal not met yet"],
  ]) {
    await slide(task, "C", C);
    assert.equal(await task.locator(".verdict").innerText(), verdict);
  }
  await says(task, "C must be at most 500");
  await press(task, "Full screen");
  const goal = task.locator(".verdict");
  assert.ok(await goal.evaluate((one) => one.getRootNode().host.assignedSlot.closest(".screen") !== null));
  await task.getByText("One setting that works").waitFor({ state: "hidden" });
  assert.ok(await goal.isVisible());
});

test("the page computes the numbers that the command does, for a search too", async (t) => {
  await command(folder, "build", "search.md");
  const page = await openPage(t, { url: urlOf(folder, "search.html") });
  const built = await page.locator("ks-number").evaluateAll((all) => all.map(({ innerHTML }) => innerHTML));
  assert.equal(built.filter((text) => Number(text) > 0).length, 5);
  assert.deepEqual(await page.locator("ks-number span:not(.waiting)").allInnerTexts(), built);
});

test("work outlasts a second tab, a reload and an edit of the lesson", async (t) => {
  const page = await openPage(t, { url, hash });
  const other = await page.context().newPage();
  await other.goto(url + hash);
  await typeValue(other, "C", 7);
  await answerAll(page);
  await press(item(other, "Question 1"), "Check");
  await says(item(page, "Question 1"), "Right.");
  await other.close();
  await page.reload();
  assert.deepEqual([await typedIn(page, "C"), await typedIn(item(page, "Task 1"), "C")], ["7", "100"]);
  await page.goto(`${url}#lessons`);
  await says(page, "3 of 5 questions and tasks done");
  await settled(page);
  const colours = await page
    .locator("ks-lesson-picture canvas")
    .first()
    .evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
  assert.ok(colours > 50);
  await assertAccessible(page);

  writeFileSync(join(folder, "course.html"), readFileSync(join(folder, "edited.html")));
  t.after(() => command(folder, "build", "margins.md", "other.md", "-o", "course.html"));
  await page.reload();
  assert.equal(await page.getByLabel("Your answer to Question 1").inputValue(), "");
  assert.equal(await page.getByLabel("Your answer to Question 5").inputValue(), HANDED_IN.answers.why);
  assert.deepEqual([await typedIn(page, "C"), await typedIn(item(page, "Task 1"), "C")], ["1", "100"]);
  await item(page, "Task 1").getByText("Goal met").waitFor();
  await page.getByLabel("All of them").check();
  await typeValue(page, "C", 3);
  const earlier = await page.locator("ks-hand-in dl").textContent();
  assert.match(earlier, /Those with/);
  assert.match(earlier, /"C":7/);

  await press(page, "Clear my work…");
  await press(page, "Clear it");
  assert.deepEqual(
    [await typedIn(page, "C"), await page.getByLabel("All of them").isChecked()],
    ["1", false],
  );
});

test("an assignment marks nothing, and is handed in even where the browser keeps nothing", async (t) => {
  const init = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  };
  const page = await openPage(t, { url: urlOf(folder, "assignment.html"), init });
  assert.equal(await page.getByText(/Not saved|Check|Solution|One setting that works/).count(), 0);
  await answerAll(page);
  await says(page, "Not saved: this browser");
  await says(page, "5 of 5 questions and tasks answered");
  await page.getByLabel("Your name").fill(HANDED_IN.name);
  const { name, bytes } = await downloadOf(page, () => press(page, "Hand in"));
  const { experiments, ...rest } = JSON.parse(bytes);
  assert.equal(name, "margins-Student-Ä.handin.json");
  assert.deepEqual({ ...rest, experiments: HANDED_IN.experiments }, HANDED_IN);
  assert.equal(experiments.few.steps[0].C, 100);
  await page.getByLabel("More rows").check();
  await says(page, "Press Hand in again");
});

const openHandIn = (page, text) =>
  page
    .locator("ks-hand-in [type=file]")
    .setInputFiles({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(text) });

test("a hand-in opens in its lesson, and replaces work only when asked to", async (t) => {
  const page = await openPage(t, { url: urlOf(folder, "assignment.html") });
  const open = (handIn) => openHandIn(page, JSON.stringify(handIn));
  const why = page.getByLabel("Your answer to Question 4");
  await open(HANDED_IN);
  await says(page, "“mine.json” was opened.");
  await says(page, "5 of 5 questions and tasks answered");
  await says(item(page, "Task 1"), "Goal met");
  await page.reload();
  assert.equal(await typedIn(item(page, "Task 1"), "C"), "100");
  const { experiments, ...rest } = JSON.parse((await downloadOf(page, () => press(page, "Hand in"))).bytes);
  assert.deepEqual({ ...rest, experiments: HANDED_IN.experiments }, HANDED_IN);
  assert.equal(experiments.few.steps[0].C, 100);

  await why.fill("Second thoughts");
  await open(HANDED_IN);
  await says(page, "differs from what is here in Question 4. This");
  await assertAccessible(page);
  await press(page, "Keep mine");
  assert.equal(await why.inputValue(), "Second thoughts");
  await open({ ...HANDED_IN, answers: { ...HANDED_IN.answers, gone: "1" }, experiments: { few: {} } });
  await press(page, "Replace it");
  await says(page, 'except for "gone" and Task 1, which this lesson cannot take');
  assert.equal(await why.inputValue(), HANDED_IN.answers.why);
  assert.equal(await typedIn(item(page, "Task 1"), "C"), "100");

  await open({ ...HANDED_IN, lesson: "moons" });
  await says(page, 'was not opened. It was made in the lesson "moons"');
  for (const text of [JSON.stringify(MOONS), "a,b\n1,2"]) {
    await press(page, "Dismiss");
    await openHandIn(page, text);
    await says(page, "not a file that a lesson's Hand in button saved");
  }
});

test("an opened hand-in is as far on as it was, and keeps nothing of another student's", async (t) => {
  const page = await openPage(t, { url, hash });
  await openHandIn(page, JSON.stringify(HANDED_IN));
  await says(page, "5 of 5 questions and tasks done");

  const other = { ...HANDED_IN, name: "Student B", answers: { why: "No idea." }, experiments: {} };
  await openHandIn(page, JSON.stringify(other));
  await says(page, /differs from what is here in your name, Question 1, .*Task 1/);
  await press(page, "Replace it");
  await says(item(page, "Task 1"), "Goal not met yet");
  assert.deepEqual(JSON.parse((await downloadOf(page, () => press(page, "Hand in"))).bytes), other);
});

test("Back takes a dialog away, and cleared work takes its solutions with it", async (t) => {
  const page = await openPage(t, { url, hash: "#lessons/other" });
  await page.goto(url + hash);
  const one = item(page, "Question 1");
  await one.getByLabel("All of them").check();
  await press(one, "Check");
  await press(page, "Clear my work…");
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await page.goForward();
  await says(one, "Solution");
  await press(page, "Clear my work…");
  await press(page, "Clear it");
  assert.equal(await one.getByText("Solution").isVisible(), false);
});

test("a host hears of the score and completion, and keeps the work in place of the browser", async (t) => {
  const init = () => {
    globalThis.kernelscopeHost = {
      restore: () => JSON.parse(window.name || "{}"),
      keep: (state) => Boolean(Object.assign(window, { name: JSON.stringify(state) })),
      report: (report) => Object.assign(globalThis, { report }),
    };
  };
  const page = await openPage(t, { url: urlOf(folder, "course.html"), hash, init });
  const report = () => page.evaluate(() => globalThis.report);
  assert.deepEqual(await report(), { points: 0, possible: 7, isComplete: false });
  await answerAll(page);
  await page.getByLabel("All of them").check();
  for (const n of [1, 2, 3]) await press(item(page, `Question ${n}`), "Check");
  assert.deepEqual(await report(), { points: 6, possible: 7, isComplete: false });
  await page.getByRole("link", { name: "Next Other" }).click();
  await page.waitForFunction(() => globalThis.report.isComplete);
  await page.reload();
  await settled(page);
  assert.deepEqual(await report(), { points: 6, possible: 7, isComplete: true });
  assert.deepEqual(
    await page.evaluate(() => Object.keys(localStorage).filter((key) => /lessons/.test(key))),
    [],
  );
});
