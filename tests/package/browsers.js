// Opens a page in a real browser, from disk or from a server on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import * as playwright from "playwright-core";
import sirv from "sirv";
import { chromium, firefox } from "../../scripts/lib/tools.js";

const LAUNCHERS = {
  Chromium: async () => playwright.chromium.launch({ executablePath: await chromium() }),
  // This channel drives an ordinary Firefox, through WebDriver BiDi. From 1.65 on, Playwright sends a command
  // that Firefox 153 ESR lacks, so package.json holds it back.
  Firefox: async () => playwright.firefox.launch({ channel: "moz-firefox", executablePath: await firefox() }),
};

/** Gives what `use(page)` gives, and fails if the page threw. */
export async function withPage(browserName, url, use) {
  const browser = await LAUNCHERS[browserName]();
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const threw = once(page, "pageerror").then(([error]) => assert.fail(`The page threw: ${error.message}`));
    return await Promise.race([threw, page.goto(url).then(() => use(page))]);
  } finally {
    await browser.close();
  }
}

/** Serves a folder, and gives the `outcome` that its page sets. */
export async function outcomeOfSite(browserName, folder) {
  const server = createServer(sirv(folder)).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    return await withPage(browserName, `http://127.0.0.1:${server.address().port}/`, async (page) => {
      await page.waitForFunction("globalThis.outcome !== undefined");
      return page.evaluate("globalThis.outcome");
    });
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
