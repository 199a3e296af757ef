// Writes web/lessons/spiral.csv. The spiral continues the random stream of the lesson's curve, so no seed gives it.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { makeCurve, makeSpiral, RandomState } from "../js/index.js";

export const SPIRAL_FILE = new URL("../web/lessons/spiral.csv", import.meta.url);
/** Every digit adds to the page. These keep the fits within the tolerance of their reference values. */
const DECIMALS = 9;

export function spiralCsv() {
  const randomState = new RandomState(0);
  makeCurve({ randomState });
  const { X, y } = makeSpiral({ randomState });
  const rows = X.toArray().map((point, i) => [
    ...point.map((value) => Number(value.toFixed(DECIMALS))),
    y[i],
  ]);
  return `x0,x1,arm\n${rows.join("\n")}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(SPIRAL_FILE, spiralCsv());
