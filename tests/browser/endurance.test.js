import assert from "node:assert/strict";
import { test } from "node:test";
import {
  chartOf,
  choose,
  experimentOf,
  labExperiment,
  openPage,
  PHONE,
  pictureOf,
  press,
  settled,
  tableOf,
  typeValue,
} from "./support.js";

/** Runs in the page: moves the last of the model's sliders, and changes the data or the model every 25 moves. */
async function moveQuickly(lab, moves) {
  const within = (root, selector) =>
    [...root.querySelectorAll("*")].flatMap((one) => [
      ...(one.matches(selector) ? [one] : []),
      ...(one.shadowRoot ? within(one.shadowRoot, selector) : []),
    ]);
  const [dataPanel, modelPanel] = ["data", "model"].map(
    (name) => lab.shadowRoot.querySelector(`ks-${name}-panel`).shadowRoot,
  );
  for (let move = 0; move < moves; move++) {
    if (move % 50 === 0) dataPanel.querySelectorAll(".sources button")[(7 * (move / 50)) % 12].click();
    else if (move % 25 === 0) {
      const menu = modelPanel.querySelector("select");
      menu.selectedIndex = (move / 25 + (move % 3)) % menu.length;
      menu.dispatchEvent(new Event("change"));
    }
    await new Promise((resume) => setTimeout(resume, move % 4));
    const [slider] = [
      ...within(modelPanel, "input[type=range]").filter((one) => one.checkVisibility()),
      ...within(dataPanel, "input[type=range]"),
    ];
    slider.value = Math.round(slider.max * (0.3 + (0.4 * ((move * 37) % 101)) / 101));
    slider.dispatchEvent(new Event("input"));
  }
}

test("500 quick moves, with changes of data and model, end on the right picture and leave nothing behind", async (t) => {
  const page = await openPage(t);
  const session = await page.context().newCDPSession(page);
  const round = async () => {
    await page.locator("ks-lab").evaluate(moveQuickly, 500);
    await press(page, "Circles");
    await choose(page, "Model", "SVM");
    await session.send("HeapProfiler.collectGarbage");
    const [heap, counters] = await Promise.all(
      ["Runtime.getHeapUsage", "Memory.getDOMCounters"].map((name) => session.send(name)),
    );
    return { bytes: heap.usedSize, nodes: counters.nodes, listeners: counters.jsEventListeners };
  };
  const [first, second] = [await round(), await round()];
  t.diagnostic(JSON.stringify([first, second]));
  assert.ok(second.bytes - first.bytes < 2e6);
  assert.ok(second.nodes < 1.2 * first.nodes && second.listeners < 1.2 * first.listeners);
  assert.ok(page.workers().length <= 2);

  const fresh = await openPage(t, { experiment: await experimentOf(page) });
  for (const kind of ["boundary", "roc", "scores"])
    assert.deepEqual(await tableOf(page, kind), await tableOf(fresh, kind));
  assert.ok((await pictureOf(page, "boundary")) === (await pictureOf(fresh, "boundary")));
});

test("an answer for earlier data is never painted", async (t) => {
  const page = await openPage(t);
  await page.locator("ks-lab").evaluate(async ({ controller }) => {
    globalThis.painted = [];
    addEventListener("paint", (event) => {
      const [chart] = event.composedPath();
      if (chart.localName === "ks-chart-boundary") globalThis.painted.push(chart.data.points.xs.length);
    });
    controller.setParams({ "data.nSamples": 1000 });
    // Long enough to send the request, and too soon for any reply.
    for (let turn = 0; turn < 10; turn++) await null;
    controller.setParams({ "data.nSamples": 100 });
  });
  await settled(page);
  assert.deepEqual([...new Set(await page.evaluate("painted"))], [80]);
});

test("a long fit can be cancelled, and the next one works", async (t) => {
  const model = { type: "DescentLogisticRegression", epochs: 100_000 };
  const experiment = labExperiment({ generator: "moons", nSamples: 100_000 }, model);
  const page = await openPage(t, { experiment, wait: false });
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Resume" }).waitFor();
  await typeValue(page, "epochs", 3);
  assert.equal((await tableOf(page, "loss")).rows.length, 4);
});

test("a worker that dies gives a message, and the next fit works", async (t) => {
  const page = await openPage(t, { expected: /A planned death/ });
  // The workers come in no fixed order, so the one to die is that which first answers with a surface.
  const plan = () => {
    const post = postMessage.bind(globalThis);
    let isDying = false;
    globalThis.postMessage = (message, ...rest) => {
      isDying ||= Boolean(message.data?.surface);
      if (!isDying) return post(message, ...rest);
      setTimeout(() => {
        throw new Error("A planned death");
      });
    };
  };
  for (const worker of page.workers()) await worker.evaluate(plan);
  await typeValue(page, "gamma", 2);
  assert.match(await page.getByRole("alert").innerText(), /background worker/);

  // At a new size the main picture asks again. The charts that still have no answer must go on saying why.
  await page.setViewportSize(PHONE);
  await settled(page);
  assert.ok(await chartOf(page, "boundary").evaluate(({ answer }) => answer.current && !answer.error));
  assert.match(await page.getByRole("alert").innerText(), /background worker/);

  await typeValue(page, "gamma", 3);
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.ok(await chartOf(page, "roc").evaluate(({ answer }) => answer.current && !answer.error));
});
