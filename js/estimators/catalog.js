import * as estimators from "./index.js";

/** @import { Estimator } from "../core/estimator.js" */

/**
 * Every public estimator class by its type name. Exporting a class is all it takes to list it here, and so in
 * experiments, saved models, the lab and the docs.
 * @type {ReadonlyMap<string, typeof Estimator<any, any>>}
 */
export const estimatorClasses = new Map(
  Object.values(/** @type {Record<string, any>} */ (estimators)).map((Class) => [
    Class._definition.type,
    Class,
  ]),
);
