// Each task through the public API, as a user would write it.
import * as library from "../js/index.js";
import { CHECKED_ROWS, FOLDS, firstRows, makeData, SURFACE, sampled } from "./data.js";

/** @import { Job } from "./timing.js" */
/** @import { Workload } from "./workloads.js" */

/** @param {Workload["steps"]} steps @returns {any} */
function makeModel(steps) {
  const made = steps.map(({ type, ...params }) => new (Reflect.get(library, type))(params));
  return made.length === 1 ? made[0] : new library.Pipeline(made);
}

/**
 * @param {library.SVC} model Of two classes.
 * @param {import("./data.js").Data} data
 */
function primalObjective(model, { X, y }) {
  const values = /** @type {Float64Array} */ (model.decisionFunction(X));
  const loss = model.params.C * y.length * library.hingeLoss(y, values);
  return model.dualCoef.data.reduce(
    (sum, coef, i) => sum + (coef * (values[model.support[i]] - model.intercept[0])) / 2,
    loss,
  );
}

/**
 * @param {Workload} workload
 * @param {number} [workers] Search on this many workers instead of this thread.
 * @returns {Job}
 */
export function ourJob({ task, data, steps, grid = {}, leavesOneOut, halves, peerSteps }, workers) {
  const { X, y } = makeData(data);
  if (task === "gram") {
    const [{ type: _, ...kernel }] = steps;
    return { run: () => library.kernelMatrix(X, null, kernel), answer: (K) => sampled(K.data) };
  }
  if (task === "surface") {
    const { limits, size } = SURFACE;
    const plane = { x: limits, y: limits, width: size, height: size };
    return {
      run: () => library.decisionSurface(makeModel(steps).fit(X, y), plane),
      answer: (surface) => sampled(surface.data),
    };
  }
  if (task === "likelihood") {
    return { run: () => makeModel(steps).fit(X, y), answer: (model) => [model.logMarginalLikelihood] };
  }
  if (task === "search") {
    const folds = leavesOneOut
      ? { cv: new library.LeaveOneOut(), scoring: "neg_mean_squared_error" }
      : { cv: FOLDS };
    const Search = halves ? library.HalvingGridSearchCV : library.GridSearchCV;
    const search = () =>
      new Search(makeModel(steps), grid, { ...folds, refit: false, returnTrainScore: false });
    return {
      run: () => (workers ? search().fitAsync(X, y, { workers }) : search().fit(X, y)),
      answer: (/** @type {library.GridSearchCV} */ { results, bestScore }) => {
        if (peerSteps) return [1 - bestScore];
        const scores = results.flatMap(({ iter, meanScore }) => (iter ? [] : meanScore));
        return halves ? [...scores, bestScore] : scores;
      },
    };
  }
  if (peerSteps)
    return { run: () => makeModel(steps).fit(X, y), answer: (model) => [primalObjective(model, { X, y })] };
  const rows = firstRows(X, CHECKED_ROWS);
  return {
    run: () => makeModel(steps).fit(X, y),
    answer: (model) => {
      const values = model._role === "regressor" ? model.predict(rows) : model.decisionFunction(rows);
      return [...(values.data ?? values)];
    },
    labels: (model) => [...model.predict(rows)],
  };
}
