// An experiment's stages, each worked out when first asked for and then shared by every chart.

import {
  answersOf,
  fitModel,
  KernelscopeError,
  lastStep,
  loadDataSync,
  show,
  splitData,
  withoutValidation,
  withParams,
} from "../../../js/inspect/index.js";
import { keyOf } from "../../shared/keys.js";
import { modelOf } from "../../shared/steps.js";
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

  /** The fitted pipeline. It may start with a step that imputes and encodes, so count its steps from the end. */
  get model() {
    const { steps } = this.experiment;
    return derived(this.allParts, keyOf(steps), () => fitModel(steps, this.dataset, this.allParts));
  }

  /** The pipeline's last step. */
  get predictor() {
    return lastStep(this.model);
  }

  /** @param {PartName | "fresh" | "truth"} name A part that is not null. */
  answers(name) {
    const { X } = /** @type {Parts["train"]} */ (this.parts[name]);
    return derived(this.model, name, () => answersOf(this.model, X));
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
   * Descent repeats exactly, so a shorter fit is the longer one's past.
   * @param {number} epoch
   */
  atEpoch(epoch) {
    return epoch < modelOf(this.experiment).epochs ? this.with({ epochs: epoch }) : this;
  }
}
