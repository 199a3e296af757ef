// Writes the tables of docs/parameters.md from the schemas that validate the options.
import { show } from "../../js/core/errors.js";
import { generators } from "../../js/data/generators.js";
import { estimatorClasses } from "../../js/estimators/catalog.js";
import { surfaceSchema } from "../../js/estimators/surface.js";
import * as library from "../../js/index.js";
import { runSchema } from "../../js/parallel/run.js";
import { crossPredictSchema } from "../../js/selection/cross-predict.js";
import { crossValSchema } from "../../js/selection/cross-val-score.js";
import { crossValidateSchema } from "../../js/selection/cross-validate.js";
import { learningCurveSchema, validationCurveSchema } from "../../js/selection/curves.js";
import { permutationSchema } from "../../js/selection/permutation-test.js";
import { scorers } from "../../js/selection/scoring.js";
import { splitSchema } from "../../js/selection/train-test-split.js";
import { code, table } from "../lib/markdown.js";

/** @import { Param, Schema } from "../../js/core/schema.js" */

/** @param {[string, Param<unknown>]} entry */
function describe([name, param]) {
  const conditions = Object.entries(param.when ?? {}).map(
    ([other, values]) =>
      ` Applies when ${code(other)} is ${[...values.map(show), ...(param.orWhen ? [param.orWhen.words] : [])].join(" or ")}.`,
  );
  const usual = param.accepts(param.default) ? code(JSON.stringify(param.default)) : "required";
  const simpler = param.simpler ? ` ${param.simpler === "lower" ? "Lower" : "Higher"} is simpler.` : "";
  return [code(name), usual, param.expected, param.help + simpler + conditions.join("")];
}

/** @param {string} name @param {Schema} schema @param {string[]} [notes] */
const section = (name, schema, notes = []) => [
  `### ${name}`,
  table(["Option", "Default", "Values", "Meaning"], Object.entries(schema).map(describe)),
  ...notes,
];

/** The getters of a class and its bases, which show what a fit leaves behind. @param {object} prototype @returns {string[]} */
function fittedNames(prototype) {
  if (prototype === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([name, { get }]) => get && !name.startsWith("_"))
    .map(([name]) => name);
  return [...new Set([...own, ...fittedNames(Object.getPrototypeOf(prototype))])];
}

/** @param {string} role */
const estimators = (role) =>
  [...estimatorClasses.values()]
    .filter(({ _definition }) => _definition.role === role)
    .flatMap(({ _definition: { type, schema, pathParams }, prototype }) =>
      section(type, schema, [
        `After a fit: ${fittedNames(prototype).map(code).join(", ")}.` +
          (pathParams ? ` A search shares work along ${pathParams.map(code).join(", ")}.` : ""),
      ]),
    );

const dataMakers = () =>
  Object.entries(library).flatMap(([name, exported]) => {
    const generator = Object.values(generators).find(({ make }) => make === exported);
    return generator ? section(name, generator.schema) : [];
  });

export default async function generateParameters() {
  const blocks = [
    "# Parameters",
    "<!-- Written by `npm run generate`, from the schemas in js/. Do not edit. -->",
    "The options of each class and function of the [library](api.md).",
    ...["## Classifiers", ...estimators("classifier")],
    ...["## Regressors", ...estimators("regressor")],
    ...["## Outlier detectors", ...estimators("detector")],
    ...["## Transformers", ...estimators("transformer")],
    ...section("ColumnTransformer", library.ColumnTransformer._definition.schema),
    ...section("FixedThresholdClassifier", library.FixedThresholdClassifier._definition.schema),
    ...section("TunedThresholdClassifierCV", library.TunedThresholdClassifierCV._definition.schema),
    ...section("CalibratedClassifierCV", library.CalibratedClassifierCV._definition.schema),
    ...section("TransformedTargetRegressor", library.TransformedTargetRegressor._definition.schema),
    "## Selection",
    ...section("trainTestSplit", splitSchema),
    ...section("KFold and StratifiedKFold", library.KFold._definition.schema),
    ...section("GroupKFold and StratifiedGroupKFold", library.GroupKFold._definition.schema),
    ...section("RepeatedKFold and RepeatedStratifiedKFold", library.RepeatedKFold._definition.schema),
    ...section("ShuffleSplit and StratifiedShuffleSplit", library.ShuffleSplit._definition.schema),
    ...section("GroupShuffleSplit", library.GroupShuffleSplit._definition.schema),
    ...section("TimeSeriesSplit", library.TimeSeriesSplit._definition.schema),
    ...section("PredefinedSplit", library.PredefinedSplit._definition.schema),
    ...section("crossValScore", crossValSchema),
    ...section("crossValidate", crossValidateSchema),
    ...section("crossValPredict", crossPredictSchema),
    ...section("GridSearchCV", library.GridSearchCV._definition.schema),
    ...section("RandomizedSearchCV", library.RandomizedSearchCV._definition.schema),
    ...section("HalvingGridSearchCV", library.HalvingGridSearchCV._definition.schema),
    ...section("HalvingRandomSearchCV", library.HalvingRandomSearchCV._definition.schema),
    ...section("BayesSearchCV", library.BayesSearchCV._definition.schema),
    ...section("fitAsync", runSchema),
    ...section("validationCurve", validationCurveSchema),
    ...section("learningCurve", learningCurveSchema),
    ...section("permutationTestScore", permutationSchema),
    "### Scorings",
    table(
      ["Name", "Task", "Score"],
      Object.entries(scorers).map(([name, { task, title }]) => [code(name), task, title]),
    ),
    ...["## Data", ...dataMakers()],
    ...["## Pictures", ...section("decisionSurface", surfaceSchema)],
  ];
  return { "docs/parameters.md": `${blocks.join("\n\n")}\n` };
}
