// Opens a page in a real browser, from disk or from a server on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import * as playwright from "playwright-core";
import sirv from "sirv";
import { chromium, firefox } from "../../scripts/lib/tools.js";
import { withWebKit } from "./webkit.js";

const LAUNCHERS = {
  Chromium: async () => playwright.chromium.launch({ executablePath: await chromium() }),
  // This channel drives an ordinary Firefox, through WebDriver BiDi. From 1.65 on, Playwright sends a command
  // that Firefox 153 ESR lacks, so package.json holds it back.
  Firefox: async () => playwright.firefox.launch({ channel: "moz-firefox", executablePath: await firefox() }),
};

export const ENGINES = ["Chromium", "Firefox", "WebKit"];

/** Gives what `use(page)` gives, and fails if the page threw. WebKit's page has only what webkit.js gives it. */
export async function withPage(browserName, url, use) {
  if (browserName === "WebKit") {
    return withWebKit(async (page) => {
      await page.goto(url);
      await page.evaluate(() => addEventListener("error", ({ message }) => (globalThis.thrown ??= message)));
      const result = await use(page);
      assert.equal(await page.evaluate("globalThis.thrown"), null);
      return result;
    });
  }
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

/** Gives a file on disk to the input that `find` gives in the page. */
export async function chooseFile(page, find, path) {
  if (page.chooseFile) await page.chooseFile(find, path);
  else await (await page.evaluateHandle(find)).setInputFiles(path);
}

/** The `outcome` that a page sets. */
export const outcomeOf = (browserName, url) =>
  withPage(browserName, url, (page) =>
    page.evaluate(async () => {
      for (let tries = 0; !globalThis.outcome; tries++) {
        if (tries > 2000) throw new Error("The page set no outcome.");
        await new Promise((resume) => setTimeout(resume, 50));
      }
      return JSON.stringify(await globalThis.outcome);
    }),
  ).then(JSON.parse);

/** Serves a folder, and gives the `outcome` that its page sets. */
export async function outcomeOfSite(browserName, folder) {
  const server = createServer(sirv(folder)).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    return await outcomeOf(browserName, `http://127.0.0.1:${server.address().port}/`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
