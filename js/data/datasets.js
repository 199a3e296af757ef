// The built-in tables. datasets/README.md has their full credits and licences.
import { KernelscopeError, show, suggest } from "../core/errors.js";
import { takeLabels } from "../core/labels.js";
import { Matrix } from "../core/matrix.js";
import { breastCancer, co2, diabetes, digits, iris, wine } from "../generated/datasets.js";

/**
 * @import { Labels } from "../core/labels.js"
 * @typedef {{ name: string, levels?: string[], divisor: number, places: string[], zeros?: string }} PackedColumn
 * @typedef {{ width: number, darkest: number }} PictureForm How a row is drawn: its values are pixels, line by line.
 * @typedef {{ title: string, task: "classification" | "regression", credit: string }} About
 */

/** @type {Readonly<Record<string, About & { columns: PackedColumn[], picture?: PictureForm }>>} */
export const datasets = {
  "breast-cancer": {
    title: "Breast cancer",
    task: "classification",
    credit:
      "Breast Cancer Wisconsin (Diagnostic): W. H. Wolberg, W. N. Street and O. L. Mangasarian (1995), " +
      "UCI Machine Learning Repository",
    columns: breastCancer,
  },
  iris: {
    title: "Iris",
    task: "classification",
    credit: "R. A. Fisher (1936), Annals of Eugenics 7, 179-188",
    columns: iris,
  },
  wine: {
    title: "Wine",
    task: "classification",
    credit: "S. Aeberhard and M. Forina, UCI Machine Learning Repository",
    columns: wine,
  },
  diabetes: {
    title: "Diabetes",
    task: "regression",
    credit: "B. Efron, T. Hastie, I. Johnstone and R. Tibshirani (2004), Least Angle Regression",
    columns: diabetes,
  },
  co2: {
    title: "CO₂ at Mauna Loa",
    task: "regression",
    credit: "C. D. Keeling and T. P. Whorf (2004), Carbon Dioxide Information Analysis Center",
    columns: co2,
  },
  digits: {
    title: "Digits",
    task: "classification",
    credit:
      "Optical Recognition of Handwritten Digits: E. Alpaydin and C. Kaynak (1998), UCI Machine Learning Repository",
    columns: digits,
    picture: { width: 8, darkest: 16 },
  },
};

/** @param {PackedColumn} column */
const unpack = ({ divisor, places, zeros }) =>
  Float64Array.from([...places[0]], (_, row) => {
    const figures = places.reduce((sum, place) => 32 * sum + Number.parseInt(place[row], 32), 0);
    return Number(`${figures}e${zeros?.[row] ?? 0}`) / divisor;
  });

/**
 * A fresh copy of a built-in table.
 * @param {string} name "breast-cancer", "iris", "wine", "diabetes", "co2" or "digits".
 * @returns {About & { X: Matrix, y: Labels, featureNames: string[], targetName: string }}
 */
export function loadDataset(name) {
  if (typeof name !== "string" || !Object.hasOwn(datasets, name)) {
    const hint = suggest(typeof name === "string" ? name : "", Object.keys(datasets));
    throw new KernelscopeError("unknown-dataset", `There is no dataset ${show(name)}. ${hint}`);
  }
  const { columns, picture: _picture, ...about } = datasets[name];
  const features = columns.slice(0, -1);
  const target = columns[features.length];
  const values = unpack(target);
  const X = new Matrix(values.length, features.length);
  features.map(unpack).forEach((column, j) => {
    for (let i = 0; i < X.rows; i++) X.data[i * X.cols + j] = column[i];
  });
  const y = target.levels ? takeLabels(target.levels, values) : values;
  return { X, y, featureNames: features.map((column) => column.name), targetName: target.name, ...about };
}
