// A browser in Node: tabs that share a database, localStorage and locks, each with a session of the real lab.
import "fake-indexeddb/auto";
import { setImmediate } from "node:timers/promises";
import { IDBFactory } from "fake-indexeddb";
import { KernelscopeError } from "../../../js/inspect/index.js";
import { Database } from "../../../web/state/keeping/database.js";
import { unpack } from "../../../web/state/keeping/packing.js";
import { bookmark, resume } from "../../../web/state/keeping/resume.js";
import { Session } from "../../../web/state/keeping/session.js";
import { notesIn } from "../../../web/state/storage.js";

function webStorage() {
  const items = new Map();
  return notesIn(() => ({
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  }));
}

/** All of an experiment that decides what it computes. */
export const workOf = ({ view, ...sections }) => JSON.stringify(sections);

class Tab {
  notes = webStorage();
  /** Every notice that it has shown. */
  said = [];
  #page;

  constructor(browser) {
    this.browser = browser;
  }

  get controller() {
    return this.session.controller;
  }

  get work() {
    return workOf(this.controller.experiment);
  }

  /** The answer of a watch that lasts as long as the page, once it says that it is current. */
  async scores() {
    this.#page.scores ??= this.controller.watch({ compute: "scores" }, () => {});
    do await setImmediate();
    while (!this.#page.scores.current);
    return this.#page.scores;
  }

  async load() {
    const { browser } = this;
    const page = { isGone: false };
    this.#page = page;
    const database = new Database();
    const update = database.update.bind(database);
    database.update = (...args) => {
      if (page.isGone) return new Promise(() => {});
      if (browser.isFull)
        return Promise.reject(new KernelscopeError("storage", "This browser's storage is full."));
      return update(...args);
    };
    const request = async (name, _options, hold) => {
      if (page.isGone) return;
      if (browser.locks.has(name)) return hold(null);
      browser.locks.set(name, page);
      await hold({});
      if (!page.isGone) browser.locks.delete(name);
    };
    const unlessGone = (notes) => ({ ...notes, set: (...args) => !page.isGone && notes.set(...args) });
    this.session = new Session({
      database,
      locks: browser.hasLocks ? { request } : undefined,
      local: unlessGone(browser.local),
      tab: unlessGone(this.notes),
      say: (text) => this.said.push(text),
    });
    await resume(this.session, { wantsLatest: true });
    await this.session.save();
    return this;
  }

  /** A write that has not begun is lost, as in a real browser. */
  close() {
    bookmark(this.session);
    this.#page.isGone = true;
    for (const [name, page] of this.browser.locks) if (page === this.#page) this.browser.locks.delete(name);
  }

  reload() {
    this.close();
    return this.load();
  }
}

export class Browser {
  local = webStorage();
  locks = new Map();
  isFull = false;
  database = new Database();

  /** Plain http has no Web Locks. */
  constructor({ hasLocks = true } = {}) {
    this.hasLocks = hasLocks;
    globalThis.indexedDB = new IDBFactory();
  }

  newTab() {
    return new Tab(this).load();
  }

  /** The work of each stored experiment, by its key. */
  async stored() {
    const records = await this.database.list();
    return new Map(
      await Promise.all(
        records.map(async (record) => [record.key, workOf(await unpack(record, this.database))]),
      ),
    );
  }
}
