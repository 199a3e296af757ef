import { chartOf, experimentOf, settled, tableOf } from "./support.js";

const GRID = { gamma: [0.01, 0.1, 1, 10], C: [0.01, 1, 100] };

export const tuning = (search, more) => ({
  kernelscope: 1,
  data: { generator: "moons", nSamples: 125, noise: 0.25 },
  split: { testSize: 0.2, validationSize: 0.25, randomState: 42 },
  steps: [{ type: "StandardScaler" }, { type: "SVC" }],
  search: { grid: GRID, cv: { shuffle: true }, ...search },
  view: { tab: "tune" },
  ...more,
});

export async function recordsOf(page, kind) {
  const { columns, rows } = await tableOf(page, kind);
  return rows.map((row) => Object.fromEntries(columns.map((name, j) => [name, row[j]])));
}

export async function type(page, label, text) {
  const field = page.getByLabel(label, { exact: true });
  await field.fill(text);
  await field.press("Enter");
  await settled(page);
}

export const textOf = (page, kind) => chartOf(page, kind).locator("figure").innerText();
export const searchOf = (page) => page.locator("ks-lab").evaluate((lab) => lab.controller.tuning().search);
export const modelOf = async (page) => (await experimentOf(page)).steps.at(-1);
