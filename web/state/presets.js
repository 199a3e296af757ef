// The lab's starting points: its data, its models, and their usual settings.

import {
  datasets,
  definitionOf,
  generators,
  MANY_ROWS,
  stepClasses,
  tagsOf,
  usualSplit,
} from "../../js/inspect/index.js";
import { modelOf } from "../shared/steps.js";
import { carriedValues } from "./formulas.js";
import { modelName } from "./params.js";
import { needsStandardTarget } from "./target-units.js";

/**
 * @import { Step, Task } from "../../js/inspect/index.js"
 * @import { Experiment } from "./controller.js"
 */

/** @type {Record<string, Record<string, unknown>>} Options that make each generator worth a look. */
const GENERATOR_OPTIONS = {
  moons: { nSamples: 300, noise: 0.25 },
  circles: { nSamples: 300, noise: 0.14, factor: 0.5 },
  blobs: { nSamples: 300 },
  xor: { nSamples: 300 },
  checkerboard: { nSamples: 500 },
  spiral: { nSamples: 300 },
  curve: { nSamples: 150 },
};

/** @type {{ name: string, title: string, data: Record<string, any> }[]} */
export const ALL_SOURCES = [
  ...Object.entries(generators).map(([name, { title, task }]) => ({
    name,
    title,
    data: { generator: name, task, ...GENERATOR_OPTIONS[name] },
  })),
  ...Object.entries(datasets).map(([name, { title, task }]) => ({
    name,
    title,
    data: { dataset: name, task },
  })),
];

/** Those that the Data panel adds for someone who is looking at real data. */
export const MORE_SOURCES = ALL_SOURCES.filter(({ name }) => ["co2", "digits"].includes(name));

/** Those that fill its first two rows. Only an experiment can name a formula. */
export const SOURCES = ALL_SOURCES.filter((one) => !MORE_SOURCES.includes(one) && one.name !== "formula");

export { MANY_ROWS, splitFor } from "../../js/inspect/index.js";

export const OPENING = {
  kernelscope: 1,
  data: SOURCES[0].data,
  split: usualSplit("classification"),
  steps: [{ type: "StandardScaler" }, { type: "KernelRidgeClassifier", kernel: "rbf", gamma: 1, alpha: 0.1 }],
};

/** The model for each task, where nothing speaks for another. */
export const USUAL_MODELS = { classification: "KernelRidgeClassifier", regression: "KernelRidge" };

/** @param {"classifier" | "regressor" | "transformer"} role */
export const stepsWithRole = (role) =>
  [...stepClasses.keys()]
    .map((type) => definitionOf({ type }))
    .filter((definition) => definition.role === role);

/**
 * Not by `localeCompare`, whose first use would hold up the first picture.
 * @type {(a: { title: string }, b: { title: string }) => number}
 */
const byTitle = (a, b) => (a.title.toLowerCase() < b.title.toLowerCase() ? -1 : 1);

/** The kernel models, then the linear ones. @param {Task | null} task */
export const modelsFor = (task) =>
  stepsWithRole(task === "classification" ? "classifier" : "regressor").sort(
    (a, b) => Number(b.tags?.kernel ?? 0) - Number(a.tags?.kernel ?? 0) || byTitle(a, b),
  );

/** The models that need no target. */
export const unlabelledModels = () =>
  [...stepClasses.keys()]
    .map((type) => definitionOf({ type }))
    .filter(({ role, tags }) => role === "detector" || tags?.projects);

/** Zero for a built-in dataset, all of which are small. @param {Record<string, any>} data */
export const rowCount = (data) => data.table?.rows.length ?? data.nSamples ?? 0;

/** @param {Record<string, any>} data */
export function featureCount(data) {
  if (data.features) return data.features.length;
  if (data.dataset) return datasets[data.dataset].columns.length - 1;
  if (data.table) return data.table.columns.length - Number(data.target !== false);
  return data.nFeatures ?? (generators[data.generator]?.domain ? 1 : 2);
}

/**
 * Squared distances between scaled rows grow with the number of features, so gamma starts near its inverse. A kernel
 * regression has no intercept, and a wider kernel stands in for one.
 * @param {Record<string, any>} data
 */
export function usualGamma(data) {
  const count = featureCount(data);
  if (count <= 2) return count === 2 ? 1 : 10;
  return Number(((data.task === "regression" ? 0.1 : 1) / count).toPrecision(1));
}

/** The length scale that makes the same kernel as the usual gamma. @param {Record<string, any>} data */
export const usualLength = (data) => Number(Math.sqrt(0.5 / usualGamma(data)).toPrecision(1));

/**
 * A new step, with whatever kernel settings, penalty and target it shares with the one that it follows.
 * @param {string} type
 * @param {Record<string, any>} data
 * @param {Step} [previous]
 * @returns {Step}
 */
export function newStep(type, data, previous) {
  const { role, schema, usualParams } = definitionOf({ type });
  /** @type {Record<string, unknown>} */
  const usual = {
    kernel: "rbf",
    gamma: usualGamma(data),
    lengthScale: usualLength(data),
    coef0: 1,
    k: Math.min(10, Math.ceil(featureCount(data) / 2)),
  };
  const shared = ["kernel", "gamma", "lengthScale", "degree", "coef0", "alpha", "C", "k"].flatMap((name) => {
    const value = [previous?.[name], usual[name]].find(
      (one) => one !== undefined && schema[name]?.accepts(one),
    );
    return value === undefined ? [] : [[name, value]];
  });
  const isNewNeed = needsStandardTarget({ type }, data) && !(previous && needsStandardTarget(previous, data));
  const targetTransform = previous?.targetTransform ?? (isNewNeed ? "standardize" : undefined);
  return {
    type,
    ...usualParams,
    ...Object.fromEntries(shared),
    ...carriedValues(previous, schema),
    ...(role === "regressor" && targetTransform && { targetTransform }),
  };
}

/**
 * A figure that shows only data, as an experiment for the lab, which always has a model.
 * @param {Experiment} figure
 * @returns {Experiment}
 */
export function withUsualModel(figure) {
  /** @param {Experiment["data"]} data */
  const stepsOn = (data) => [
    { type: "StandardScaler" },
    newStep(USUAL_MODELS[data.task ?? "regression"], data),
  ];
  const variants = figure.variants.map((own) => {
    const { data, steps } = { ...figure, ...own };
    return steps.length > 0 ? own : { ...own, steps: stepsOn(data) };
  });
  return { ...figure, steps: figure.steps.length > 0 ? figure.steps : stepsOn(figure.data), variants };
}

/**
 * A variant with another model after the same scaling.
 * @param {Experiment} experiment
 * @param {string} type
 */
export function variantWith({ steps, data }, type) {
  const { alpha, C, ...kernel } = modelOf({ steps });
  const own = [
    ...steps.filter((/** @type {Step} */ step) => tagsOf(step).scales || tagsOf(step).imputes),
    newStep(type, data, kernel),
  ];
  return { label: modelName(own), steps: own, search: null };
}

/**
 * A kernel model and a linear one, other than the experiment's own.
 * @param {Experiment} experiment
 */
export function usualVariants(experiment) {
  const { data, steps } = experiment;
  const kinds =
    data.task === "classification"
      ? [
          ["SVC", "KernelRidgeClassifier"],
          ["LogisticRegression", "RidgeClassifier"],
        ]
      : [
          ["SVR", "KernelRidge"],
          ["Ridge", "LinearRegression"],
        ];
  // They take none of the model's own settings, and so hold still while those are moved.
  const { type, targetTransform } = modelOf(experiment);
  const bare = steps.with(-1, { type, targetTransform });
  const isLarge = rowCount(data) > MANY_ROWS;
  return kinds
    .slice(Number(isLarge))
    .map(([first, second]) => variantWith({ ...experiment, steps: bare }, first === type ? second : first));
}
