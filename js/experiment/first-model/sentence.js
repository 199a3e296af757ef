import { counted } from "../../core/errors.js";

/**
 * @import { Step } from "../format/steps.js"
 * @import { Plan } from "./plan.js"
 */

/** @type {Record<string, string>} */
const NAMES = {
  Ridge: "ridge regression",
  RidgeClassifier: "a ridge classifier",
  LogisticRegression: "logistic regression",
  KernelRidge: "kernel ridge",
  SVC: "an SVM",
  SVR: "an SVM",
  rbf: "RBF",
  laplacian: "Laplacian",
};

/** @param {Step[]} steps */
function nameOf(steps) {
  const model = steps[steps.length - 1];
  const source = steps.find(({ kernel }) => kernel);
  return [
    source ? NAMES[model.type] : `the linear model, ${NAMES[model.type]}`,
    source && ` with ${source === model ? "the" : "an approximate"} ${NAMES[String(source.kernel)]} kernel`,
    model.targetTransform === "log" && ", on the logarithm of the target",
    model.classWeight && ", weighting the classes equally",
  ]
    .filter(Boolean)
    .join("");
}

/**
 * What was tried and what was chosen. It gives no score, since the best of many flatters.
 * @param {Plan} plan
 * @param {number} count Of the settings tried.
 * @param {Step[]} steps
 */
export function describeSearch({ shape, sample, folds, kernel, hasRareClass }, count, steps) {
  const models = kernel ? "linear and kernel models" : "a linear model";
  const share = sample.X.rows < shape.rows ? `${sample.X.rows.toLocaleString("en")} of ` : "";
  const rare = hasRareClass ? " A class is rare, so Matthews correlation decided, not accuracy." : "";
  return (
    `Tried ${counted(count, "setting")} of ${models} by ${folds}-fold cross-validation on ${share}the ` +
    `${counted(shape.rows, "training row")}, and chose ${nameOf(steps)}.${rare}`
  );
}
