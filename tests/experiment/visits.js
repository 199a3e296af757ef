import { RandomState } from "../../js/index.js";

/**
 * Four visits of each patient. The measurements tell patients apart, but nothing about `ill`, which was drawn for
 * each patient. `fever` does follow from them.
 */
export function visits(patients, first = 0) {
  const random = new RandomState(first + 1);
  const rows = Array.from({ length: patients }, (_, at) => {
    const [a, b] = random.normal(0, 1, 2);
    return Array.from({ length: 4 }, (_, visit) => {
      const [x, z, chance] = random.normal(0, 0.02, 3);
      return [
        `P${first + at}`,
        a + x,
        b + z,
        ["north", "south"][at % 3 ? 0 : 1],
        at % 2 ? "yes" : "no",
        a + 40 * chance > 0 ? 1 : 0,
        a + b + visit,
      ];
    });
  });
  return { columns: ["patient", "a", "b", "ward", "ill", "fever", "dose"], rows: rows.flat() };
}

const data = { table: visits(30), target: "ill", features: ["a", "b", "ward"] };
const grouped = { ...data, group: "patient" };
const [validation, test] = [{ table: visits(8, 100) }, { table: visits(9, 200) }];
const steps = [{ type: "KernelRidgeClassifier", kernel: "rbf" }];
const grid = { gamma: [0.1, 30] };
const honest = { grid, cv: 3, nested: 2, permutations: 2 };

const calibrated = { ...steps[0], gamma: 30, calibration: "sigmoid" };
const fevers = { ...grouped, target: "fever" };

const every = (first) => Array.from({ length: 40 }, (_, at) => 117 + first - 3 * at);
const rows = { train: every(0), validation: every(1), test: every(2) };

/** Each way in which an exported script can have to divide the rows. */
export const DIVISIONS = Object.fromEntries(
  Object.entries({
    "groups that share a label": { data: grouped, search: honest },
    "stratified groups": {
      data: { ...grouped, target: "fever" },
      split: { stratify: true, testSize: 0.3 },
      search: { ...honest, cv: { nSplits: 3, shuffle: true } },
    },
    "mostly held-out groups": { data: grouped, split: { stratify: true, testSize: 0.6, validationSize: 3 } },
    "the last groups": { data: grouped, split: { shuffle: false, validationSize: 0.2 } },
    "groups and an amount": {
      data: { ...grouped, target: "dose" },
      steps: [{ type: "Ridge" }],
      search: { cv: 3, permutations: 2 },
    },
    "groups in a calibration": { data: grouped, steps: [calibrated] },
    "groups in a calibration and its threshold": {
      data: fevers,
      steps: [{ ...calibrated, gamma: 1, threshold: {} }],
      search: { cv: 2 },
    },
    "groups in the calibration of one halved model": {
      data: grouped,
      search: {
        method: "halving",
        grid: [{ alpha: [0.01, 0.1, 1] }, { kernelridgeclassifier: [calibrated], alpha: [0.01, 0.1, 1] }],
        factor: 6,
        cv: 2,
        nested: 2,
      },
    },
    "both tables": { data: { ...data, validation, test } },
    "a test table": { data: { ...data, test }, split: { validationSize: 0.2, stratify: true } },
    "a search on a validation table": {
      data: { ...grouped, validation },
      search: { grid, cv: "validation", permutations: 2 },
    },
    "folds over a validation table": {
      data: { ...data, validation, test },
      search: { grid, cv: 3, nested: "validation" },
    },
    "listed rows": { data, split: { rows } },
    "a search on listed rows": { data, split: { rows }, search: { grid, cv: 3, nested: "validation" } },
    "a search on validation rows": {
      data: { generator: "moons", noise: 0.3 },
      split: { validationSize: 0.3 },
      search: { grid, cv: "validation" },
    },
  }).map(([name, changes]) => [name, { kernelscope: 1, steps, ...changes }]),
);
