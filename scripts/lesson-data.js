// Writes the lessons' data files, which are all made up: node scripts/lesson-data.js
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { makeCurve, makeSpiral, RandomState } from "../js/index.js";

/** @param {string} name */
export const lessonFile = (name) => new URL(`../web/lessons/${name}`, import.meta.url);

/**
 * @param {string} header
 * @param {unknown[][]} rows
 * @param {number} decimals Every digit adds to the page.
 */
function csv(header, rows, decimals) {
  const rounded = rows.map((row) =>
    row.map((value) => (typeof value === "number" ? Number(value.toFixed(decimals)) : value)),
  );
  return `${header}\n${rounded.join("\n")}\n`;
}

/** It continues the random stream of the lesson's curve, so no seed gives it. */
function spiral() {
  const randomState = new RandomState(0);
  makeCurve({ randomState });
  const { X, y } = makeSpiral({ randomState });
  const rows = X.toArray().map((point, i) => [...point, y[i]]);
  // Nine decimals keep the fits within the tolerance of their reference values.
  return csv("x0,x1,arm", rows, 9);
}

/** Illness raises both markers a little. A patient's five samples differ far less than two patients do. */
function patients() {
  const random = new RandomState(1);
  const rows = Array.from({ length: 40 }, (_, patient) => {
    const isIll = patient % 2 === 1;
    const usual = [0, 1].map(() => random.normal(isIll ? 5.9 : 5, 1));
    return Array.from({ length: 5 }, () => [
      `P${patient + 1}`,
      ...usual.map((level) => random.normal(level, 0.06)),
      isIll ? "ill" : "well",
    ]);
  });
  return csv("patient,marker A,marker B,state", rows.flat(), 3);
}

/** A random walk: no day's step can be told from the days before. */
function prices() {
  const random = new RandomState(0);
  let price = 100;
  const rows = Array.from({ length: 150 }, (_, day) => {
    price += random.normal();
    return [day + 1, price];
  });
  return csv("day,price", rows, 1);
}

/** One part in twenty is faulty, and those run a little hotter and shake a little more. */
function parts() {
  const random = new RandomState(3);
  const rows = Array.from({ length: 600 }, (_, part) => {
    const isFaulty = part % 20 === 19;
    return [...[0, 1].map(() => random.normal(isFaulty ? 6.3 : 5, 1)), isFaulty ? "faulty" : "sound"];
  });
  return csv("heat,shake,state", rows, 3);
}

/** What makes the text of each file. */
export const LESSON_DATA = {
  "spiral.csv": spiral,
  "patients.csv": patients,
  "prices.csv": prices,
  "parts.csv": parts,
};

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const [name, make] of Object.entries(LESSON_DATA)) writeFileSync(lessonFile(name), make());
