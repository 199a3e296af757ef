// The lines of a JavaScript script that make a step, and that search.
import { isNoStep } from "../../estimators/compose/replace-steps.js";
import { gridsOf } from "../../selection/grids.js";
import { valuesOf } from "../format/grid.js";
import { searcherOf } from "../format/methods.js";
import { isTuned, resolveGrid } from "../format/searched.js";
import { definitionOf, paramsOf } from "../format/steps.js";
import { compositesOf } from "../format/wrappers.js";
import { stageModel } from "../stages/fit.js";
import { choiceOptions, libraryKey, scoringFor } from "../stages/search.js";
import { list, literal, object, options } from "./code.js";
import { splitterCode } from "./folds.js";
import { groupShuffleLines, weighting, withOptions } from "./rows.js";

/**
 * @import { Search } from "../format/search.js"
 * @import { Step } from "../format/steps.js"
 * @import { Script } from "./index.js"
 */

/**
 * @param {Script} script
 * @param {Step} step
 */
export function stepCode({ experiment: { search }, dataset, use }, step) {
  const code = `new ${use(step.type)}(${options(definitionOf(step).schema, paramsOf(step), search !== null)})`;
  return compositesOf(step, dataset).reduce((inner, wrapper) => {
    const entries = Object.entries(wrapper.options).map(([name, value]) => [name, literal(value)]);
    if (wrapper.keepsGroups) entries.push(["cv", `new ${use("StratifiedGroupKFold")}()`]);
    return `new ${use(wrapper.type)}(${inner}, ${object(entries)})`;
  }, code);
}

/**
 * @param {Script} script
 * @param {Search} search
 */
function gridCode(script, search) {
  const { experiment, dataset, use } = script;
  const { steps } = experiment;
  const names = Object.keys(stageModel(steps, dataset).model.namedSteps);
  /** @param {import("../format/searched.js").Searched} searched */
  function entryCode(searched) {
    const { entry, name, index, param } = searched;
    // Across grids a bare name may stand for different parameters, which a Bayesian search has to keep apart.
    const isBare = name && index === steps.length - 1 && !Array.isArray(search.grid);
    const key = isBare ? name : libraryKey(steps, names, searched);
    const [kind, bounds] = Object.entries(entry)[0];
    if (kind.endsWith("space") && param.type !== "integer")
      return [key, `${use(kind)}(${literal(bounds).slice(1, -1)})`];
    if (name) return [key, literal(valuesOf(entry, param) ?? entry)];
    const choices = /** @type {Step[]} */ (entry).map((step) =>
      isNoStep(step) ? literal(step) : stepCode(script, step),
    );
    return [key, `[${choices.join(", ")}]`];
  }
  const codes = gridsOf(search.grid).map((grid) => object(resolveGrid(steps, grid).map(entryCode)));
  return codes.length > 1 ? list(codes, 0) : codes[0];
}

/**
 * @param {Script} script
 * @param {Search} search
 * @param {string} rows The variables of the rows to search on.
 */
export function searchLines(script, search, rows) {
  const { dataset, plan, use } = script;
  const hasGroups = dataset.roleValues.groups !== undefined;
  const ofRows = [...(hasGroups ? ["groups: groupsTrain"] : []), ...weighting("train", dataset)];
  const fitOptions = withOptions(ofRows);
  const { randomState, nested, permutations } = search;
  const { Class, options: own } = searcherOf(search);
  const isUsual = dataset.positiveClass === dataset.classes?.at(-1);
  const { scoring, ...choice } = choiceOptions(search, (name) =>
    isUsual ? name : scoringFor(name, dataset),
  );
  const unusual = Object.entries(choice).filter(
    ([name, value]) => value !== Class._definition.schema[name].default,
  );
  const settings = [
    "cv",
    "scoring",
    ...[...Object.entries(own), ...unusual].map(([name, value]) => `${name}: ${literal(value)}`),
  ];
  const deciding = search.alsoScoring ? `scoring: scoring.${search.scoring}` : "scoring";
  const [X, y] = rows.split(", ");
  const lines = [
    `const grid = ${gridCode(script, search)};`,
    `const cv = ${splitterCode(script, search.cv)};`,
    `const scoring = ${literal(scoring)};`,
    `const model = new ${use(Class._definition.type)}(pipeline, grid${withOptions(settings)});`,
    `model.fit(${rows}${fitOptions});`,
    ...(isTuned(search) ? ['console.log("best parameters", model.bestParams);'] : []),
    'console.log("cross-validation", model.bestScore);',
    ...(search.alsoScoring ?? []).map(
      (name) =>
        `console.log("cross-validated ${name}", model.results[model.bestIndex].metrics.${name}.meanScore);`,
    ),
    ...(search.returnTrainScore
      ? ['console.log("training folds", model.results[model.bestIndex].meanTrainScore);']
      : []),
  ];
  if (nested) {
    lines.push(
      `console.log("nested", ...${use("crossValScore")}(model, ${rows}${withOptions([`cv: ${splitterCode(script, nested)}`, deciding, ...ofRows])}));`,
    );
  }
  if (permutations > 0) {
    lines.push(
      `const shuffler = new ${use("RandomState")}(${randomState});`,
      ...(plan && hasGroups
        ? groupShuffleLines(plan.labelsGroups)
        : [`const shuffled = () => Array.from(shuffler.permutation(${y}.length), (row) => ${y}[row]);`]),
      `const chance = Array.from({ length: ${permutations} }, () => model.clone().fit(${X}, shuffled()${fitOptions}).bestScore);`,
      'console.log("shuffled labels", ...chance);',
    );
  }
  return lines;
}
