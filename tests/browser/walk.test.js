// A short seeded walk of two real tabs. tests/web/walk is the long one. To add an act, add a line to ACTS.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import {
  experimentOf,
  labExperiment,
  linkTo,
  openPage,
  openTab,
  PAGE_URL,
  press,
  settled,
  typeValue,
} from "./support.js";
import { anotherTab, reload } from "./tabs.js";

const { FUZZ_RUNS = 2, FUZZ_SEED = 1 } = process.env;
const pick = (list, at) => list[at % list.length];

async function openLink(page, at) {
  const label = `link ${at} ${await page.evaluate("history.length")}`;
  await page.goto(
    PAGE_URL + linkTo(labExperiment({ generator: "xor", nSamples: 60 }, { type: "SVC" }, { label })),
  );
  await page.waitForFunction(
    (wanted) =>
      document.querySelector("ks-app").shadowRoot.querySelector("ks-lab")?.controller.experiment.label ===
      wanted,
    label,
  );
}

/** An edit may replace its tab's work. An opening must leave it stored, and a look must leave it in hand too. */
const ACTS = {
  setGamma: ["edit", (page, at) => typeValue(page, "gamma", at + 2)],
  setAnotherGamma: ["edit", (page, at) => typeValue(page, "gamma", 1 / (at + 2))],
  chooseData: ["edit", (page, at) => press(page, pick(["Moons", "Iris"], at))],
  undo: ["edit", (page) => page.getByRole("tab", { selected: true }).press("Control+z")],
  openLink: ["opening", openLink],
  startOver: ["opening", (page) => press(page, "Start over")],
  visit: ["look", (page, at) => openTab(page, pick(["Fit", "Data", "Tune", "Compare", "Inside"], at))],
  reload: ["look", reload],
};

const workOf = ({ view, ...sections }) => JSON.stringify(sections);

/** Opening the list waits for the tab's saving. */
async function storedWork(page) {
  await press(page, "Experiments");
  await page.locator("ul[aria-busy=false]").waitFor({ state: "attached" });
  await press(page, "Close");
  const records = await page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("kernelscope"));
    return result(database.transaction("experiments").objectStore("experiments").getAll());
  });
  return records.map(({ experiment }) => workOf(experiment));
}

/** The model holds each tab's work, whether the tab made that itself, and all the work that is stored. */
const commandOf =
  (name, [kind, act]) =>
  ([at, value]) => ({
    check: () => true,
    toString: () => `tab ${at}: ${name}(${value})`,
    async run(model, pages) {
      const [page, own, other] = [pages[at], model.tabs[at], model.tabs[1 - at]];
      await page.bringToFront();
      await act(page, value);
      await settled(page);
      const [work, stored] = [workOf(await experimentOf(page)), await storedWork(page)];
      for (const earlier of model.stored) {
        const mayGo = kind === "edit" && earlier === own.work && !(other.isAuthor && other.work === earlier);
        assert.ok(mayGo || stored.includes(earlier), `Lost: ${earlier}`);
      }
      // A tab that only looked at the other's experiment catches up with it on a reload.
      if (kind === "look" && (own.isAuthor || name !== "reload")) assert.equal(work, own.work);
      if (kind === "look") assert.deepEqual(stored, model.stored);
      assert.equal(workOf(await experimentOf(pages[1 - at])), other.work);
      if (kind !== "look" && work !== own.work) own.isAuthor = name !== "undo" && stored.includes(work);
      if (kind === "edit" && name !== "undo" && work !== own.work) assert.ok(stored.includes(work));
      Object.assign(own, { work });
      Object.assign(model, { stored });
    },
  });

test("two real tabs lose no work, and looking changes nothing", async (t) => {
  const commands = Object.entries(ACTS).map(([name, act]) =>
    fc.tuple(fc.nat(1), fc.nat(20)).map(commandOf(name, act)),
  );
  const walk = async (steps) => {
    const first = await openPage(t);
    await typeValue(first, "gamma", 1.5);
    const stored = await storedWork(first);
    const pages = [first, await anotherTab(first)];
    const tabs = [true, false].map((isAuthor) => ({ work: stored[0], isAuthor }));
    await fc.asyncModelRun(() => ({ model: { tabs, stored }, real: pages }), steps);
    for (const page of pages) await page.close();
  };
  const steps = fc.array(fc.oneof(...commands), { minLength: 12, maxLength: 12 });
  await fc.assert(fc.asyncProperty(steps, walk), {
    numRuns: Number(FUZZ_RUNS),
    seed: Number(FUZZ_SEED),
    endOnFailure: true,
  });
});
