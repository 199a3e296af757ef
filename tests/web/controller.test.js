import assert from "node:assert/strict";
import { test } from "node:test";
import { Controller, ROW_KEYS } from "../../web/state/controller.js";
import { OPENING } from "../../web/state/presets.js";
import { fakeLanes } from "./lanes.js";

const SVM = { label: "Mine", steps: [{ type: "SVC", gamma: 2 }] };
const gammasOf = ({ experiment }) =>
  [experiment, ...experiment.variants].map(({ steps }) => steps.at(-1).gamma);

test("a change that is not valid throws, changes nothing and tells no one", () => {
  const controller = new Controller(OPENING);
  const before = controller.experiment;
  controller.addEventListener("change", () => assert.fail("It fired."));
  assert.throws(() => controller.setParams({ alpha: -1 }), /alpha/);
  assert.throws(() => controller.setView({ epoch: 0.5 }), /view.epoch/);
  assert.equal(controller.experiment, before);
});

test("a parameter is set for one variant, for the experiment alone, or for all", () => {
  const controller = new Controller({ ...OPENING, variants: [SVM] });
  controller.setParams({ gamma: 3 }, { variant: 0 });
  assert.deepEqual(gammasOf(controller), [1, 3]);
  controller.setParams({ gamma: 4 }, { variant: null });
  assert.deepEqual(gammasOf(controller), [4, 3]);
  controller.setParams({ gamma: 5 });
  assert.deepEqual(gammasOf(controller), [5, 5]);
});

test("a look opens one model until it changes, and is counted for as long as the test rows last", () => {
  const controller = new Controller({ ...OPENING, variants: [SVM] });
  const sealed = controller.experiment;
  controller.reveal();
  controller.reveal();
  assert.deepEqual(
    [controller.isUnsealed(), controller.isUnsealed({ variant: 0 }), controller.view.looks],
    [true, false, 1],
  );
  controller.setParams({ gamma: 3 }, { variant: 0 });
  assert.equal(controller.isUnsealed(), true);
  controller.setParams({ alpha: 2 });
  assert.deepEqual([controller.isUnsealed(), controller.view.looks], [false, 1]);
  controller.setParams({ "split.randomState": 1 });
  assert.equal(controller.view.looks, undefined);
  controller.replace(sealed);
  assert.equal(controller.view.looks, 1);
});

test("a watch is given only what it needs, and is asked again only when that changes", async (t) => {
  const { quick, pass } = fakeLanes(t);
  const controller = new Controller(OPENING);
  controller.watch({ compute: "summary", needs: ROW_KEYS }, () => {});
  await pass();
  assert.deepEqual(Object.keys(quick[0].requests[0].experiment), ["data", "split"]);
  assert.equal(controller.status.busy, true);
  await quick[0].answer({});
  controller.setParams({ alpha: 2 });
  await pass();
  assert.deepEqual([quick.length, controller.status.busy], [1, false]);
});

test("the test rows go to the worker for the revealed model alone", (t) => {
  const { quick } = fakeLanes(t);
  const controller = new Controller(OPENING);
  controller.reveal();
  for (const options of [{}, { params: { alpha: 2 } }, { epoch: 3 }]) controller.compute("scores", options);
  assert.deepEqual(
    quick.map(({ requests }) => requests[0].unsealed),
    [true, false, false],
  );
});

test("one answer comes as a promise, and a refusal as the library's error", async (t) => {
  const { quick } = fakeLanes(t);
  const controller = new Controller(OPENING);
  const [answer, refusal] = [controller.compute("scores", {}), controller.compute("gram", {})];
  quick[0].reply(0, { partial: true, data: "part" });
  quick[0].reply(0, { data: "whole" });
  quick[1].reply(0, { error: { code: "not-supported", message: "No kernel." } });
  await assert.rejects(refusal, { name: "KernelscopeError", code: "not-supported" });
  assert.equal(await answer, "whole");
});
