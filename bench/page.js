// The lab's response in Chromium, opened from disk. docs/performance.md gives the method.
import { DESKTOP, launchChromium, linkTo, PAGE_URL, settled } from "../scripts/lib/browser.js";

/**
 * @import { Browser, Page } from "playwright-core"
 * @import { Latency } from "./report.js"
 */

const OPENINGS = 5;
/** From a gamma of 0.1 to one of 10. */
const MOVES = 40;
const LONGEST_TASK_MS = 50;
const DRAG_TARGETS = [
  { rows: 256, targetMilliseconds: 16 },
  { rows: 500, targetMilliseconds: 16 },
  { rows: 1000, targetMilliseconds: 60 },
];
const MODELS = { ridge: "KernelRidgeClassifier", svc: "SVC" };

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Runs in the page, before its script. Chromium reports only the tasks of 50 ms or more. */
function installProbes() {
  const probes = /** @type {any} */ (globalThis);
  probes.nextSurface = () =>
    new Promise((resolve, reject) => {
      setTimeout(reject, 30_000, new Error("No surface was painted."));
      addEventListener("paint", function onPaint(event) {
        if (/** @type {Element} */ (event.composedPath()[0]).localName !== "ks-chart-boundary") return;
        removeEventListener("paint", onPaint);
        resolve(performance.now());
      });
    });
  probes.firstSurface = probes.nextSurface();
  probes.longestTask = 0;
  new PerformanceObserver((tasks) => {
    probes.longestTask = Math.max(probes.longestTask, ...tasks.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
}

/**
 * In a new profile, so that nothing is cached.
 * @template T
 * @param {Browser} browser
 * @param {string} fragment
 * @param {(page: Page) => Promise<T>} use
 */
async function withPage(browser, fragment, use) {
  const page = await browser.newPage({ viewport: DESKTOP });
  await page.addInitScript(installProbes);
  await page.goto(PAGE_URL + fragment);
  const result = await use(page);
  await page.close();
  return result;
}

/**
 * The longest task of the main thread during some work, or 0 if there was no long one.
 * @param {Page} page
 * @param {() => Promise<unknown>} work
 * @returns {Promise<number>}
 */
async function longestTaskOf(page, work) {
  await settled(page);
  await page.evaluate("longestTask = 0");
  await work();
  await settled(page);
  return page.evaluate("longestTask");
}

/**
 * Runs in the page. Each move is to a new value, on the frame after the last surface, as in a drag.
 * @param {HTMLInputElement} slider
 * @param {number} moves
 */
async function drag(slider, moves) {
  const times = [];
  for (let move = 0; move < moves; move++) {
    await new Promise(requestAnimationFrame);
    await new Promise((resume) => setTimeout(resume));
    const painted = /** @type {any} */ (globalThis).nextSurface();
    const start = performance.now();
    slider.stepUp();
    slider.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    times.push((await painted) - start);
  }
  return times;
}

/**
 * @param {string} type
 * @param {number} rows Those that train the model; a quarter as many again validate it.
 */
const moons = (type, rows) => ({
  kernelscope: 1,
  data: { generator: "moons", nSamples: 1.25 * rows, noise: 0.25 },
  split: { testSize: 0, validationSize: rows / 4 },
  steps: [{ type: "StandardScaler" }, { type, kernel: "rbf", gamma: 0.1 }],
});

/** @param {Browser} browser @returns {Promise<Latency[]>} */
async function measureDrags(browser) {
  const latencies = [];
  let longest = 0;
  for (const [name, type] of Object.entries(MODELS)) {
    for (const { rows, targetMilliseconds } of DRAG_TARGETS) {
      /** @type {number[]} */
      let times = [];
      const task = await withPage(browser, linkTo(moons(type, rows)), (page) =>
        longestTaskOf(page, async () => {
          times = await page.getByRole("slider", { name: "gamma" }).evaluate(drag, MOVES);
        }),
      );
      longest = Math.max(longest, task);
      const what = `Slider to painted surface, ${type}, ${rows} rows`;
      latencies.push({ name: `drag-${name}-${rows}`, what, milliseconds: median(times), targetMilliseconds });
    }
  }
  const what = "Longest main-thread task in those drags (0: none of 50 ms)";
  return [
    ...latencies,
    { name: "drag-task", what, milliseconds: longest, targetMilliseconds: LONGEST_TASK_MS },
  ];
}

/** @param {Browser} browser @returns {Promise<Latency>} */
async function measureOpening(browser) {
  const times = [];
  for (let i = 0; i < OPENINGS; i++)
    times.push(await withPage(browser, "", (page) => page.evaluate("firstSurface")));
  const what = "Opening the file to the first fitted picture";
  return { name: "first-picture", what, milliseconds: median(times), targetMilliseconds: 500 };
}

/** @param {Browser} browser @returns {Promise<Latency[]>} */
const measureSearches = (browser) =>
  withPage(browser, linkTo(moons("SVC", 1000)), async (page) => {
    /** @type {(name: string, what: string, control: import("playwright-core").Locator) => Promise<Latency>} */
    const onClick = async (name, what, control) => ({
      name,
      what,
      milliseconds: await longestTaskOf(page, () => control.click()),
      targetMilliseconds: LONGEST_TASK_MS,
    });
    const [tab, reshuffle] = [
      page.getByRole("tab", { name: "Tune" }),
      page.getByRole("button", { name: "Reshuffle folds" }),
    ];
    return [
      await onClick("tune-task", "The same while Tune first opens and searches, SVC, 1000 rows", tab),
      await onClick("search-task", "The same in the next search", reshuffle),
    ];
  });

/** @returns {Promise<Latency[]>} */
export default async function measurePage() {
  const browser = await launchChromium();
  try {
    return [
      await measureOpening(browser),
      ...(await measureDrags(browser)),
      ...(await measureSearches(browser)),
    ];
  } finally {
    await browser.close();
  }
}
