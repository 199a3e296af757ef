// Drives the built page in a real browser, for the tests, the benchmark and the screenshots.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { chromium as playwright } from "playwright-core";
import { ROOT } from "./project.js";
import { chromium } from "./tools.js";

/** @import { Page } from "playwright-core" */

export const PAGE_URL = pathToFileURL(join(ROOT, "dist/index.html")).href;
export const DESKTOP = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 844 };

/** @param {string[]} [args] */
export const launchChromium = async (args) => playwright.launch({ executablePath: await chromium(), args });

/**
 * The part of an address, from "#", that opens an experiment.
 * @param {unknown} experiment
 */
export const linkTo = (experiment) => `#e1.${deflateSync(JSON.stringify(experiment)).toString("base64url")}`;

/**
 * Waits until every chart has its answer and has painted it.
 * @param {Page} page
 * @param {number} [timeout]
 */
export const settled = (page, timeout = 120_000) =>
  page.evaluate(async (limit) => {
    /** @type {(root: ParentNode) => any[]} */
    const within = (root) =>
      [...root.querySelectorAll("*")].flatMap((one) =>
        one.shadowRoot ? [one, ...within(one.shadowRoot)] : [],
      );
    const isBusy = (/** @type {any} */ one) =>
      (one.localName === "ks-app" && one.isWaiting) ||
      one.isUpdatePending ||
      one.awaitsPaint ||
      one.controller?.status.busy;
    const deadline = performance.now() + limit;
    // One answer can bring new charts, which ask only once they have been measured.
    for (let calm = 0; calm < 4; ) {
      await new Promise(requestAnimationFrame);
      const elements = within(document);
      calm = elements.length === 0 || elements.some(isBusy) ? 0 : calm + 1;
      if (performance.now() > deadline)
        throw new Error(`Still busy: ${elements.filter(isBusy).map((one) => one.localName)}`);
    }
  }, timeout);
