// What the random walk in ./walk cannot reach: old formats, damage, and a reload in the middle of a write.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importTable } from "../../web/state/acts/data.js";
import { changeSearch } from "../../web/state/acts/search.js";
import {
  deleteExperiment,
  duplicateExperiment,
  listExperiments,
  renameExperiment,
} from "../../web/state/keeping/list.js";
import { OPENING } from "../../web/state/presets.js";
import { normalizeForPage } from "../../web/state/view.js";
import { tableOf } from "./walk/acts.js";
import { Browser, workOf } from "./walk/browser.js";

const fixture = (path) => JSON.parse(readFileSync(new URL(`../fixtures/${path}`, import.meta.url), "utf8"));
const gammaOf = (tab) => tab.controller.experiment.steps.at(-1).gamma;
const titlesIn = async (tab) => (await listExperiments(tab.session)).map(({ title }) => title).sort();

async function tabWith(browser, gamma) {
  const tab = await browser.newTab();
  tab.controller.setParams({ gamma });
  await tab.session.save();
  return tab;
}

test("the first release's autosave becomes a stored experiment, once", async () => {
  for (const { autosave } of fixture("v1/sessions.json")) {
    const browser = new Browser();
    browser.local.set("autosave", autosave);
    const expected = normalizeForPage(JSON.parse(autosave));
    const tab = await browser.newTab();
    assert.deepEqual([tab.controller.experiment, tab.session.history.canUndo], [expected, false]);
    assert.deepEqual((await browser.newTab()).controller.experiment, expected);
    assert.deepEqual(
      [[...(await browser.stored()).values()], browser.local.get("autosave")],
      [[workOf(expected)], null],
    );
  }
});

test("an autosave that cannot be stored stays where it is", async () => {
  const browser = Object.assign(new Browser(), { isFull: true });
  const [{ autosave }] = fixture("v1/sessions.json");
  browser.local.set("autosave", autosave);
  const tab = await browser.newTab();
  assert.deepEqual([browser.local.get("autosave"), Boolean(tab.session.problem)], [autosave, true]);
  browser.isFull = false;
  await browser.newTab();
  assert.deepEqual([(await browser.stored()).size, browser.local.get("autosave")], [1, null]);
});

// Never change this fixture: it is what browsers hold.
test("a database of version 1 opens whole", async () => {
  const { experiments, tables } = fixture("database-1.json");
  const browser = new Browser();
  for (const record of experiments)
    await browser.database.update(
      record.key,
      () => record,
      (key) => tables[key],
    );
  const tab = await browser.newTab();
  assert.deepEqual(await titlesIn(tab), ["Week 1", "table 1: Kernel ridge, RBF"]);
  for (const { key, experiment } of experiments) {
    assert.equal(await tab.session.openStored(key), true);
    const { data, steps } = tab.controller.experiment;
    assert.equal(steps.at(-1).gamma, experiment.steps.at(-1).gamma);
    assert.equal(JSON.stringify(data.table), tables[experiment.data.table]);
  }
});

test("a record of a newer format is reported, and left as it is", async () => {
  const browser = new Browser();
  const { session } = await tabWith(browser, 7);
  const newer = await browser.database.update(session.current.key, (record) => ({
    ...record,
    experiment: { kernelscope: 99 },
  }));
  const tab = await tabWith(browser, 8);
  assert.match(tab.said.join(), /could not be restored.*version 99/);
  assert.deepEqual(await browser.database.get(newer.key), newer);
});

test("a reload in the middle of saving loses nothing and makes no copy", async () => {
  for (let turns = 0; turns < 12; turns++) {
    const browser = new Browser();
    const tab = await tabWith(browser, 7);
    tab.controller.setParams({ gamma: 8 });
    for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate);
    await tab.reload();
    assert.deepEqual([gammaOf(tab), [...(await browser.stored()).values()], tab.said], [8, [tab.work], []]);
  }
});

test("without Web Locks, a tab whose work was written over gets it back as a copy, and is told", async () => {
  const browser = new Browser({ hasLocks: false });
  const first = await tabWith(browser, 7);
  await tabWith(browser, 8);
  await first.reload();
  assert.equal(gammaOf(first), 7);
  assert.match(first.said.join(), /was changed in another tab/);
  assert.deepEqual(await titlesIn(first), ["Moons: Kernel ridge, RBF", "Moons: Kernel ridge, RBF (copy)"]);
});

test("a large table is stored once, and goes with the last experiment that uses it", async () => {
  const browser = new Browser();
  const { controller, session } = await browser.newTab();
  importTable(controller, tableOf(1, true));
  await duplicateExperiment(session, session.current.key);
  const records = await browser.database.list();
  assert.deepEqual(records[0].tables, records[1].tables);
  const isStored = async () => (await browser.database.tables(records[0].tables)).size === 1;
  await deleteExperiment(session, records[0].key);
  assert.equal(await isStored(), true);
  const undo = await deleteExperiment(session, records[1].key);
  assert.equal(await isStored(), false);
  await undo();
  assert.equal(await isStored(), true);
});

test("a name given in one tab outlasts another tab's saving, and a look changes no date", async () => {
  const browser = new Browser();
  const [first, second] = [await tabWith(browser, 7), await browser.newTab()];
  await renameExperiment(second.session, second.session.current.key, " Week 1 ");
  first.controller.setParams({ gamma: 8 });
  const [before] = await listExperiments(first.session);
  first.controller.setView({ tab: "data" }, { minor: true });
  assert.deepEqual([before.title, await listExperiments(first.session)], ["Week 1", [before]]);
});

test("a search on offer becomes the experiment's own without reaching its variants", async () => {
  const { controller, session } = await new Browser().newTab();
  session.open({ ...OPENING, variants: [{ label: "Linear", steps: [{ type: "LogisticRegression" }] }] });
  assert.equal(controller.experiment.search, null);
  changeSearch(controller, { scoring: "f1" });
  assert.deepEqual([controller.experiment.search.scoring, controller.variant(0).search], ["f1", null]);
});

test("large tables of held-out rows are stored apart too", async () => {
  const browser = new Browser();
  const tab = await browser.newTab();
  const { data } = tableOf(1, true);
  tab.session.open({ ...OPENING, data: { ...data, test: { table: tableOf(2, true).data.table } } });
  await tab.session.save();
  const [{ tables }] = await browser.database.list();
  assert.deepEqual([tables.length, (await browser.newTab()).work], [2, tab.work]);
});
