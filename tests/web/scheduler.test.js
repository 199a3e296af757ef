import assert from "node:assert/strict";
import { test } from "node:test";
import { Scheduler } from "../../web/engine/scheduler.js";
import { fakeLanes } from "./lanes.js";

/** A scheduler whose watches all ask about one value, which `set` changes. */
function setUp(t) {
  const scheduler = new Scheduler(() => {});
  const lanes = fakeLanes(t);
  let value = 0;
  const watch = (compute, how) =>
    scheduler.add({
      request: () => (value === null ? null : { compute, value }),
      notify() {},
      slow: false,
      first: false,
      ...how,
    });
  const set = (next, gesture) => {
    value = next;
    scheduler.changed(gesture);
    return lanes.pass();
  };
  return { scheduler, watch, set, ...lanes };
}

const asked = (jobs) =>
  jobs.map(({ requests }) => requests.map(({ compute, value }) => `${compute}${value}`).join());

test("quick watches share a job, and an unchanged request is not sent again", async (t) => {
  const { watch, set, quick, pass } = setUp(t);
  const [a, b] = [watch("a"), watch("b")];
  await pass();
  await quick[0].answer("A", "B");
  assert.deepEqual([a.data, a.current, b.data, b.current], ["A", true, "B", true]);
  await set(0);
  assert.deepEqual(asked(quick), ["a0,b0"]);
});

test("the main picture goes ahead of the others, but not for ever", async (t) => {
  const { watch, quick, slow, pass } = setUp(t);
  watch("search", { slow: true });
  watch("main", { first: true });
  await pass();
  assert.deepEqual([asked(quick), asked(slow)], [["main0"], []]);
  await pass(500);
  await pass();
  assert.deepEqual(asked(slow), ["search0"]);
});

test("a drag keeps one job running and only its newest value waiting, and paints what trails", async (t) => {
  const { watch, set, quick } = setUp(t);
  const a = watch("a");
  for (const value of [1, 2, 3]) await set(value, "drag");
  await quick[0].answer("one");
  assert.deepEqual([a.data, a.current], ["one", false]);
  await quick[1].answer("three");
  assert.deepEqual([asked(quick), a.data, a.current], [["a1", "a3"], "three", true]);
});

test("outside a drag a late answer is dropped, and asked for again if it is wanted after all", async (t) => {
  const { watch, set, quick } = setUp(t);
  const a = watch("a");
  await set(1);
  await set(2);
  quick[0].reply(0, { data: "one" });
  assert.equal(a.data, undefined);
  await set(1);
  await quick[0].answer();
  assert.deepEqual(asked(quick), ["a1", "a1"]);
});

test("a job that no one wants any more is cancelled after half a second", async (t) => {
  const { watch, set, quick, pass } = setUp(t);
  watch("a");
  await set(1);
  await set(2);
  await pass(499);
  assert.equal(quick[0].isCancelled, false);
  await pass(1);
  assert.deepEqual([quick[0].isCancelled, asked(quick)], [true, ["a1", "a2"]]);
});

test("slow work waits for a pause in a drag, and then replaces its own job", async (t) => {
  const { watch, set, slow, pass } = setUp(t);
  watch("a", { slow: true });
  await pass();
  for (const value of [1, 2]) await set(value, "drag");
  assert.deepEqual(asked(slow), ["a0"]);
  await pass(150);
  assert.deepEqual([asked(slow), slow[0].isCancelled], [["a0", "a2"], true]);
});

test("progress, a partial answer and an error each reach the watch", async (t) => {
  const { watch, slow, pass } = setUp(t);
  const a = watch("a", { slow: true });
  await pass();
  slow[0].reply(0, { partial: true, progress: 0.5, data: "half" });
  assert.deepEqual([a.data, a.progress, a.growing, a.current], ["half", 0.5, true, false]);
  slow[0].reply(0, { error: { code: "singular", message: "No." } });
  assert.deepEqual([a.error.code, a.current], ["singular", true]);
});

test("cancelled work stays stopped until it is resumed", async (t) => {
  const { scheduler, watch, set, slow, pass } = setUp(t);
  const a = watch("a", { slow: true });
  await pass();
  scheduler.cancel();
  await set(0);
  assert.deepEqual([a.stopped, slow[0].isCancelled, slow.length], [true, true, 1]);
  scheduler.resume();
  await pass();
  assert.deepEqual([a.stopped, asked(slow)], [false, ["a0", "a0"]]);
});

test("an earlier answer does not outlast a failure or a cancellation", async (t) => {
  const { scheduler, watch, set, quick } = setUp(t);
  const a = watch("a");
  await set(1);
  await quick[0].answer("one");
  await set(2);
  assert.equal(a.data, "one");
  quick[1].reply(0, { error: { code: "singular", message: "No." } });
  assert.equal(a.data, undefined);
  await quick[1].answer();
  await set(3);
  await quick[2].answer("three");
  await set(4);
  scheduler.cancel();
  assert.deepEqual([a.data, a.stopped], [undefined, true]);
});

test("a slow answer is there at once for a chart that comes back to it, and ends the work in hand", async (t) => {
  const { watch, set, slow, pass } = setUp(t);
  const first = watch("a", { slow: true });
  await pass();
  await slow[0].answer("zero");
  first.stop();
  const a = watch("a", { slow: true });
  await pass();
  assert.deepEqual([a.data, a.current], ["zero", true]);
  await set(1);
  await set(0);
  assert.deepEqual([a.data, a.current, asked(slow), slow[1].isCancelled], ["zero", true, ["a0", "a1"], true]);
});

test("a watch that wants nothing, or has stopped, costs no work and takes no answer", async (t) => {
  const { scheduler, watch, set, quick, slow, pass } = setUp(t);
  const a = watch("a", { slow: true });
  await set(null);
  assert.deepEqual([quick, slow, scheduler.watches], [[], [], []]);
  await set(1);
  a.stop();
  slow[0].reply(0, { data: "one" });
  await pass(300);
  assert.deepEqual([a.data, slow[0].isCancelled], [undefined, true]);
});
