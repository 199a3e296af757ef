// The lines of a JavaScript script that report on held-out rows, and test the winner against the model as it is set.
import { closerLooks } from "../closer-looks.js";
import { scoringFor } from "../stages/search.js";
import { literal } from "./code.js";
import { splitterCode } from "./folds.js";
import { weighting, withOptions } from "./rows.js";

/**
 * They follow the search, and use its `pipeline`, `cv` and `model`.
 * @param {import("./index.js").Script} script
 * @param {string} rows The variables of the rows that were searched on.
 */
export function closerLines(script, rows) {
  const { experiment, dataset, use } = script;
  const { reports, testsEachOnce, pairedFolds } = closerLooks(experiment, dataset);
  const [X, y] = rows.split(", ");
  const weights = weighting("train", dataset);
  const groups = dataset.roleValues.groups ? ", groupsTrain" : "";
  const ofRows = [...(groups ? ["groups: groupsTrain"] : []), ...weights];
  const lines = [];
  if (reports && testsEachOnce) {
    lines.push(
      `const heldOut = ${use("crossValPredict")}(model.bestEstimator, ${rows}${withOptions(["cv", ...ofRows])});`,
      `console.log(${use("classificationReport")}(${y}, heldOut${withOptions(weights)}));`,
    );
  } else if (reports) {
    const options = withOptions(["cv", "returnEstimator: true", "returnIndices: true", ...ofRows]);
    lines.push(
      "// A row counts as often as it is held out.",
      `const { estimator, indices } = ${use("crossValidate")}(model.bestEstimator, ${rows}${options});`,
      "const tested = (values) => indices.test.flatMap((test, fold) => Array.from(test, (row) => values(fold)[row]));",
      `const answers = estimator.map((fitted) => fitted.predict(${X}));`,
      `console.log(${use("classificationReport")}(tested(() => ${y}), tested((fold) => answers[fold])${withOptions(weights.map(() => "sampleWeight: tested(() => weightsTrain)"))}));`,
    );
  }
  if (pairedFolds && experiment.search) {
    const scoring = `scoring: ${literal(scoringFor(experiment.search.scoring, dataset))}`;
    lines.push(
      "// Is the best setting really better than the model as it is set?",
      `const shared = ${splitterCode(script, pairedFolds)}.split(${rows}${groups});`,
      `const scoresOf = (one) => ${use("crossValScore")}(one, ${rows}${withOptions(["cv: shared", scoring, ...ofRows])});`,
      'const [trainSize, testSize] = ["train", "test"].map((part) => shared.reduce((sum, fold) => sum + fold[part].length, 0));',
      `const paired = ${use("correctedTTest")}(scoresOf(model.bestEstimator), scoresOf(pipeline), { trainSize, testSize });`,
      'console.log("lead over the model as set", paired.meanDifference);',
      'console.log("corrected t-test p-value", paired.pvalue);',
    );
  }
  return lines;
}
