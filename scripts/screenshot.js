// Builds the page and takes its picture. With no arguments, it makes docs/screenshot.png.
//   node scripts/screenshot.js [OUT.png] [--dark] [--phone] [--full] [--experiment JSON] [--hash NAME] [--click TEXT]...
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildPage } from "./build-page.js";
import { DESKTOP, launchChromium, linkTo, PAGE_URL, PHONE, settled } from "./lib/browser.js";
import { ROOT } from "./lib/project.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    dark: { type: "boolean" },
    phone: { type: "boolean" },
    full: { type: "boolean" },
    experiment: { type: "string" },
    hash: { type: "string", default: "" },
    click: { type: "string", multiple: true, default: [] },
    url: { type: "string", default: PAGE_URL },
  },
});
const [path = join(ROOT, "docs/screenshot.png")] = positionals;

await buildPage();
const browser = await launchChromium();
try {
  const page = await browser.newPage({
    viewport: values.phone ? PHONE : DESKTOP,
    hasTouch: values.phone,
    isMobile: values.phone,
    deviceScaleFactor: 1.5,
    colorScheme: values.dark ? "dark" : "light",
  });
  page.on("console", (message) => console.error(message.text()));
  page.on("pageerror", console.error);
  await page.goto(
    values.url + (values.experiment ? linkTo(JSON.parse(values.experiment)) : `#${values.hash}`),
  );
  await settled(page, 30_000);
  for (const name of values.click) {
    const named = (/** @type {"tab" | "button"} */ role) => page.getByRole(role, { name, exact: true });
    await named("tab").or(named("button")).last().click();
    await settled(page);
  }
  await page.screenshot({ path, fullPage: values.full });
  console.log(path);
} finally {
  await browser.close();
}
