// A saved model with `columns`, which say how the columns of a raw file become its input.
import { counted, KernelscopeError } from "../core/errors.js";
import { isRecord } from "../core/input.js";
import { damaged } from "../core/state.js";
import { Pipeline, SimpleImputer } from "../estimators/index.js";
import { modelFromJSON } from "../saving/model-from-json.js";
import { checkEncoding } from "../tables/encode.js";
import { parseJson } from "./format/index.js";

/**
 * @import { Label } from "../core/labels.js"
 * @import { Dataset } from "./stages/load.js"
 * @import { Parts } from "./stages/split.js"
 * @typedef {{ model: Pipeline, columns: (Dataset["encoding"] & { positiveClass?: Label | null }) | null }} OpenModel
 */

/**
 * @param {Pipeline} model
 * @param {Dataset} dataset
 * @param {Pick<Parts, "train">} parts What it was fitted on.
 */
export function savedModel(model, { encoding, positiveClass }, { train }) {
  // New rows can have gaps where the training rows had none.
  const imputer = model._acceptsMissing ? [] : [new SimpleImputer({ strategy: "median" }).fit(train.X)];
  const whole = new Pipeline([...imputer, ...model.steps]);
  whole.warnings = model.warnings;
  return { ...whole.toJSON(), columns: { ...encoding, positiveClass } };
}

/**
 * @param {unknown} given From `savedModel` or from any model's `toJSON`, or the JSON text of either.
 * @returns {OpenModel}
 */
export function openModel(given) {
  const saved = typeof given === "string" ? parseJson(given) : given;
  if (isRecord(saved) && "saveModel" in saved) {
    throw new KernelscopeError(
      "invalid-input",
      "This is an experiment's result. Give what its saveModel() returns.",
    );
  }
  if (isRecord(saved) && "kernelscope" in saved) {
    throw new KernelscopeError(
      "invalid-input",
      'This is an experiment, not a model. Make its model with "kernelscope run FILE --save-model MODEL.json".',
    );
  }
  const restored = /** @type {any} */ (modelFromJSON(saved));
  const model = restored.bestEstimator ?? restored;
  const { columns } = /** @type {{ columns?: unknown }} */ (saved);
  const opened = {
    model: model instanceof Pipeline ? model : new Pipeline([model]),
    columns: columns === undefined ? null : checkEncoding(columns),
  };
  if (opened.columns && opened.columns.features.length !== model.nFeaturesIn) {
    throw damaged(
      `it lists ${counted(opened.columns.features.length, "feature")}, but takes ${model.nFeaturesIn}`,
    );
  }
  return opened;
}
