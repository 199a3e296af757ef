import { counted } from "../core/errors.js";
import { isList } from "../core/input.js";
import { encodeLabels } from "../core/labels.js";
import { boolean, choice, integer, other, resolveOptions } from "../core/schema.js";
import { sampleWeightParam } from "../core/weights.js";
import { chosenClasses, f1Score, precisionScore, readPair, recallScore } from "./agreement.js";
import { invalidOption, labelsParam } from "./common.js";

/**
 * @import { LabelsLike } from "../core/labels.js"
 * @import { Params } from "../core/schema.js"
 * @typedef {{ precision: number, recall: number, "f1-score": number, support: number }} ReportRow
 * @typedef {Record<string, ReportRow> & { accuracy?: number }} Report
 */

const schema = {
  labels: labelsParam,
  targetNames: other({
    default: /** @type {readonly string[] | null} */ (null),
    help: "What to call each class. By default its label.",
    expected: "a list of strings",
    accepts: (value) =>
      value === null || (isList(value) && Array.from(value).every((name) => typeof name === "string")),
  }),
  digits: integer({ default: 2, min: 0, max: 15, help: "The decimals of each score in the text." }),
  outputDict: boolean({ default: false, help: "Give an object of numbers in place of the text." }),
  zeroDivision: choice({ default: 0, choices: [0, 1], help: "The score where there is no row to count." }),
  sampleWeight: sampleWeightParam,
};

const COLUMNS = /** @type {const} */ (["precision", "recall", "f1-score", "support"]);
const COLUMN_WIDTH = 10;

/**
 * A number as Python writes it, which rounds an exact half to the even digit: 0.625 is 0.62.
 * @param {number} value
 * @param {number} digits
 */
function fixed(value, digits) {
  const exact = value.toFixed(100).replace(/0+$/, "");
  const isHalf = exact.endsWith("5") && exact.length - exact.indexOf(".") === digits + 2;
  const cut = exact.slice(0, -1).replace(/\.$/, "");
  return isHalf && Number(cut.at(-1)) % 2 === 0 ? cut : value.toFixed(digits);
}

/**
 * @param {[string, ReportRow][]} ofClasses
 * @param {[string, ReportRow][]} averages
 * @param {number} digits
 */
function reportText(ofClasses, averages, digits) {
  const width = [...ofClasses, ...averages].reduce((most, [name]) => Math.max(most, name.length), digits);
  /** @type {(name: string, cells: readonly string[]) => string} */
  const line = (name, cells) =>
    `${name.padStart(width)} ${cells.map((cell) => ` ${cell}`.padStart(COLUMN_WIDTH)).join("")}\n`;
  /** @type {(name: string, row: ReportRow, blanks?: number) => string} */
  const scored = (name, row, blanks = 0) =>
    line(
      name,
      COLUMNS.map((key, at) =>
        key === "support"
          ? String(Number(row[key].toPrecision(12)))
          : at < blanks
            ? ""
            : fixed(row[key], digits),
      ),
    );
  return [
    line("", COLUMNS),
    ofClasses.map(([name, row]) => scored(name, row)).join(""),
    averages.map(([name, row]) => scored(name, row, name === "accuracy" ? 2 : 0)).join(""),
  ].join("\n");
}

/**
 * Precision, recall, F1 and the number of rows for each class, and their averages: as text, or with `outputDict` as
 * an object by the names of the classes.
 * @template {boolean} [AsObject=false]
 * @param {LabelsLike} yTrue
 * @param {LabelsLike} yPred
 * @param {Partial<Omit<Params<typeof schema>, "outputDict">> & { outputDict?: AsObject }} [options]
 * @returns {AsObject extends true ? Report : string}
 */
export function classificationReport(yTrue, yPred, options) {
  const { labels, targetNames, digits, outputDict, ...shared } = resolveOptions(
    "classificationReport",
    schema,
    options,
  );
  const pair = readPair(yTrue, yPred, shared.sampleWeight);
  const classes = chosenClasses(pair, labels);
  const names = targetNames
    ? Array.from(targetNames)
    : Array.from(/** @type {ArrayLike<unknown>} */ (classes), String);
  if (names.length !== classes.length) {
    throw invalidOption(
      `classificationReport: targetNames has ${counted(names.length, "name")} for ${counted(classes.length, "class", "classes")}. ` +
        "Give one for each, or choose the classes with labels.",
    );
  }
  /** @param {import("./agreement.js").Average} average @returns {any[]} */
  const scoresBy = (average) =>
    [precisionScore, recallScore, f1Score].map((metric) =>
      metric(yTrue, yPred, { ...shared, labels: classes, average }),
    );
  /** @type {(scores: number[], support: number) => ReportRow} */
  const rowOf = ([precision, recall, f1], support) => ({ precision, recall, "f1-score": f1, support });

  const supports = names.map(() => 0);
  for (const [row, code] of encodeLabels(pair.truth, classes).entries()) {
    if (code >= 0) supports[code] += pair.weights?.[row] ?? 1;
  }
  const total = supports.reduce((sum, support) => sum + support);
  const byClass = scoresBy(null);
  /** @type {[string, ReportRow][]} */
  const ofClasses = names.map((name, code) => [
    name,
    rowOf(
      byClass.map((scores) => scores[code]),
      supports[code],
    ),
  ]);
  // Over all the classes, each micro average is the accuracy.
  const chosen = new Set(/** @type {Iterable<unknown>} */ (classes));
  const isWhole = [...pair.classes].every((label) => chosen.has(label));
  /** @type {[string, ReportRow][]} */
  const averages = /** @type {const} */ (["micro", "macro", "weighted"]).map((average) => [
    average === "micro" && isWhole ? "accuracy" : `${average} avg`,
    rowOf(scoresBy(average), total),
  ]);
  if (!outputDict) return /** @type {any} */ (reportText(ofClasses, averages, digits));

  const report = Object.fromEntries([
    ...ofClasses,
    ...averages.map(([name, row]) => [name, name === "accuracy" ? row.precision : row]),
  ]);
  if (Object.keys(report).length === names.length + averages.length) return report;
  throw invalidOption(
    "classificationReport: two classes have one name, or a class has that of an average. Give other targetNames.",
  );
}
