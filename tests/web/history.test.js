import assert from "node:assert/strict";
import { test } from "node:test";
import { Controller } from "../../web/state/controller.js";
import { History } from "../../web/state/history.js";
import { OPENING } from "../../web/state/presets.js";
import { fakeLanes } from "./lanes.js";

function setUp(t) {
  const { pass } = fakeLanes(t);
  const controller = new Controller(OPENING);
  const history = new History(controller);
  const alpha = () => controller.experiment.steps.at(-1).alpha;
  const set = (value, gesture) => controller.setParams({ alpha: value }, { gesture });
  /** Alpha after each of as many undos as there are. */
  const undoAll = () => {
    const values = [];
    while (history.canUndo) {
      history.undo();
      values.push(alpha());
    }
    return values;
  };
  return { controller, history, alpha, set, undoAll, pass };
}

test("undo and redo walk the changes, and a new change ends the redos", (t) => {
  const { history, alpha, set, undoAll } = setUp(t);
  for (const value of [1, 2]) set(value);
  assert.deepEqual(undoAll(), [1, 0.1]);
  history.undo();
  history.redo();
  assert.deepEqual([alpha(), history.canRedo], [1, true]);
  set(5);
  assert.deepEqual([history.canRedo, undoAll()], [false, [1, 0.1]]);
});

test("a run of key presses on a slider is one step, until it is left alone or another is moved", async (t) => {
  const { set, undoAll, pass } = setUp(t);
  for (const value of [1, 2]) set(value, "alpha");
  await pass(1000);
  set(3, "alpha");
  set(4, "other");
  assert.deepEqual(undoAll(), [3, 2, 0.1]);
});

test("a drag is one step however long it pauses, and the next drag is another", async (t) => {
  const { history, set, undoAll, pass } = setUp(t);
  for (const values of [
    [1, 2],
    [3, 4],
  ]) {
    history.press();
    set(values[0], "alpha");
    await pass(5000);
    set(values[1], "alpha");
    history.release();
  }
  assert.deepEqual(undoAll(), [2, 0.1]);
});

test("a minor change is no step, and ends no redo", (t) => {
  const { controller, history, set } = setUp(t);
  set(1);
  history.undo();
  controller.setView({ metric: "f1" }, { minor: true });
  assert.deepEqual([history.canUndo, history.canRedo], [false, true]);
});

test("the newest 200 steps are kept", (t) => {
  const { set, undoAll } = setUp(t);
  for (let value = 1; value <= 205; value++) set(value);
  const values = undoAll();
  assert.deepEqual([values.length, values.at(-1)], [200, 5]);
});
