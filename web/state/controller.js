// One experiment and everything that depends on it. The lab has one controller, and so has each figure.
import { KernelscopeError, toError } from "../../js/inspect/index.js";
import { lanes } from "../engine/lane.js";
import { Scheduler } from "../engine/scheduler.js";
import { tuningOf } from "../engine/tuning.js";
import { keyOf } from "../shared/keys.js";
import { modelOf, possibleThreshold } from "../shared/steps.js";
import { patchOf } from "./params.js";
import { isRevealed, LookCounter, lookAt, resealed } from "./seal.js";
import { normalizeForPage } from "./view.js";

/**
 * @import { Answer, Request, Subject, TaskName } from "../catalog/tasks.js"
 *
 * @typedef {ReturnType<typeof normalizeForPage>} Experiment Checked, with its defaults filled in. Never changed in place.
 * @typedef {Experiment["variants"][number]} Variant
 * @typedef {{ [Key in keyof Experiment]?: unknown }} Patch Some sections as a user might write them, not yet checked.
 * @typedef {readonly (keyof Experiment)[]} Needs The keys of the experiment that an answer depends on.
 * @typedef {Subject & Record<string, any>} Options A chart's entry in `view.charts`.
 *
 * @typedef {object} Change
 * @property {string} [gesture] Names a drag. Its changes are undone together, and its results paint as they come.
 * @property {boolean} [minor] Not worth a step of undo.
 * @property {object} [identity] Makes the result another experiment, which is kept apart from the one before.
 */

/**
 * @template {TaskName} Name
 * @typedef {object} Source
 * @property {Name} compute
 * @property {() => Request<Name> | null} [options] Asked after every change; null while nothing is wanted.
 * @property {Needs} [needs]
 * @property {boolean} [slow] Whether it takes many fits.
 * @property {boolean} [first] Whether it goes ahead of the others.
 */

/** @type {Needs} */
export const ROW_KEYS = Object.freeze(["data", "split"]);
/** @type {Needs} */
export const FIT_KEYS = Object.freeze([...ROW_KEYS, "steps"]);

/**
 * @param {Record<string, any>} record
 * @param {readonly string[]} names
 */
const pick = (record, names) => Object.fromEntries(names.map((name) => [name, record[name]]));

/** @param {Record<string, any>} record */
const defined = (record) =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined));

/**
 * Fires "change" (its `detail` is the `Change`) when the experiment changes, and "status" when work starts,
 * advances or ends.
 */
export class Controller extends EventTarget {
  #experiment;
  /** Stands for the experiment in hand through all its changes. */
  identity = {};
  /** @type {typeof import("./advice/index.js").sentenceFor} Words its errors. Whoever shows them supplies the page's. */
  sentenceFor = ({ message }) => message;
  #scheduler = new Scheduler(() => this.dispatchEvent(new Event("status")));
  #looks = new LookCounter();

  /** @param {unknown} experiment */
  constructor(experiment) {
    super();
    this.#experiment = this.#looks.counted(this.normalized(experiment));
  }

  get experiment() {
    return this.#experiment;
  }

  get view() {
    return this.#experiment.view;
  }

  /** @returns {import("./labels.js").Control[] | null} The only controls on screen, or null if there are all. */
  get controls() {
    return null;
  }

  /** The experiment's variants, or those on offer. */
  get variants() {
    return this.variantsOf(this.#experiment);
  }

  /**
   * The experiment as one of its variants has it.
   * @param {number} [variant]
   */
  variant(variant) {
    return this.#variantOf(this.#experiment, variant);
  }

  /**
   * How the view shows a model: stopped at an earlier epoch, or cut at a `view.threshold`, as version 0.1 stored it.
   * @param {number} [variant]
   * @returns {{ epoch?: number, threshold?: number }}
   */
  viewOf(variant) {
    if (!this.followsView(variant) || this.variant(variant).steps.length === 0) return {};
    const model = modelOf(this.variant(variant));
    const { epoch = Infinity, threshold } = this.view;
    return {
      ...(epoch < model.epochs && { epoch }),
      ...(threshold !== undefined &&
        !("threshold" in model) && { threshold: possibleThreshold(model, threshold) }),
    };
  }

  /**
   * The view's epoch and threshold are those of the experiment's own model.
   * @protected
   * @param {number} [variant]
   */
  followsView(variant) {
    return variant === undefined || !this.variants[variant]?.steps;
  }

  /**
   * As `variant`, with the search that is on offer if it has none.
   * @param {number} [variant]
   * @returns {Experiment}
   */
  tuning(variant) {
    const experiment = this.variant(variant);
    return { ...experiment, search: this.searchOf(experiment) };
  }

  /**
   * A subclass may take experiments that the lab cannot.
   * @protected
   * @param {unknown} experiment
   * @returns {Experiment}
   */
  normalized(experiment) {
    return normalizeForPage(experiment);
  }

  /**
   * A subclass may offer variants that the experiment lacks.
   * @protected
   * @param {Experiment} experiment
   */
  variantsOf(experiment) {
    return experiment.variants;
  }

  /**
   * A subclass may offer a search that the experiment lacks.
   * @protected
   * @param {Experiment} experiment
   */
  searchOf(experiment) {
    return experiment.search;
  }

  /**
   * A subclass may make other parts follow a change.
   * @protected
   * @param {Experiment} _before
   * @param {Experiment} after
   */
  followed(_before, after) {
    return after;
  }

  /**
   * Takes a whole experiment. Like every change, it throws and changes nothing if the result is not valid.
   * @param {unknown} experiment
   * @param {Change} [change]
   */
  replace(experiment, change) {
    this.#commit(this.normalized(experiment), change);
  }

  /**
   * Replaces some top-level keys; `undefined` removes one. A new model's test score is sealed again.
   * @param {Patch} patch
   * @param {Change} [change]
   */
  update(patch, change) {
    const before = this.#experiment;
    const patched = this.#checked(defined({ ...before, ...patch }));
    const followed = this.followed(before, patched);
    // Left to the next change, a mere look would seem to alter it.
    const next = followed.search === patched.search ? followed : this.#checked(followed);
    const view = resealed(before, next, (experiment, subject) => this.#modelKey(experiment, subject));
    this.#commit({ ...next, view: defined(view) }, change);
  }

  /**
   * @param {Partial<Experiment["view"]>} patch
   * @param {Change} [change]
   */
  setView(patch, change) {
    this.update({ view: { ...this.view, ...patch } }, change);
  }

  /**
   * @param {Record<string, unknown>} values By name: `C`, `svc__C`, `data.noise` or `split.testSize`.
   * @param {Change & { variant?: number | null }} [change] One variant, or null for the experiment itself. Without
   *   `variant`, all that have the parameter follow.
   */
  setParams(values, { variant, ...change } = {}) {
    const experiment = this.#experiment;
    const variants = typeof variant === "number" ? this.variants : experiment.variants;
    this.update(patchOf({ ...experiment, variants }, values, variant), change);
  }

  /** @param {Subject} [subject] */
  isUnsealed(subject = {}) {
    return isRevealed(this.view, subject);
  }

  /**
   * Opens a model's test score until the model changes, and counts the look.
   * @param {Subject} [subject]
   */
  reveal(subject = {}) {
    if (!this.isUnsealed(subject)) this.setView(lookAt(this.view, subject), { minor: true });
  }

  /**
   * Keeps an answer up to date until its `stop` is called.
   * @template {TaskName} Name
   * @param {Source<Name>} source
   * @param {() => void} notify Called when the answer changes or goes out of date.
   * @returns {import("../catalog/tasks.js").Watch<Name> & { stop: () => void }}
   */
  watch({ compute, options, needs = FIT_KEYS, slow = false, first = false }, notify) {
    const request = () => {
      const asked = options ? options() : {};
      return asked && this.#request(compute, asked, needs);
    };
    return this.#scheduler.add({ request, notify, slow, first });
  }

  /** Call when a watch's options have changed though the experiment has not. */
  refresh() {
    this.#scheduler.refresh();
  }

  /**
   * One answer, for the experiment as it stands and its model as the view shows it.
   * @template {TaskName} Name
   * @param {Name} compute
   * @param {Request<Name>} options
   * @param {{ needs?: Needs, slow?: boolean }} [how]
   * @returns {Promise<Answer<Name>>}
   */
  compute(compute, options, { needs = FIT_KEYS, slow = false } = {}) {
    const isOfModel = needs.includes("steps") && !needs.includes("search") && options.model !== "best";
    const asked = { ...(isOfModel && this.viewOf(options.variant)), ...options };
    return new Promise((resolve, reject) => {
      lanes[slow ? "slow" : "quick"].run([this.#request(compute, asked, needs)], (_, reply) => {
        if (reply.error) reject(this.#inPageWords(reply.error, options));
        else if (!reply.partial) resolve(reply.data);
      });
    });
  }

  /** The state of the work behind all the watches. */
  get status() {
    const { watches } = this.#scheduler;
    const waiting = watches.filter((watch) => !watch.current);
    return {
      busy: waiting.some((watch) => !watch.stopped),
      stopped: waiting.some((watch) => watch.stopped),
      progress: waiting.find((watch) => watch.progress !== null && !watch.stopped)?.progress ?? null,
      watches,
    };
  }

  cancel() {
    this.#scheduler.cancel();
  }

  resume() {
    this.#scheduler.resume();
  }

  /** As `resume`, for work that is not on show too. */
  resumeAll() {
    this.#scheduler.resumeAll();
  }

  /**
   * A refusal of an act speaks of the controls. One of a whole experiment, in `replace`, speaks of its file's keys.
   * @param {unknown} experiment
   */
  #checked(experiment) {
    try {
      return this.normalized(experiment);
    } catch (error) {
      throw error instanceof KernelscopeError ? this.#inPageWords(error) : error;
    }
  }

  /**
   * @param {import("../../js/inspect/index.js").Warning} report
   * @param {Subject} [subject]
   */
  #inPageWords(report, { variant, model } = {}) {
    const message = this.sentenceFor(report, this, { variant, isSearch: model === "best" });
    return Object.assign(toError(report), { message, problem: report.problem ?? report.message });
  }

  /**
   * @param {string} compute
   * @param {Subject} options
   * @param {Needs} needs
   */
  #request(compute, options, needs) {
    /** @type {Needs} */
    const keys = options.model === "best" ? [...needs, "search"] : needs;
    // One look opens one model, not its neighbours or the epochs on the way to it.
    const isOther = options.epoch !== undefined || options.params !== undefined;
    const unsealed = isOther ? this.view.sealed === false : this.isUnsealed(options);
    const experiment = this.#needed(this.variant(options.variant), keys);
    // A search never sees the test rows, so a look at them must not make it another request.
    const isOfOneModel = needs.includes("steps") && (options.model === "best" || !needs.includes("search"));
    return { compute, options, experiment, unsealed: unsealed && isOfOneModel };
  }

  /**
   * @param {Experiment} experiment
   * @param {Change} [change]
   */
  #commit(experiment, change = {}) {
    this.#experiment = this.#looks.counted(experiment);
    if (change.identity && change.identity !== this.identity) this.resumeAll();
    this.identity = change.identity ?? this.identity;
    this.#scheduler.changed(change.gesture);
    this.dispatchEvent(new CustomEvent("change", { detail: change }));
  }

  /**
   * @param {Experiment} whole
   * @param {number} [variant]
   * @returns {Experiment}
   */
  #variantOf(whole, variant) {
    return variant === undefined ? whole : { ...whole, ...this.variantsOf(whole)[variant], variants: [] };
  }

  /**
   * @param {Experiment} experiment
   * @param {Needs} keys
   */
  #needed(experiment, keys) {
    const variants = keys.includes("variants") && { variants: this.variantsOf(experiment) };
    const tuning = keys.includes("search") && tuningOf({ ...experiment, search: this.searchOf(experiment) });
    return pick({ ...experiment, ...variants, ...tuning }, keys);
  }

  /**
   * What a model depends on.
   * @param {Experiment} experiment
   * @param {Subject} subject
   */
  #modelKey(experiment, { model, variant }) {
    const whole = this.#variantOf(experiment, variant);
    return keyOf(this.#needed(whole, model === "best" ? [...FIT_KEYS, "search"] : FIT_KEYS));
  }
}
