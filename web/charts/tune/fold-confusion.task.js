import { classificationReport, confusionMatrix } from "../../../js/inspect/index.js";
import { outOfFold } from "../../engine/worker/out-of-fold.js";

/**
 * Every prediction of every fold, so a row counts as often as it is held out.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {unknown} _options
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function foldConfusion(run, _options, work) {
  const { classes, folds } = await outOfFold(run, work);
  /** @type {(read: (fold: (typeof folds)[number]) => Iterable<any>) => any[]} */
  const joined = (read) => folds.flatMap((fold) => [...read(fold)]);
  const [truth, predicted, rows] = [
    joined(({ y }) => y),
    joined(({ answers }) => answers.predicted),
    joined((fold) => fold.rows),
  ];
  const isWeighted = folds[0].weights !== undefined;
  const options = {
    labels: /** @type {any} */ (classes),
    sampleWeight: isWeighted ? joined(({ weights = [] }) => weights) : null,
  };
  // Numbered, since a class may be called "accuracy".
  const targetNames = classes.map((_, code) => String(code));
  const report = classificationReport(truth, predicted, { ...options, targetNames, outputDict: true });
  return {
    part: "held out",
    labels: classes.map(String),
    counts: confusionMatrix(truth, predicted, options).toArray(),
    isWeighted,
    repeatsRows: new Set(rows).size < rows.length,
    report: targetNames.map((name) => report[name]),
  };
}
