// More tabs of the browser that `openPage` opened.
import { PAGE_URL, press, settled } from "./support.js";

export async function anotherTab(page, hash = "") {
  const tab = await page.context().newPage();
  await tab.goto(PAGE_URL + hash);
  await settled(tab);
  return tab;
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

/** The names in the list of experiments, the latest first. */
export async function titlesIn(page) {
  await press(page, "Experiments");
  const list = page.locator("ks-experiment-list ul[aria-busy=false]");
  await list.waitFor({ state: "attached" });
  const titles = await list.locator("b").allTextContents();
  await press(page, "Close");
  return titles;
}
