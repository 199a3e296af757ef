// A new table opens with a sound model, which a short search then improves: the second half of the act of opening it.
// `view.firstModel` marks steps that are still the lab's own, and so goes wherever undo, a reload or a link takes them.
import { soundSteps } from "../../js/inspect/index.js";
import { keyOf } from "../shared/keys.js";
import { withData, withSteps } from "./carried.js";
import { ROW_KEYS } from "./controller.js";
import { newStep, rowCount } from "./presets.js";

/**
 * @import { Answer, Watch } from "../catalog/tasks.js"
 * @import { Controller, Experiment } from "./controller.js"
 */

/**
 * The patch that changes the data, and starts the model afresh. With no target there is nothing to search by.
 * @param {Experiment} experiment
 * @param {Record<string, any>} data With a table.
 * @param {Record<string, any>} split
 */
export function withFirstModel(experiment, data, split) {
  if (data.target === false)
    return withData(experiment, data, split, [{ type: "StandardScaler" }, newStep("KernelPCA", data)]);
  const patch = withData(experiment, data, split, soundSteps(data.task, rowCount(data)));
  return { ...patch, view: { ...patch.view, firstModel: { isPending: true } } };
}

/**
 * Steps that a person has changed are theirs, and so are those that they have begun to tune, compare or test. The
 * sentence is about one set of rows.
 * @param {Experiment} before
 * @param {Experiment} after
 * @returns {Experiment}
 */
export function withTrueMark(before, after) {
  const { firstModel, ...view } = after.view;
  if (!firstModel || keyOf(firstModel) !== keyOf(before.view.firstModel ?? null)) return after;
  /** @param {(experiment: Experiment) => unknown} part */
  const differs = (part) => keyOf([part(before)]) !== keyOf([part(after)]);
  if (differs(({ data, split }) => [data, split])) {
    return firstModel.isPending ? after : { ...after, view: { ...view, firstModel: {} } };
  }
  const isTaken =
    differs(({ steps }) => steps) ||
    (firstModel.isPending &&
      differs(({ search, variants, view }) => [search, variants, view.threshold, view.looks]));
  return isTaken ? { ...after, view } : after;
}

/**
 * Calls off the search, for one who has begun to type a value.
 * @param {Controller} controller
 */
export function keepModel(controller) {
  if (controller.view.firstModel?.isPending) controller.setView({ firstModel: undefined }, { minor: true });
}

/**
 * It is no step of undo: that goes back to before the table was opened. Accuracy would hide a rare class, so the scores
 * then show another metric until a person chooses one.
 * @param {Controller} controller
 * @param {Answer<"first-model">} found
 */
export function adoptFirstModel(controller, { steps, sentence, hasRareClass }) {
  const { experiment } = controller;
  if (!experiment.view.firstModel?.isPending) return;
  const patch = withSteps(experiment, steps ?? experiment.steps, null);
  const usualMetric = hasRareClass ? "balancedAccuracy" : undefined;
  const view = { ...experiment.view, firstModel: { sentence }, usualMetric };
  controller.update({ ...patch, view }, { minor: true });
}

/** Runs the search whenever the experiment in hand awaits it. */
export class FirstModelSearch {
  #session;
  /** @type {(Watch<"first-model"> & { stop: () => void }) | undefined} */
  #watch;
  /** The rows that the watch is about. */
  #rowsKey = "";

  /** @param {import("./keeping/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    session.controller.addEventListener("change", () => this.#follow());
    session.addEventListener("change", () => this.#follow());
    this.#follow();
  }

  get isRunning() {
    return this.#watch !== undefined && !this.#watch.stopped && !this.#watch.current;
  }

  #follow() {
    const { controller, current } = this.#session;
    const { data, split, view } = controller.experiment;
    // A tab that only looks at another tab's work must not change it.
    const isWanted = view.firstModel?.isPending && (current.isAuthor || !current.isSaved);
    const rowsKey = isWanted ? keyOf([data, split]) : "";
    if (rowsKey === this.#rowsKey) return;
    this.#rowsKey = rowsKey;
    this.#watch?.stop();
    const source = /** @type {const} */ ({ compute: "first-model", needs: ROW_KEYS, slow: true });
    // Not while the scheduler is in the middle of its round.
    this.#watch = isWanted ? controller.watch(source, () => queueMicrotask(() => this.#finish())) : undefined;
  }

  /** Rows that cannot be split leave it waiting, and the charts say why. */
  #finish() {
    if (this.#watch?.current && this.#watch.data) adoptFirstModel(this.#session.controller, this.#watch.data);
  }
}
