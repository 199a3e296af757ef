// What a Python script prints of a model that learns without labels.
import { labelCode } from "./data.js";
import { isWeighted, weighting } from "./weights.js";

/** @import { Dataset } from "../stages/load.js" */

/** @param {string} title @param {string} code */
const printed = (title, code) => `    print(f"{part} ${title} {${code}:.4f}")`;

/**
 * The body of a loop over `part`, `rows`, `answers` and any `weights`.
 * @param {Dataset} dataset
 */
export function detectionLines(dataset) {
  const { positiveClass } = dataset;
  const share = `np.average(model.predict(rows) == -1${isWeighted(dataset) ? ", weights=weights" : ""})`;
  const area = `roc_auc_score(is_outlier, -model.decision_function(rows)${weighting(dataset, "weights")})`;
  return [
    printed("outlier share", share),
    ...(positiveClass === null
      ? []
      : [`    is_outlier = answers == ${labelCode(positiveClass, dataset)}`, printed("ROC AUC", area)]),
  ];
}

/**
 * The body of the same loop.
 * @param {{ hasWayBack: boolean, isAlone: boolean }} step Whether the pipeline has no other.
 */
export const projectionLines = ({ hasWayBack, isAlone }) => [
  "    components = model.transform(rows)",
  printed("variance", "np.mean(np.sum(components**2, axis=1))"),
  ...(hasWayBack
    ? [
        `    errors = model[-1].inverse_transform(components) - ${isAlone ? "rows" : "model[:-1].transform(rows)"}`,
        printed("reconstruction error", "np.sqrt(np.mean(errors**2))"),
      ]
    : []),
];
