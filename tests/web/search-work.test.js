// What becomes of a search that is cancelled, left and resumed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GridSearchCV, makeMoons, runExperiment, SVC } from "../../js/index.js";
import { JOURNAL, Journal } from "../../js/inspect/index.js";
import { Run } from "../../web/engine/worker/run.js";
import { chooseData } from "../../web/state/acts/data.js";
import { changeFolds, stopChecking } from "../../web/state/acts/search.js";
import { LabController } from "../../web/state/lab-controller.js";
import { OPENING, SOURCES } from "../../web/state/presets.js";
import { fakeLanes } from "./lanes.js";
import { tasks } from "./tasks.js";

const watchSearch = (controller) =>
  controller.watch({ compute: "search", needs: ["data", "split", "steps", "search"], slow: true }, () => {});

test("a cancelled search keeps its part, and runs again only when it is resumed or edited", async (t) => {
  const { slow, pass } = fakeLanes(t);
  const controller = new LabController(OPENING);
  let search = watchSearch(controller);
  await pass();
  slow[0].reply(0, { partial: true, progress: 0.5, data: "half" });
  controller.cancel();
  const leaveAndReturn = () => {
    search.stop();
    search = watchSearch(controller);
  };
  const opening = controller.experiment;
  for (const [what, act, shown] of [
    ["a change of view", leaveAndReturn, "half"],
    ["a look at the test rows", () => controller.reveal(), "half"],
    ["trying a cell", () => controller.setParams({ gamma: 10 }), "half"],
    ["closing the checks", () => stopChecking(controller), "half"],
    ["another model", () => controller.setParams({ kernel: "laplacian" }), undefined],
    ["other data", () => chooseData(controller, SOURCES[1].data), undefined],
    ["undo", () => controller.replace(opening), "half"],
  ]) {
    act();
    await pass();
    await pass(1000);
    assert.deepEqual([search.data, search.stopped, slow.length], [shown, true, 1], what);
  }

  controller.resume();
  await pass();
  assert.deepEqual([search.data, search.growing, slow.length], ["half", true, 2]);
  controller.cancel();
  changeFolds(controller, { nSplits: 3 });
  await pass();
  assert.deepEqual([search.stopped, slow.length], [false, 3]);
  controller.cancel();
  controller.replace(OPENING, { identity: {} });
  await pass();
  assert.deepEqual([search.stopped, slow.length], [false, 4], "another experiment");
});

test("a search of many rows is asked for once for those rows", () => {
  const controller = new LabController({ ...OPENING, data: { generator: "moons", nSamples: 2500 } });
  assert.ok(controller.searchAwaitsStart);
  controller.startSearch();
  controller.setView({ tab: "fit" });
  controller.setParams({ gamma: 2 });
  assert.ok(!controller.searchAwaitsStart);
  controller.setParams({ "data.nSamples": 3000 });
  assert.ok(controller.searchAwaitsStart);
});

test("with a journal no fit is done twice, and the result is that of one run", async () => {
  const { X, y } = makeMoons({ nSamples: 60, noise: 0.3, randomState: 0 });
  let fits = 0;
  const scoring = (model, rows, labels) => {
    fits++;
    return model.score(rows, labels);
  };
  const search = () => new GridSearchCV(new SVC(), { gamma: [0.1, 1, 10, 100] }, { cv: 3, scoring });
  const [journal, stopper] = [new Journal(), new AbortController()];
  const onProgress = ({ done }) => done === 7 && stopper.abort();
  await assert.rejects(search().fitAsync(X, y, { signal: stopper.signal, onProgress, [JOURNAL]: journal }));
  const resumed = await search().fitAsync(X, y, { [JOURNAL]: journal.rewind() });
  assert.equal(fits, 12);
  assert.deepEqual(resumed.results, search().fit(X, y).results);
});

test("the worker resumes a search and its checks from their finished fits, whatever was drawn meanwhile", async (t) => {
  // Progress is reported by the clock, which here races.
  let now = 0;
  t.mock.method(performance, "now", () => (now += 50));
  const search = {
    grid: { gamma: { geomspace: [0.1, 10, 20] }, C: [1, 10] },
    cv: 3,
    nested: 2,
    permutations: 2,
  };
  const { experiment } = new LabController({ ...OPENING, steps: [{ type: "SVC" }], search });
  const run = new Run(experiment, false);
  /** Cancels at the first report that `isEnough`. */
  const ask = async (task, options, isEnough = () => false) => {
    const stopper = new AbortController();
    const reports = [];
    const report = (progress, data) => {
      reports.push({ progress, data });
      if (isEnough(progress, data)) stopper.abort();
    };
    const answer = tasks.get(task)(run, options, { signal: stopper.signal, report });
    return { reports, answer: await answer.catch((error) => assert.equal(error.name, "AbortError")) };
  };
  const whole = await runExperiment(experiment);

  const { reports } = await ask("search", {}, (progress) => progress > 0.5);
  for (let C = 1; C < 20; C++)
    await tasks.get("learning-curve")(
      run.with({ C }),
      { cv: 2 },
      { signal: new AbortController().signal, report() {} },
    );
  const resumed = await ask("search", {});
  assert.ok(resumed.reports[0].progress >= reports.at(-1).progress);
  assert.ok(resumed.reports[0].data.order.length >= reports.at(-1).data.order.length);
  assert.deepEqual(
    [...resumed.answer.means],
    whole.search.results.map(({ meanScore }) => meanScore),
  );

  await ask("honesty", experiment.search, (progress) => progress > 0.3);
  const { answer } = await ask("honesty", experiment.search);
  assert.deepEqual([answer.nested, answer.shuffled], [whole.search.nested, whole.search.permutations]);
});
