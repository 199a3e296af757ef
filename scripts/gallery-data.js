// Writes the gallery's made-up tables, web/gallery/*.csv: node scripts/gallery-data.js
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { RandomState } from "../js/index.js";
import { ROOT } from "./lib/project.js";

/**
 * @param {string} name
 * @param {string} header
 * @param {(string | number)[][]} rows
 */
const write = (name, header, rows) =>
  writeFileSync(join(ROOT, `web/gallery/${name}.csv`), `${[header, ...rows].join("\n")}\n`);

const random = new RandomState(1);

/** @type {(count: number, centre: number[], spread: number) => number[][]} */
const cloud = (count, centre, spread) =>
  Array.from({ length: count }, () => centre.map((at) => Number(random.normal(at, spread, 1)[0].toFixed(2))));

write("rare", "x1,x2,class", [
  ...cloud(450, [0, 0], 1.4).map((row) => [...row, "common"]),
  ...cloud(50, [1.9, 1.9], 0.7).map((row) => [...row, "rare"]),
]);

// The rows of B that lie farthest towards A are the heavy ones.
write("weighted", "x1,x2,weight,class", [
  ...cloud(15, [0, 0], 0.9).map((row) => [...row, 1, "A"]),
  ...cloud(15, [1.3, 0.5], 0.9).map(([x1, x2]) => [x1, x2, x1 < 1 ? 10 : 1, "B"]),
]);

// Each patient's visits lie close together, so a model can learn the patient in place of the illness.
write(
  "patients",
  "x1,x2,patient,class",
  Array.from({ length: 20 }, (_, patient) => {
    const isIll = patient >= 12;
    const [centre] = cloud(1, [isIll ? 1 : 0, 0], 1);
    return cloud(5, centre, 0.08).map((row) => [...row, `P${patient + 1}`, isIll ? "ill" : "well"]);
  }).flat(),
);

// The same draws as in scikit-learn's plot_gpc.
write(
  "step",
  "x,class",
  Array.from(new RandomState(0).uniform(0, 5, 100), (x) => [x.toFixed(4), x > 2.5 ? "right" : "left"]),
);
