// Keeps the charts of one experiment up to date. Quick ones share one running job, and whatever has changed
// meanwhile is the one pending job. Slow ones each have their own, which waits for a pause in a drag.
import { keyOf } from "../shared/keys.js";
import { lanes } from "./lane.js";
import { Ledger } from "./ledger.js";

/**
 * @import { Problem, Reply, Request } from "./lane.js"
 */

/**
 * @template [Data=any]
 * @typedef {object} Watch The latest answer to a standing request.
 * @property {Data | undefined} data An earlier answer stays only while a newer one is on its way.
 * @property {Problem | null} error
 * @property {boolean} current Whether `data` or `error` is the final answer for the experiment as it stands.
 * @property {number | null} progress From 0 to 1, if the work reports it.
 * @property {boolean} growing Whether `data` is the start of that answer, and not an earlier one.
 * @property {boolean} stopped Whether its work was cancelled.
 */

/**
 * @typedef {object} Entry
 * @property {Watch} watch
 * @property {() => Request | null} request
 * @property {() => void} notify
 * @property {boolean} slow
 * @property {boolean} first
 * @property {boolean} hasHeadStart
 * @property {Request | null} wanted
 * @property {string} wantedKey
 * @property {string} sentKey
 * @property {string} answeredKey
 * @property {number} outdatedAt When the request in hand stopped being the one wanted.
 * @property {{ cancel: () => void }} [job] A slow watch's own.
 */

const PAUSE_MS = 150;
/** During a drag the picture may trail the slider by this much; anything older is stale. */
const TRAIL_MS = 500;
/** Other work waits for a new main picture, but no longer than this. */
const HEAD_START_MS = 500;
const IDLE_MS = 5000;

let watchCount = 0;

function releaseIfIdle() {
  for (const lane of Object.values(lanes)) if (watchCount === 0) lane.release(() => watchCount > 0);
}

/**
 * Whether a watch has nothing to show but an answer to an earlier request, if that.
 * @param {Watch} watch
 */
export const isOutdated = ({ current, growing }) => !current && !growing;

export class Scheduler {
  /** @type {Set<Entry>} */
  #entries = new Set();
  /** @type {{ cancel: () => void, entries: Entry[], generation: number } | undefined} */
  #quick;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #trail;
  #ledger = new Ledger();
  #queued = false;
  /** Changes within one drag share a generation. */
  #generation = 0;
  /** @type {string | undefined} */
  #gesture;
  #onStatus;

  /** @param {() => void} onStatus */
  constructor(onStatus) {
    this.#onStatus = onStatus;
  }

  /** Those that want an answer. */
  get watches() {
    return [...this.#entries].filter((entry) => entry.wanted).map((entry) => entry.watch);
  }

  /** @param {Pick<Entry, "request" | "notify" | "slow" | "first">} source */
  add(source) {
    /** @type {Entry} */
    const entry = {
      ...source,
      watch: { data: undefined, error: null, current: false, growing: false, progress: null, stopped: false },
      hasHeadStart: source.first && !source.slow,
      wanted: null,
      wantedKey: "",
      sentKey: "",
      answeredKey: "",
      outdatedAt: 0,
    };
    this.#entries.add(entry);
    watchCount++;
    if (entry.hasHeadStart) setTimeout(() => this.#endHeadStart(entry), HEAD_START_MS);
    this.refresh();
    const stop = () => {
      if (!this.#entries.delete(entry)) return;
      // Later, so that a watch which takes its place can join the same search.
      setTimeout(() => entry.job?.cancel(), 2 * PAUSE_MS);
      if (--watchCount === 0) setTimeout(releaseIfIdle, IDLE_MS);
      this.refresh();
    };
    return Object.assign(entry.watch, { stop });
  }

  /** @param {string} [gesture] The name of the drag that the change belongs to, if any. */
  changed(gesture) {
    if (gesture === undefined || gesture !== this.#gesture) this.#generation++;
    this.#gesture = gesture;
    this.refresh();
  }

  /** Asks every watch again what it wants. */
  refresh() {
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      for (const entry of this.#entries) this.#ask(entry);
      this.#sendQuick();
      clearTimeout(this.#pause);
      this.#pause = setTimeout(() => this.#sendSlow(), this.#gesture ? PAUSE_MS : 0);
      this.#onStatus();
    });
  }

  /** Abandons the work in hand, until `resume` is called or other work is asked for. */
  cancel() {
    this.#quick?.cancel();
    for (const entry of this.#entries) {
      if (!entry.wanted || entry.watch.current) continue;
      if (entry.slow) this.#ledger.cancel(entry.wanted);
      this.#halt(entry);
      entry.notify();
    }
    this.#onStatus();
  }

  /** Goes on with what is on show. */
  resume() {
    for (const { watch, wanted, notify } of this.#entries) {
      if (wanted) this.#ledger.resume(wanted);
      if (watch.stopped) notify();
      watch.stopped = false;
    }
    this.refresh();
  }

  /** Forgets every cancellation. */
  resumeAll() {
    this.#ledger.resumeAll();
    this.resume();
  }

  /** @param {Entry} entry */
  #ask(entry) {
    entry.wanted = entry.request();
    const key = entry.wanted ? keyOf(entry.wanted) : "";
    if (key === entry.wantedKey) return;
    if (entry.wantedKey === entry.sentKey) entry.outdatedAt = performance.now();
    entry.wantedKey = key;
    entry.watch.current = key === entry.answeredKey && key === entry.sentKey;
    entry.watch.progress = null;
    entry.watch.growing = false;
    if (!entry.wanted) entry.watch.error = null;
    // A result that was dropped as stale must be asked for again, even if the slider has come back to it.
    if (!entry.watch.current && key === entry.sentKey) entry.sentKey = "";
    entry.watch.stopped = false;
    if (entry.slow && entry.wanted) {
      const known = this.#ledger.recall(key);
      if (known) this.#show(entry, key, known);
      if (!entry.watch.current && this.#ledger.isCancelled(entry.wanted)) this.#halt(entry);
    }
    entry.notify();
  }

  /** @param {Entry} entry */
  #halt(entry) {
    const { watch } = entry;
    entry.job?.cancel();
    entry.sentKey = entry.answeredKey = "";
    Object.assign(watch, { stopped: true, error: null, data: watch.growing ? watch.data : undefined });
  }

  /** @param {Entry} entry */
  #endHeadStart(entry) {
    if (entry.hasHeadStart) this.refresh();
    entry.hasHeadStart = false;
  }

  /** @param {boolean} slow */
  #due(slow) {
    const ahead = [...this.#entries].filter((entry) => entry.hasHeadStart);
    return (ahead.length > 0 ? ahead : [...this.#entries]).filter(
      (entry) => entry.slow === slow && !entry.watch.stopped && entry.wantedKey !== entry.sentKey,
    );
  }

  #sendQuick() {
    if (this.#quick) {
      const { entries, cancel } = this.#quick;
      const useful = (/** @type {Entry} */ entry) =>
        this.#entries.has(entry) && !entry.watch.current && entry.sentKey === entry.wantedKey;
      if (entries.some(useful)) return;
      this.#trail ??= setTimeout(() => {
        for (const entry of entries) if (!entry.watch.current) entry.sentKey = "";
        cancel();
      }, TRAIL_MS);
      return;
    }
    const entries = this.#due(false).filter((entry) => entry.wanted);
    if (entries.length === 0) return;
    entries.sort((a, b) => Number(b.first) - Number(a.first));
    const { ended, cancel } = this.#send(lanes.quick, entries);
    this.#quick = { cancel, entries, generation: this.#generation };
    ended.then(() => {
      clearTimeout(this.#trail);
      this.#quick = this.#trail = undefined;
      this.#sendQuick();
    });
  }

  #sendSlow() {
    for (const entry of this.#due(true)) {
      // The new job goes first, so that a search which both want is never left without a listener.
      const previous = entry.job;
      entry.sentKey = entry.wantedKey;
      entry.job = entry.wanted && !entry.watch.current ? this.#send(lanes.slow, [entry]) : undefined;
      previous?.cancel();
    }
  }

  /**
   * @param {typeof lanes.quick} lane
   * @param {Entry[]} entries
   */
  #send(lane, entries) {
    const generation = this.#generation;
    const keys = entries.map((entry) => entry.wantedKey);
    for (const entry of entries) entry.sentKey = entry.wantedKey;
    const requests = entries.map((entry) => /** @type {Request} */ (entry.wanted));
    return lane.run(requests, (index, reply) => this.#answer(entries[index], keys[index], generation, reply));
  }

  /**
   * @param {Entry} entry
   * @param {string} key
   * @param {number} generation
   * @param {Reply} reply
   */
  #answer(entry, key, generation, reply) {
    if (entry.slow && reply.data !== undefined) this.#ledger.keep(key, reply);
    const wanted = key === entry.wantedKey;
    const trailing =
      !entry.slow && generation === this.#generation && performance.now() - entry.outdatedAt < TRAIL_MS;
    if (!this.#entries.has(entry) || !(wanted || trailing)) return;
    this.#endHeadStart(entry);
    const hadFailed = entry.watch.error !== null;
    this.#show(entry, key, reply);
    entry.notify();
    if (hadFailed) this.#notifyFailed();
    this.#onStatus();
  }

  /** Of the watches that share an error, one shows it. When that one recovers, another must take over. */
  #notifyFailed() {
    for (const { watch, notify } of this.#entries) if (watch.error) notify();
  }

  /**
   * @param {Entry} entry
   * @param {string} key
   * @param {Reply} reply
   */
  #show(entry, key, { data, error, partial, progress }) {
    const { watch } = entry;
    const wanted = key === entry.wantedKey;
    if (data !== undefined || error) Object.assign(watch, { data, growing: wanted && Boolean(partial) });
    watch.error = error ?? null;
    watch.progress = progress ?? null;
    watch.current = wanted && !partial;
    entry.answeredKey = partial ? "" : key;
  }
}
