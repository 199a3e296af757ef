// The lines of a Python script that make X and y, and split them.

import { generators } from "../../data/generators.js";
import { loadDataset } from "../../data/index.js";
import { freshData } from "../stages/load.js";
import { truthOf } from "../stages/split.js";
import { call, literal, snakeCase, tableText } from "./code.js";
import { functionCode } from "./formula.js";
import { rowLines } from "./rows.js";

/**
 * @import { Label } from "../../core/labels.js"
 * @import { Data } from "../format/data.js"
 * @import { Experiment } from "../format/index.js"
 * @import { RowPlan } from "../row-plan.js"
 * @import { Dataset } from "../stages/load.js"
 * @typedef {{ name: string, X: string, y: string }} Rows A scored part, and the code of its variables.
 */

/** @type {Record<string, string[]>} */
const LOADERS = {
  "breast-cancer": ["X, y = load_breast_cancer(return_X_y=True)", 'y = np.array(["M", "B"])[y]'],
  iris: ["iris = load_iris()", "X, y = iris.data, iris.target_names[iris.target]"],
  wine: ["wine = load_wine()", "X, y = wine.data, wine.target_names[wine.target]"],
  digits: ["X, y = load_digits(return_X_y=True)"],
  diabetes: ["X, y = load_diabetes(return_X_y=True, scaled=False)"],
};

/**
 * Whether a script has to hold the rows, since scikit-learn can neither draw nor load them.
 * @param {Data} data
 */
export const needsTable = ({ generator, dataset }) => !generator && !(dataset && dataset in LOADERS);

/**
 * scikit-learn takes fractions for amounts, so a script numbers such classes from 0.
 * @param {Dataset} dataset
 */
const needsCodes = ({ classes }) =>
  classes?.some((label) => typeof label === "number" && !Number.isSafeInteger(label));

/**
 * @param {Label} label
 * @param {Dataset} dataset
 */
export const labelCode = (label, dataset) =>
  literal(needsCodes(dataset) ? dataset.classes?.indexOf(label) : label);

/** @param {Data} data */
function drawCode(data) {
  const name = data.generator ?? "";
  const entries = Object.entries(generators[name].schema).flatMap(([key, param]) => {
    const code = key === "y" ? functionCode(data.y) : literal(data[key]);
    if (["shuffle", "centerBox"].includes(key) && code === literal(param.default)) return [];
    return [[snakeCase(key), key === "centerBox" ? `(${code.slice(1, -1)})` : code]];
  });
  return call(`make_${name}`, [], Object.fromEntries(entries));
}

/**
 * The table as it was read, less the rows and columns that the experiment leaves out.
 * @param {Dataset} dataset
 */
export function tableCode({ X, y, roleValues, encoding: { features, roles = {}, target } }) {
  const levels = features.map((feature) => (feature.kind === "category" ? feature.levels : null));
  const others = [...Object.values(roleValues), y];
  const rows = Array.from(X, (row, i) => [
    ...row.map((value, j) => levels[j]?.[value] ?? value),
    ...others.map((values) => values[i]),
  ]);
  return tableText([[...features.map(({ name }) => name), ...Object.values(roles), target], ...rows]);
}

/**
 * @param {Data} data
 * @param {Dataset} dataset
 */
export function dataLines(data, dataset) {
  if (data.generator) return [`X, y = ${drawCode(data)}`];
  const { features } = dataset.encoding;
  if (data.dataset && !needsTable(data)) {
    if (!data.features) return LOADERS[data.dataset];
    const { featureNames } = loadDataset(data.dataset);
    const columns = features.map(({ name }) => featureNames.indexOf(name));
    return [...LOADERS[data.dataset], `X = X[:, ${literal(columns)}]`];
  }
  const type = features.some(({ kind }) => kind === "category") ? "object" : "float";
  const fields = Object.keys(dataset.roleValues);
  return [
    "_names, *records = json.loads(TABLE)",
    `X = np.array([record[:${-1 - fields.length}] for record in records], dtype=${type})`,
    ...fields.map(
      (field, at) => `${field} = np.array([record[${at - 1 - fields.length}] for record in records])`,
    ),
    `y = np.array([record[-1] for record in records]${dataset.classes ? "" : ", dtype=float"})`,
    ...(needsCodes(dataset)
      ? ["y = np.unique(y, return_inverse=True)[1]  # A class cannot be a fraction."]
      : []),
  ];
}

/** @param {string} name */
const rowsNamed = (name) => ({ name, X: `X_${name}`, y: `y_${name}` });

/**
 * @param {Pick<Experiment, "split" | "search">} experiment
 * @returns {{ lines: string[], parts: Rows[] }}
 */
function plainSplit({ split, search }) {
  const lines = [];
  const parts = [{ name: "train", X: "X", y: "y" }];
  const sizes = { test: split.testSize, validation: search ? 0 : split.validationSize };
  for (const [name, size] of Object.entries(sizes).filter(([, rows]) => rows > 0)) {
    const { X, y } = parts[0];
    parts.splice(0, 1, rowsNamed("train"), rowsNamed(name));
    lines.push(
      call(`X_train, X_${name}, y_train, y_${name} = train_test_split`, [X, y], {
        test_size: literal(size),
        stratify: split.stratify && y,
        ...(split.shuffle ? { random_state: literal(split.randomState) } : { shuffle: "False" }),
      }),
    );
  }
  return { lines, parts };
}

/**
 * @param {Experiment} experiment
 * @param {{ dataset: Dataset, plan: RowPlan | null }} context
 * @param {(X: string) => string} prepare The code that takes new rows through the steps that leak.
 * @returns {{ lines: string[], parts: Rows[] }} The training rows come first.
 */
export function splitLines({ data, split, search }, { dataset, plan }, prepare) {
  const { lines, parts } = plan
    ? { lines: rowLines(plan, split, dataset), parts: plan.scored.map(rowsNamed) }
    : plainSplit({ split, search });
  if (split.fresh) {
    lines.push(`X_fresh, y_fresh = ${drawCode(freshData(data, split.fresh))}`);
    parts.push({ ...rowsNamed("fresh"), X: prepare("X_fresh") });
  }
  const along = truthOf(data)?.X.data;
  if (along) {
    const curve = data.generator === "curve" ? "true_curve" : `(${functionCode(data.y)})`;
    lines.push(
      `X_truth = np.linspace(${literal(along[0])}, ${literal(along.at(-1))}, ${along.length})[:, None]`,
      `y_truth = np.resize(${curve}(X_truth), len(X_truth))`,
    );
    parts.push({ ...rowsNamed("truth"), X: prepare("X_truth") });
  }
  return { lines, parts };
}
