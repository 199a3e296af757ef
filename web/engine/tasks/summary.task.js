import { sizeOf } from "../../../js/inspect/index.js";
import { dataSpace } from "../worker/projection.js";

/**
 * What a layout needs to know about the data.
 * @param {import("../worker/run.js").Run} run
 */
export default function summary({ dataset, allParts: { train, validation, test, development } }) {
  const { title, classes, positiveClass, encoding, warnings } = dataset;
  return {
    title,
    classes,
    positiveClass,
    warnings,
    featureNames: encoding.features.map(({ name }) => name),
    /** After each category has become columns of its own. */
    width: dataSpace(dataset).X.cols,
    /** What folds divide. */
    development: sizeOf(development),
    sizes: {
      train: train.rows.length,
      validation: validation?.rows.length ?? 0,
      test: test?.rows.length ?? 0,
    },
  };
}
