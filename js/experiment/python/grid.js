// A search's grids in Python, and the function that picks its winner.
import { isNoStep } from "../../estimators/compose/replace-steps.js";
import { gridsOf } from "../../selection/grids.js";
import { repeatsOf } from "../../selection/simplest.js";
import { valuesOf } from "../format/grid.js";
import { mayApply, resolveGrid, searchedOf } from "../format/searched.js";
import { foldsOf } from "../stages/folds.js";
import { libraryKey } from "../stages/search.js";
import { splitData } from "../stages/split.js";
import { bracketed, call, literal } from "./code.js";
import { pipelineStep, pythonName, searchedIn, valueCode } from "./steps.js";

/**
 * @import { Single } from "../format/index.js"
 * @import { Searched } from "../format/searched.js"
 * @import { Dataset } from "../stages/load.js"
 * @import { Tuning } from "../stages/search.js"
 * @typedef {{ names: string[], dataset: Dataset }} Context `names` are those of the pipeline's steps.
 */

/** @type {(experiment: Tuning, names: string[], searched: Searched) => string} */
const keyCode = ({ steps }, names, searched) =>
  literal(libraryKey(steps, names, { ...searched, name: pythonName(searched.name) }));

/**
 * @param {Tuning} experiment
 * @param {Searched} searched
 * @param {Dataset} dataset
 */
function valuesCode(experiment, { entry, name, param, owners: [step] }, dataset) {
  const [kind, bounds] = /** @type {[string, number[]]} */ (Object.entries(entry)[0]);
  if (kind === "uniform") return `uniform(${literal(bounds[0])}, ${literal(bounds[1] - bounds[0])})`;
  if (kind === "loguniform") return call(kind, bounds.map(literal));
  if (kind.endsWith("space") && param.type !== "integer") return call(`np.${kind}`, bounds.map(literal));
  const context = { dataset, searched: searchedIn(experiment, step) };
  const values = (valuesOf(entry, param) ?? []).map((/** @type {any} */ value) => {
    if (name) return valueCode(step, name, value, context);
    return isNoStep(value) ? literal(value) : pipelineStep(experiment, value, dataset).code;
  });
  return name ? `[${values.join(", ")}]` : bracketed("[", values, "]");
}

/**
 * @param {Tuning} experiment
 * @param {Context} context
 */
export function gridLine(experiment, { names, dataset }) {
  const grids = gridsOf(experiment.search.grid).map((grid) =>
    resolveGrid(experiment.steps, grid).map(
      (one) => `${keyCode(experiment, names, one)}: ${valuesCode(experiment, one, dataset)}`,
    ),
  );
  if (grids.length === 1) return bracketed("grid = {", grids[0], "}");
  return bracketed(
    "grid = [",
    grids.map((entries) => bracketed("{", entries, "}")),
    "]",
  );
}

/**
 * What scikit-learn's `refit` is given.
 * @param {Single & Tuning} experiment
 * @param {Context} context
 */
export function refitCode(experiment, { names, dataset }) {
  if (!experiment.search.refit) return "first_best";
  const all = searchedOf(experiment);
  const ordered = all.filter(
    ({ param, owners, grid, index }) =>
      param.simpler &&
      mayApply(
        owners[0],
        param,
        all.filter((one) => one.grid === grid && one.index === index),
      ),
  );
  /** @param {string[]} entries */
  const dictionary = (entries) => bracketed("{", [...new Set(entries)], "}");
  const simpler = ordered.map(
    (one) => `${keyCode(experiment, names, one)}: ${one.param.simpler === "lower" ? -1 : 1}`,
  );
  const needs = ordered.flatMap((one) => {
    const conditions = all
      .filter(({ index, name }) => index === one.index && one.param.when?.[name])
      .map((other) => `${keyCode(experiment, names, other)}: ${literal(one.param.when?.[other.name])}`);
    return conditions.length > 0 ? `${keyCode(experiment, names, one)}: ${dictionary(conditions)}` : [];
  });
  const { development } = splitData(dataset, experiment);
  const repeats = repeatsOf(foldsOf(experiment.search.cv, development), development.y.length);
  return call("partial", ["one_standard_error"], {
    simpler: dictionary(simpler),
    needs: dictionary(needs),
    repeats: repeats > 1 && literal(repeats),
  });
}
