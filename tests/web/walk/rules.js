// The five rules of docs/architecture.md, checked after each step of the walk. To add a check, add a function.
// A step has: `group` and `name` of the act, its `result`, the `tab` that it was done in, the `other` tab, and
// `before` and `after`, each as `stateOf` gives it.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { KernelscopeError, runExperiment } from "../../../js/index.js";
import { workOf } from "./browser.js";
import { FORMULA_RULES } from "./formulas.js";
import { TUNE_RULES } from "./tuning.js";

export async function stateOf(tab, other) {
  const unsaved = [tab, other].flatMap(({ session }) =>
    session.unsaved.map((copy) => [copy.key, workOf(copy.experiment)]),
  );
  const { controller, session, work } = tab;
  return {
    stored: await tab.browser.stored(),
    unsaved,
    work,
    otherWork: other.work,
    experiment: controller.experiment,
    identity: controller.identity,
    key: session.current.key,
    isAuthor: session.current.isAuthor || !session.current.isSaved,
    said: tab.said.length,
  };
}

const worksIn = ({ stored, unsaved }) => [...stored.values(), ...unsaved.map(([, work]) => work)];

export const RULES = {
  ...TUNE_RULES,
  ...FORMULA_RULES,

  "1: an act replaces no work but what its own tab had in hand"({ group, result, before, after }) {
    const isEdit = group === "EDITS" && after.identity === before.identity;
    // What is unsaved lives in its page, under the mark, and its record is only an earlier state of it.
    const isOutdated = (key) => before.unsaved.some(([own]) => own === key);
    const kept = [
      ...[...before.stored].filter(([key]) => !isOutdated(key)),
      ...(group === "RELOADS" ? [] : before.unsaved),
    ];
    for (const [key, work] of kept) {
      if ((group === "DELETIONS" && key === result) || (isEdit && work === before.work)) continue;
      assert.ok(worksIn(after).includes(work), `Lost: ${work.slice(0, 300)}`);
    }
  },

  "1: a change is stored, or else the mark shows"({ group, tab, before, after }) {
    if (group === "EDITS" && after.identity === before.identity && after.work !== before.work) {
      const isAsItOpened = tab.session.current.revision === 0 && tab.session.current.isSaved;
      assert.ok(worksIn(after).includes(after.work) || isAsItOpened);
    }
    assert.equal(Boolean(tab.session.problem), tab.session.unsaved.length > 0);
    if (!tab.browser.isFull) assert.equal(tab.session.problem, "");
  },

  "1: a person's own table is never replaced by other data"({ name, before, after }) {
    if (name === "chooseData" && before.experiment.data.table)
      assert.notEqual(after.identity, before.identity);
  },

  "1: a reload brings back the tab's own work, or says that it cannot"({ group, tab, before, after }) {
    if (group !== "RELOADS" || !before.isAuthor || after.work === before.work) return;
    assert.match(tab.said.slice(before.said).join(), /could not be restored.*table/);
  },

  "1: no tab writes over the work that the other has in hand"({ group, other, before, after }) {
    assert.equal(after.otherWork, before.otherWork);
    const { key, isAuthor } = other.session.current;
    const isProtected = other.browser.hasLocks && isAuthor && before.stored.get(key) === before.otherWork;
    if (isProtected && group !== "DELETIONS") assert.equal(after.stored.get(key), before.otherWork);
  },

  "1: the first search replaces no model that a person has set"({ name, before, after }) {
    const [was, now] = [before, after].map(({ experiment }) => experiment);
    if (name === "endFirstSearch" && !was.view.firstModel?.isPending) assert.equal(now, was);
    const isSet = ["setParam", "drag", "chooseModel", "toggleScaling", "adoptVariant"].includes(name);
    if (isSet && !isDeepStrictEqual(now.steps, was.steps)) assert.equal(now.view.firstModel, undefined);
  },

  "2: looking changes nothing"({ group, before, after }) {
    if (group === "LOOKS") assert.equal(after.work, before.work);
  },

  async "3 and 4: the scores on show are the library's for the experiment as it stands"({
    tab,
    before,
    after,
  }) {
    if (after.work === before.work) return;
    const { data, error } = await tab.scores();
    const experiment = { ...after.experiment, search: null, variants: [] };
    const result = await runExperiment(experiment).catch((refusal) => refusal);
    if (result instanceof KernelscopeError) return assert.ok(error);
    assert.equal(error, null);
    for (const { name, model } of data.parts) assert.deepEqual(model, result.scores[name]);
  },

  "5: a notice names no JSON key and no unrounded number"({ tab, before }) {
    for (const text of tab.said.slice(before.said))
      assert.doesNotMatch(text, /"\w+":|\w\[\d+\]|\w__\w|\d\.\d{7}/);
  },
};
