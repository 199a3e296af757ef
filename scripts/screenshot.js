// Builds the page and takes its picture. With no arguments, it makes all the pictures in docs/.
//   node scripts/screenshot.js [OUT.png] [--dark] [--phone] [--full] [--experiment JSON] [--hash NAME]
//     [--open FILE] [--click TEXT]... [--only SELECTOR]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildPage } from "./build-page.js";
import { DESKTOP, launchChromium, linkTo, PAGE_URL, PHONE, settled } from "./lib/browser.js";
import { ROOT } from "./lib/project.js";

/** @import { Browser } from "playwright-core" */

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    dark: { type: "boolean" },
    phone: { type: "boolean" },
    full: { type: "boolean" },
    experiment: { type: "string" },
    hash: { type: "string" },
    open: { type: "string" },
    click: { type: "string", multiple: true },
    only: { type: "string" },
    url: { type: "string" },
  },
});

/** @typedef {typeof values} Options */

/** @param {object} data @param {object} model @param {string} [tab] */
const experimentWith = (data, model, tab) =>
  JSON.stringify({
    kernelscope: 1,
    data,
    split: { testSize: 0.2, validationSize: 0.25 },
    steps: [{ type: "StandardScaler" }, model],
    view: { tab },
  });
const MOONS = { generator: "moons", noise: 0.3 };

/** @type {Record<string, Options>} */
const MANUAL = {
  "screenshot.png": {},
  "pictures/open-a-table.png": { open: join(ROOT, "examples/seedlings.csv"), only: "dialog[open]" },
  "pictures/slice.png": {
    experiment: experimentWith({ dataset: "iris" }, { type: "SVC", C: 10, gamma: 0.1 }),
    only: "ks-chart-boundary",
  },
  "pictures/heat-map.png": {
    experiment: experimentWith(MOONS, { type: "SVC", gamma: 0.1 }, "tune"),
    only: "ks-chart-heat-map",
  },
  "pictures/inside.png": {
    experiment: experimentWith(MOONS, { type: "SVC", gamma: 1 }, "inside"),
    only: "ks-chart-explain",
  },
};

/** @param {Browser} browser @param {string} path @param {Options} options */
async function shoot(browser, path, { url = PAGE_URL, hash = "", click = [], ...options }) {
  const page = await browser.newPage({
    viewport: options.phone ? PHONE : DESKTOP,
    hasTouch: options.phone,
    isMobile: options.phone,
    deviceScaleFactor: options.only ? 1 : 1.5,
    colorScheme: options.dark ? "dark" : "light",
  });
  page.on("console", (message) => console.error(message.text()));
  page.on("pageerror", console.error);
  await page.goto(url + (options.experiment ? linkTo(JSON.parse(options.experiment)) : `#${hash}`));
  await settled(page, 30_000);
  if (options.open) {
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Open…" }).first().click();
    await (await chooser).setFiles(options.open);
    await page.getByRole("dialog").getByRole("table").waitFor();
  }
  for (const name of click) {
    const named = (/** @type {"tab" | "button"} */ role) => page.getByRole(role, { name, exact: true });
    await named("tab").or(named("button")).last().click();
    await settled(page);
  }
  if (options.only) await page.locator(options.only).first().screenshot({ path });
  else await page.screenshot({ path, fullPage: options.full });
  await page.close();
  console.log(path);
}

await buildPage();
const browser = await launchChromium();
try {
  if (process.argv.length > 2) {
    await shoot(browser, positionals[0] ?? join(ROOT, "docs/screenshot.png"), values);
  } else {
    for (const [name, options] of Object.entries(MANUAL))
      await shoot(browser, join(ROOT, "docs", name), options);
  }
} finally {
  await browser.close();
}
