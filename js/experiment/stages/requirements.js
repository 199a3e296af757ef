// What a kind of chart may require of the data and the model, and whether a figure's charts get it.
import { KernelscopeError } from "../../core/errors.js";
import { offers } from "../../estimators/compose/delegate.js";
import { splitAtExpansion } from "../../estimators/compose/unpack.js";
import { unwrapped } from "../../estimators/compose/wrapper.js";
import { hasKernel, hasLeaveOneOut } from "../../estimators/inside.js";
import { isFormula } from "../../estimators/kernels/formula.js";
import { traitsOf } from "../../estimators/kernels/index.js";
import { chartsOf } from "../format/chart-options.js";
import { hasSource } from "../format/data.js";
import { expandVariants } from "../format/index.js";
import { sweepable } from "../format/places.js";
import { isTuned } from "../format/searched.js";
import { tagsOf, withParams } from "../format/steps.js";
import { fitModel } from "./fit.js";
import { loadData } from "./load.js";
import { splitData } from "./split.js";

/**
 * @import { Pipeline } from "../../estimators/index.js"
 * @import { Experiment } from "../format/index.js"
 * @import { Dataset } from "./load.js"
 *
 * @typedef {{ experiment: Experiment, dataset: Dataset, model: Pipeline }} Subject The model is fitted when it is read.
 * @typedef {keyof typeof REQUIREMENTS} Requirement
 */

/** A category becomes a column for each level. @param {Subject} subject */
const widthOf = ({ dataset }) =>
  dataset.encoding.features.reduce((width, one) => width + ("levels" in one ? one.levels.length : 1), 0);

/** @param {Subject} subject @returns {Record<string, unknown>} */
const kernelOf = ({ model }) => splitAtExpansion([...model.steps]).expansion?.kernel ?? {};

/** @satisfies {Record<string, { words: string, isMet: (subject: Subject) => boolean }>} */
export const REQUIREMENTS = {
  classes: { words: "classes", isMet: ({ dataset }) => Boolean(dataset.classes) },
  twoClasses: { words: "two classes", isMet: ({ dataset }) => dataset.classes?.length === 2 },
  oneOutput: {
    words: "a regression or two classes",
    isMet: ({ dataset }) => !(Number(dataset.classes?.length) > 2),
  },
  regression: { words: "a regression", isMet: ({ dataset }) => !dataset.classes },
  oneFeature: { words: "one feature", isMet: (subject) => widthOf(subject) === 1 },
  twoFeatures: { words: "two features", isMet: (subject) => widthOf(subject) === 2 },
  numericFeature: {
    words: "a numeric feature",
    isMet: ({ dataset }) => dataset.encoding.features.some((one) => !("levels" in one)),
  },
  plane: { words: "two or more features", isMet: (subject) => widthOf(subject) > 1 },
  detector: { words: "a detector of outliers", isMet: ({ model }) => model._role === "detector" },
  projection: { words: "KernelPCA as the last step", isMet: ({ model }) => model._role === "transformer" },
  wayBack: { words: "`fitInverseTransform`", isMet: ({ model }) => offers(model, "inverseTransform") },
  pictures: { words: "rows that are pictures", isMet: ({ dataset }) => Boolean(dataset.picture) },
  search: { words: "a search", isMet: ({ experiment }) => experiment.search !== null },
  halving: {
    words: "a halving search",
    isMet: ({ experiment }) => experiment.search?.method === "halving",
  },
  parameter: {
    words: "a parameter to vary",
    isMet: ({ experiment }) => sweepable(experiment.steps).length > 0,
  },
  tuned: { words: "a search with a grid", isMet: ({ experiment }) => isTuned(experiment.search) },
  bayes: { words: "a Bayesian search", isMet: ({ experiment }) => experiment.search?.method === "bayes" },
  twoVariants: { words: "two variants", isMet: ({ experiment }) => experiment.variants.length > 1 },
  kernel: { words: "a kernel model", isMet: ({ model }) => hasKernel(model) },
  profileKernel: {
    words: "a kernel that falls with distance, or a formula",
    isMet: (subject) =>
      traitsOf(kernelOf(subject)).dependsOn === "distance" || isFormula(kernelOf(subject).kernel),
  },
  linear: { words: "a linear model", isMet: ({ model }) => !unwrapped(model._last)._expansion().centers },
  threeWeights: {
    words: "steps that make three features",
    isMet: ({ model }) => unwrapped(model._last).nFeaturesIn === 3,
  },
  epochs: {
    words: "a model trained by epochs",
    isMet: ({ experiment: { steps } }) => Boolean(tagsOf(steps[steps.length - 1]).epochs),
  },
  process: {
    words: "a Gaussian process",
    isMet: ({ experiment: { steps } }) => Boolean(tagsOf(steps[steps.length - 1]).likelihood),
  },
  probabilities: {
    words: "a model that gives probabilities",
    isMet: ({ experiment: { steps } }) => steps.some((step) => tagsOf(step).probabilities),
  },
  tunedThreshold: {
    words: "a threshold chosen by cross-validation",
    isMet: ({ experiment: { steps } }) => typeof steps.at(-1)?.threshold === "object",
  },
  selection: {
    words: "a step that selects features",
    isMet: ({ experiment: { steps } }) => steps.some((step) => tagsOf(step).selects),
  },
  leaveOneOut: { words: "kernel ridge", isMet: ({ model }) => hasLeaveOneOut(model) },
  singularValues: {
    words: "LinearRegression",
    isMet: ({ model }) => Boolean(unwrapped(model._last).singular),
  },
};

/**
 * The first requirement that is not met. A fit that fails is no fault of the chart's, and is reported elsewhere.
 * @param {Requirement[]} requires
 * @param {Experiment} experiment
 * @param {Dataset} dataset
 * @param {Record<string, unknown>} [params] A chart's own.
 */
export function firstUnmet(requires, experiment, dataset, params = {}) {
  /** @type {Pipeline | undefined} */
  let model;
  const subject = {
    experiment,
    dataset,
    get model() {
      model ??= fitModel(withParams(experiment.steps, params), dataset, splitData(dataset, experiment));
      return model;
    },
  };
  try {
    return requires.find((name) => !REQUIREMENTS[name].isMet(subject));
  } catch (error) {
    if (error instanceof KernelscopeError) return undefined;
    throw error;
  }
}

/**
 * A message for each chart that cannot suit a model that it is drawn for.
 * @param {Experiment} figure From `normalizeFigure`.
 * @param {import("../format/chart-options.js").ChartKinds} kinds
 * @param {{ baseDir?: string }} [options]
 */
export async function requirementWarnings(figure, kinds, options) {
  const { variants } = figure;
  const all = variants.length > 0 ? expandVariants(figure).map((one) => ({ ...one, variants })) : [figure];
  const messages = [];
  for (const [variant, experiment] of all.entries()) {
    if (!hasSource(experiment.data)) continue;
    const dataset = await loadData(experiment.data, options);
    for (const { path, entry } of chartsOf(figure)) {
      if ((entry.variant ?? variant) !== variant) continue;
      const { requires = [] } = kinds[entry.kind];
      const wanted =
        entry.model === "best" ? /** @type {Requirement[]} */ (["search", ...requires]) : requires;
      const unmet = firstUnmet(wanted, experiment, dataset, entry.params);
      if (!unmet) continue;
      const owner =
        variants.length > 0 && unmet !== "twoVariants" ? `the variant "${experiment.label}"` : "this figure";
      messages.push(
        `${path} is "${entry.kind}", which needs ${REQUIREMENTS[unmet].words}, so ${owner} cannot show it. ` +
          "Choose another chart, or change the experiment.",
      );
    }
  }
  return [...new Set(messages)];
}
