// An experiment's stages, each worked out when first asked for and then shared by every chart.

import {
  answersOf,
  fitModel,
  KernelscopeError,
  lastStep,
  loadDataSync,
  predictedBy,
  show,
  splitData,
  withoutValidation,
  withParams,
  withThreshold,
} from "../../../js/inspect/index.js";
import { keyOf } from "../../shared/keys.js";
import { modelOf, possibleThreshold, withModelThreshold } from "../../shared/steps.js";
import { Cache, derived } from "./cache.js";

/**
 * @import { Experiment, Parts } from "../../../js/inspect/index.js"
 * @typedef {"train" | "validation" | "test"} PartName
 */

/** A dataset of more values than this is the only one kept. */
const LARGE = 1e6;
const datasets = new Cache(16);

/** @param {Experiment["data"]} data */
export function datasetOf(data) {
  if (data.file) {
    throw new KernelscopeError(
      "file-not-found",
      `A page cannot read ${show(data.file)}. Give the data as a "table".`,
    );
  }
  const key = keyOf(data);
  const dataset = datasets.get(key, () => loadDataSync(data));
  if (dataset.X.data.length > LARGE) datasets.keepOnly(key);
  return dataset;
}

export class Run {
  /**
   * @param {Experiment} experiment Only the keys that the request `needs`.
   * @param {boolean} unsealed
   * @param {boolean} [isRefit] Whether the validation rows are training rows too, as after a search.
   */
  constructor(experiment, unsealed, isRefit = false) {
    this.experiment = experiment;
    this.unsealed = unsealed;
    this.isRefit = isRefit;
  }

  get dataset() {
    return datasetOf(this.experiment.data);
  }

  /** Every part, the test rows too: for counting and placing them, never for scoring. */
  get allParts() {
    const { dataset, experiment, isRefit } = this;
    const parts = derived(dataset, keyOf(experiment.split), () => splitData(dataset, experiment));
    return isRefit ? derived(parts, "refit", () => withoutValidation(parts)) : parts;
  }

  /** @returns {Parts} `test` is null while it is sealed. */
  get parts() {
    return this.unsealed ? this.allParts : { ...this.allParts, test: null };
  }

  /** @returns {PartName[]} Those that exist and may be scored. */
  get partNames() {
    const { parts } = this;
    return /** @type {const} */ (["train", "validation", "test"]).filter((name) => parts[name]);
  }

  /** The steps without the model's threshold, which can therefore move without another fit. */
  get fittedSteps() {
    return withModelThreshold(this.experiment.steps, undefined);
  }

  /** The fitted pipeline before its threshold. */
  get fit() {
    const steps = this.fittedSteps;
    return derived(this.allParts, keyOf(steps), () => fitModel(steps, this.dataset, this.allParts));
  }

  /** The fitted pipeline. It may start with a step that imputes and encodes, so count its steps from the end. */
  get model() {
    const { fit, experiment, dataset } = this;
    const { threshold } = modelOf(experiment);
    if (typeof threshold !== "object")
      return threshold === undefined ? fit : withThreshold(fit, threshold, dataset);
    return derived(fit, keyOf(threshold), () => fitModel(experiment.steps, dataset, this.allParts));
  }

  /** The pipeline's last step. */
  get predictor() {
    return lastStep(this.fit);
  }

  /** @param {PartName | "fresh" | "truth"} name A part that is not null. */
  answers(name) {
    const { fit, model } = this;
    const { X } = /** @type {Parts["train"]} */ (this.parts[name]);
    const answers = derived(fit, name, () => answersOf(fit, X));
    return model === fit ? answers : { ...answers, predicted: predictedBy(model, answers) };
  }

  /**
   * The same run with other parameters.
   * @param {Record<string, unknown>} params
   * @param {boolean} [isRefit]
   */
  with(params, isRefit = this.isRefit) {
    return new Run(
      { ...this.experiment, steps: withParams(this.experiment.steps, params) },
      this.unsealed,
      isRefit,
    );
  }

  /**
   * The run as a view shows it. Descent repeats exactly, so a shorter fit is the longer one's past.
   * @param {{ epoch?: number, threshold?: number }} view A threshold counts only where there are two classes.
   */
  as({ epoch = Infinity, threshold }) {
    if (!this.experiment.steps?.length) return this;
    const model = modelOf(this.experiment);
    const isEarly = epoch < model.epochs;
    const isCut = threshold !== undefined && this.dataset.classes?.length === 2;
    if (!isEarly && !isCut) return this;
    const steps = this.experiment.steps.with(-1, {
      ...model,
      ...(isEarly && { epochs: epoch }),
      ...(isCut && { threshold: possibleThreshold(model, threshold) }),
    });
    return new Run({ ...this.experiment, steps }, this.unsealed, this.isRefit);
  }
}
