import { datasets, generators } from "../../../js/inspect/index.js";
import { keyOf } from "../../shared/keys.js";
import { modelName } from "../params.js";
import { newKey, pack } from "./packing.js";

/**
 * @import { Experiment } from "../controller.js"
 * @import { Database } from "./database.js"
 */

/**
 * What a person made, without the way in which they are looking at it.
 * @param {Experiment} experiment
 */
const workOf = ({ view, ...sections }) => keyOf([sections, view.threshold]);

/** @param {Experiment} experiment */
function describe({ label, data, steps }) {
  const source = datasets[data.dataset ?? ""] ?? generators[data.generator ?? ""];
  return `${label || source?.title || "Your table"}: ${modelName(steps)}`;
}

/** @param {{ name: string, description: string }} experiment */
export const titleOf = ({ name, description }) => name || description;

/** One tab's copy of an experiment, and how it stands to the stored one. */
export class WorkingCopy {
  key = newKey();
  /** Of the record that it was read from or last written to; 0 for none. */
  revision = 0;
  name = "";
  picture = "";
  changed = Date.now();
  /** Whether that revision is this tab's own work. */
  isAuthor = false;
  /** @type {string | undefined} */
  #savedWork;

  /**
   * @param {object} identity The controller's, while it holds this experiment.
   * @param {Experiment} experiment
   */
  constructor(identity, experiment) {
    this.identity = identity;
    this.experiment = experiment;
  }

  get description() {
    return describe(this.experiment);
  }

  get isSaved() {
    return workOf(this.experiment) === this.#savedWork;
  }

  /** Says that its present work needs no saving, or that it does. */
  set isSaved(isSaved) {
    this.#savedWork = isSaved ? workOf(this.experiment) : undefined;
  }

  /** Parts it from its record, so that the next save makes another. @param {string} [name] */
  detach(name = this.name) {
    Object.assign(this, { key: newKey(), revision: 0, name, isSaved: false });
  }

  /**
   * @param {Database} database
   * @param {string} writer
   * @returns {Promise<boolean>} False, with nothing written, if another tab has changed the record.
   */
  async saveWork(database, writer) {
    const { key, revision, experiment, description, changed } = this;
    const { packed, textOf } = pack(experiment);
    const record = await database.update(
      key,
      (present) => {
        if (present && present.revision !== revision) return undefined;
        const { name, picture } = present ?? this;
        return { key, revision: revision + 1, writer, changed, name, description, picture, ...packed };
      },
      textOf,
    );
    if (!record) return false;
    Object.assign(this, { revision: record.revision, name: record.name, isAuthor: true });
    this.#savedWork = workOf(experiment);
    return true;
  }

  /**
   * The view and the picture are no work: they change neither the revision nor the date.
   * @param {Database} database
   */
  async saveView(database) {
    const { revision, picture } = this;
    const { view } = this.experiment;
    await database.update(this.key, (present) =>
      present?.revision === revision
        ? { ...present, picture: picture || present.picture, experiment: { ...present.experiment, view } }
        : undefined,
    );
  }
}
