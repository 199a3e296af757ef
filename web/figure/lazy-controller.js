import { experimentOf, inScene, valueAt } from "../../js/inspect/index.js";
import { keyOf } from "../shared/keys.js";
import { sentenceFor } from "../state/advice/index.js";
import { Controller } from "../state/controller.js";
import { longForm } from "../state/labels.js";
import { locate } from "../state/params.js";
import { normalizeForPage } from "../state/view.js";

/** @import { InlineTable, Scene } from "../../js/inspect/index.js" */

/** @param {unknown} experiment */
function tablesIn(experiment) {
  /** @type {any[]} */
  const tables = [];
  keyOf(experiment, (table) => tables.push(table));
  return tables;
}

/**
 * The same for two states of a figure that differ only in what has been revealed.
 * @param {import("../state/controller.js").Experiment} experiment
 */
const stateKey = (experiment) =>
  keyOf({ ...experiment, view: { ...experiment.view, looks: undefined, revealed: undefined } });

/** Asks for nothing until it is started, so that a figure can be laid out in full long before it is computed. */
export class LazyController extends Controller {
  started = false;
  sentenceFor = sentenceFor;
  /** The experiment as its author wrote it. */
  first = this.experiment;
  /** @type {InlineTable[]} */
  #tables = tablesIn(this.first);
  /** @type {Scene[]} */
  scenes = this.first.view.scenes ?? [];
  /** @type {import("../state/controller.js").Experiment[]} */
  #inScenes = this.scenes.map((scene) =>
    this.normalized(inScene(this.first, { ...scene, expect: this.first.expect })),
  );
  #lastScene = -1;
  /** The controls are made anew at each, since they may hold text that the experiment refused. */
  resets = 0;

  /** The scene that the figure is in, or -1: a reader who moves a control has left it. */
  get scene() {
    if (this.scenes.length === 0) return -1;
    const key = stateKey(this.experiment);
    const matches = this.#inScenes.map((experiment) => stateKey(experiment) === key);
    return matches[this.#lastScene] ? this.#lastScene : matches.indexOf(true);
  }

  /**
   * @param {number} position
   * @returns {boolean} Whether there is such a scene.
   */
  showScene(position) {
    if (!this.scenes[position]) return false;
    this.#lastScene = position;
    this.replace(this.#inScenes[position]);
    return true;
  }

  /** @param {number} step From the scene on show, or else from the one that the reader left. */
  stepScene(step) {
    const { scene } = this;
    return this.showScene((scene < 0 ? this.#lastScene : scene) + step);
  }

  get controls() {
    return (this.view.controls ?? []).map(longForm);
  }

  /** The variant that a switch shows, if there is one. */
  get switchedTo() {
    const { layout, variant = 0 } = this.view;
    const { variants } = this.experiment;
    if (layout !== "switch" || variants.length === 0) return undefined;
    return variants[variant] ? Number(variant) : 0;
  }

  /** The positions of the variants on show: all of them in a row, or the one that is switched to. */
  get shownVariants() {
    const { switchedTo, experiment } = this;
    return switchedTo === undefined ? [...experiment.variants.keys()] : [switchedTo];
  }

  /**
   * A parameter that tells a switch's variants apart moves in the one on show alone. The others move in all.
   * @type {Controller["setParams"]}
   */
  setParams(values, change = {}) {
    const differs = (/** @type {string} */ key) => {
      const places = this.first.variants.flatMap((own) => locate({ ...this.first, ...own }, key) ?? []);
      return new Set(places.map(({ owner, name }) => JSON.stringify(valueAt(owner, name)))).size > 1;
    };
    const own = Object.keys(values).some(differs) ? this.switchedTo : undefined;
    super.setParams(values, { ...change, variant: change.variant === undefined ? own : change.variant });
  }

  /** @protected @param {unknown} experiment It may have no model, and no data. */
  normalized(experiment) {
    return normalizeForPage(experiment, { isFigure: true });
  }

  /** @protected A figure plays all its variants together. */
  followsView() {
    return true;
  }

  reset() {
    this.resets++;
    this.#lastScene = -1;
    this.replace(this.first);
  }

  /** @returns {Record<string, any>} The sections that the reader has changed, as JSON, less the author's rows. */
  get changes() {
    const changed = Object.entries(this.experiment).filter(
      ([key, section]) => keyOf(section) !== keyOf(Reflect.get(this.first, key)),
    );
    /** @type {(key: string, part: any) => unknown} */
    const withoutRows = (_, part) => (this.#tables.includes(part) ? this.#tables.indexOf(part) : part);
    return JSON.parse(JSON.stringify(Object.fromEntries(changed), withoutRows));
  }

  /** @param {Record<string, any>} changes */
  restore(changes) {
    this.replace({ ...this.first, ...experimentOf(changes, this.#tables) });
  }

  start() {
    this.started = true;
    this.refresh();
  }

  /** @type {Controller["watch"]} */
  watch({ options = () => /** @type {any} */ ({}), ...source }, notify) {
    return super.watch({ ...source, options: () => (this.started ? options() : null) }, notify);
  }
}
