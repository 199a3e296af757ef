// One tab's lab: the experiment in hand, its history, and its saving. A tab writes only to a record that it has claimed
// and whose latest revision it has. Otherwise its work becomes a copy, and it says so.
import { KernelscopeError } from "../../../js/inspect/index.js";
import { History } from "../history.js";
import { LabController } from "../lab-controller.js";
import { OPENING } from "../presets.js";
import { normalizeForPage } from "../view.js";
import { Claims } from "./claims.js";
import { newKey, pack, unpack } from "./packing.js";
import { titleOf, WorkingCopy } from "./working-copy.js";

/**
 * @import { Change } from "../controller.js"
 *
 * @typedef {object} Browser What a session needs of its surroundings.
 * @property {import("./database.js").Database} database
 * @property {LockManager | undefined} locks
 * @property {import("../storage.js").Notes} local Shared by all tabs.
 * @property {import("../storage.js").Notes} tab This tab's alone, and kept through a reload.
 * @property {(text: string) => void} say Tells the person what became of their work.
 *
 * @typedef {Partial<Pick<WorkingCopy, "key" | "revision" | "name" | "changed" | "isAuthor" | "isSaved">>} Origin
 */

/** A drag is saved when it pauses. */
const PAUSE_MS = 250;

/** Fires "change" when the experiment in hand is another one, and after each attempt to save. */
export class Session extends EventTarget {
  controller = new LabController(OPENING);
  history = new History(this.controller);
  /** Tells this page's writes from other pages'. */
  writer = newKey();
  /** Why some work is not stored; empty if all is. */
  problem = "";

  /** @type {Map<object, WorkingCopy>} All that this page has opened, by identity, since undo may go back to any. */
  #copies = new Map();
  /** @type {Set<WorkingCopy>} Those with something to write. */
  #waiting = new Set();
  /** @type {Promise<void>} */
  #saving = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;
  #claims;

  /** @param {Browser} browser */
  constructor(browser) {
    super();
    this.browser = browser;
    this.#claims = new Claims(browser.locks);
    const { identity, experiment } = this.controller;
    this.current = this.#add(identity, experiment, { isSaved: true });
    this.controller.addEventListener("change", (event) =>
      this.#changed(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /** Those whose work is not stored, or not yet. */
  get unsaved() {
    return [...this.#waiting].filter((copy) => !copy.isSaved);
  }

  /** Whether closing the tab now could lose work. Anything but a large table is written in a moment. */
  get isAtRisk() {
    return this.unsaved.some(({ experiment }) => this.problem || pack(experiment).packed.tables.length > 0);
  }

  /** This page's latest copy of a record. @param {string} key */
  copyOf(key) {
    return [...this.#copies.values()].findLast((copy) => copy.key === key);
  }

  /**
   * Opens an experiment beside the others. A bad one throws, and changes nothing.
   * @param {unknown} given
   * @param {Origin} [origin] Without one it is new, and is stored.
   */
  open(given, origin = {}) {
    const experiment = normalizeForPage(given);
    const { file } = experiment.data;
    if (file !== undefined) {
      const message = `This experiment keeps its data in “${file}”. Open the two files together.`;
      throw new KernelscopeError("file-not-found", message);
    }
    this.show(this.#add({}, experiment, origin));
  }

  /** The opening experiment is stored only once it has been changed. */
  startOver() {
    this.open(OPENING, { isSaved: true });
  }

  /** @param {WorkingCopy} copy */
  show({ experiment, identity }) {
    if (identity !== this.current.identity) this.controller.replace(experiment, { identity });
  }

  /**
   * @param {string} key
   * @returns {Promise<boolean>} False if there is no such experiment.
   */
  async openStored(key) {
    await this.save();
    const copy = this.copyOf(key);
    const isOnlyHere = copy && (copy.revision === 0 || !copy.isSaved);
    const record = isOnlyHere ? undefined : await this.browser.database.get(key);
    if (record && record.revision !== copy?.revision) {
      const { revision, name, changed } = record;
      this.open(await unpack(record, this.browser.database), { key, revision, name, changed, isSaved: true });
    } else if (copy) this.show(copy);
    return Boolean(record ?? copy);
  }

  /**
   * Writes all that is waiting. A failure does not reject: it sets `problem`, and the next change tries again.
   * @param {WorkingCopy} [copy] One more to write.
   */
  save(copy) {
    if (copy) this.#waiting.add(copy);
    clearTimeout(this.#pause);
    this.#saving = this.#saving.then(() => this.#saveWaiting());
    return this.#saving;
  }

  /** Stops trying to store a copy. @param {WorkingCopy} copy */
  abandon(copy) {
    this.#waiting.delete(copy);
  }

  /**
   * @param {object} identity
   * @param {import("../controller.js").Experiment} experiment
   * @param {Origin} [origin]
   */
  #add(identity, experiment, origin) {
    const copy = Object.assign(new WorkingCopy(identity, experiment), origin);
    this.#copies.set(identity, copy);
    return copy;
  }

  /** @param {Change} change */
  #changed({ gesture }) {
    const { identity, experiment } = this.controller;
    const before = this.current;
    this.current = this.#copies.get(identity) ?? this.#add(identity, experiment);
    this.current.experiment = experiment;
    if (!this.current.isSaved) this.current.changed = Date.now();
    this.#waiting.add(this.current);
    clearTimeout(this.#pause);
    if (gesture) this.#pause = setTimeout(() => this.save(), PAUSE_MS);
    else this.save();
    if (this.current !== before) this.dispatchEvent(new Event("change"));
  }

  async #saveWaiting() {
    let problem = "";
    for (const copy of [...this.#waiting]) {
      const { experiment, picture } = copy;
      try {
        await this.#write(copy);
      } catch (error) {
        // Even a fault of ours must bring the mark, and must not end the saving.
        if (!(error instanceof KernelscopeError)) console.error(error);
        if (!copy.isSaved) problem = /** @type {Error} */ (error).message;
      }
      if (copy.isSaved && copy.experiment === experiment && copy.picture === picture)
        this.#waiting.delete(copy);
    }
    this.#claims.keepOnly(this.current.key);
    this.problem = problem;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {WorkingCopy} copy */
  async #write(copy) {
    const { database, say } = this.browser;
    if (copy.isSaved && copy.revision === 0) return;
    const isClaimed = await this.#claims.take(copy.key);
    if (copy.isSaved) return isClaimed ? copy.saveView(database) : undefined;
    if (isClaimed && (await copy.saveWork(database, this.writer))) return;
    const title = titleOf((await database.get(copy.key)) ?? copy);
    copy.detach(`${title} (copy)`);
    say(
      `“${title}” ${isClaimed ? "was changed" : "is open"} in another tab, so your changes here go into a copy.`,
    );
    await this.#write(copy);
  }
}
