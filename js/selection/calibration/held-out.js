// What both wrappers learn from: a model's answers for rows that it was not fitted on.
import { counted, KernelscopeError, show } from "../../core/errors.js";
import { fitOptionsFor, groupsParam, toGroups } from "../../core/groups.js";
import { classesOf, takeLabels, toLabels } from "../../core/labels.js";
import { takeColumns, takeRows } from "../../core/matrix.js";
import { resolveOptions } from "../../core/schema.js";
import { whereCounted } from "../../core/weights.js";
import { fitSchema } from "../../estimators/predictor.js";
import { makeFolds } from "../cv.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { Label, Labels } from "../../core/labels.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { GroupOptions, Model } from "../../estimators/compose/delegate.js"
 * @import { FitOptions } from "../../estimators/predictor.js"
 *
 * @typedef {FitOptions & GroupOptions} FoldedFitOptions
 * @typedef {{ model: Model, X: Matrix, y: Labels, weights: Weights }} HeldOut A model, and the rows kept from it.
 * @typedef {ReturnType<typeof toTraining>} Training
 */

const schema = { ...fitSchema, groups: groupsParam };

/**
 * A wrapper's folds. Too few groups are reported as its own lack: fewer folds in a search around it would not help.
 * @param {Parameters<typeof makeFolds>[1]} rows
 */
function ownFolds(rows) {
  try {
    return makeFolds(rows.model._own.cv, rows);
  } catch (error) {
    const { cause, groups, folds } = Object(error).values ?? {};
    if (cause !== "more-folds-than-groups") throw error;
    throw new KernelscopeError(
      "invalid-split",
      `Calibrating or choosing a threshold takes ${folds} folds of whole groups, and its rows have only ` +
        `${counted(groups, "group")}.`,
      { values: { cause: "too-few-groups", groups, folds }, remedies: [{ action: "more-rows" }] },
    );
  }
}

/**
 * The checked arguments of a wrapper's fit, and its folds.
 * @param {Model} wrapper
 * @param {unknown} X
 * @param {unknown} y
 * @param {FoldedFitOptions | undefined} options
 */
export function toTraining(wrapper, X, y, options) {
  const { sampleWeight, validation, groups: givenGroups } = resolveOptions("fit", schema, options);
  /** @type {Matrix} */
  const rows = wrapper._trainingRows(X);
  /** @type {Weights} */
  const weights = wrapper._trainingWeights(sampleWeight, rows.rows);
  const labels = toLabels(y, { length: rows.rows });
  const groups = givenGroups && toGroups(givenGroups, rows.rows);
  const target = whereCounted(labels, weights);
  wrapper._target(target, target.length, whereCounted(weights, weights));
  const folds = ownFolds({ model: wrapper, X: rows, y: labels, groups });
  const classes = classesOf(target);
  return { given: wrapper._wrapped, X: rows, y: labels, groups, weights, validation, classes, folds };
}

/**
 * A clone of the model, fitted on every row.
 * @param {Training} training
 * @returns {Model}
 */
export function fitOnAll({ given, X, y, groups, weights, validation }) {
  const model = given.clone();
  model.fit(X, y, { ...fitOptionsFor(model, { groups, weights }), ...(validation && { validation }) });
  return model;
}

/**
 * @param {Label} label
 * @param {string} part
 */
const lacking = (label, part) =>
  new KernelscopeError(
    "invalid-split",
    `A fold has no row of the class ${show(label)} to ${part} on, and calibrating or choosing a threshold needs ` +
      "every class in every fold.",
    { values: { cause: "class-not-in-fold", label }, remedies: [{ action: "more-rows" }] },
  );

/**
 * Fits a clone for each fold in turn, so that only one need be held at a time.
 * @param {Training} training
 * @param {{ isPooled?: boolean }} [use] Whether the held-out answers of all the folds are used together.
 * @returns {Generator<HeldOut>}
 */
export function* heldOutFits({ given, X, y, groups, weights, classes, folds }, { isPooled } = {}) {
  /** @param {Int32Array} rows */
  const targetOf = (rows) => ({ y: takeLabels(y, rows), weights: weights && takeLabels(weights, rows) });
  for (const [part, rows] of folds.flatMap(({ train, test }) => Object.entries({ train, test }))) {
    // Whole groups often leave a fold without a class to test, which does no harm to a pool.
    if (part === "test" && isPooled && groups) continue;
    const target = targetOf(rows);
    const present = new Set(/** @type {Iterable<Label>} */ (whereCounted(target.y, target.weights)));
    for (const label of classes) if (!present.has(label)) throw lacking(label, part);
  }
  for (const { train, test } of folds) {
    /** @param {Int32Array} rows */
    const cut = (rows) => (given._isPairwise ? takeColumns(takeRows(X, rows), train) : takeRows(X, rows));
    const [model, target] = [given.clone(), targetOf(train)];
    model.fit(
      cut(train),
      target.y,
      fitOptionsFor(model, { ...target, groups: groups && takeLabels(groups, train) }),
    );
    yield { model, X: cut(test), ...targetOf(test) };
  }
}

/**
 * The first warning of each code.
 * @param {Warning[]} warnings
 */
export const oneOfEach = (warnings) =>
  warnings.filter(({ code }, at) => warnings.findIndex((other) => other.code === code) === at);
