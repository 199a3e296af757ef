// The experiments in IndexedDB (docs/lab.md, "Stored formats"). Each method is one transaction.
import { openDB } from "idb";
import { KernelscopeError } from "../../../js/inspect/index.js";

/**
 * @typedef {object} StoredExperiment
 * @property {string} key
 * @property {number} revision Counts the changes to its work, so that a tab can tell whether it has the latest.
 * @property {string} writer The page that made that change.
 * @property {number} changed When, in milliseconds since 1970.
 * @property {string} name Given by a person; empty for none.
 * @property {string} description Its data and its model, to stand in for a name.
 * @property {string} picture A `data:` address; empty for none.
 * @property {Record<string, any>} experiment From `pack`.
 * @property {string[]} tables The keys of its large tables.
 *
 * @typedef {import("idb").IDBPTransaction<unknown, string[], "readwrite">} Writing
 */

const NAME = "kernelscope";
const VERSION = 1;
const STORES = ["experiments", "tables"];
/** A browser can leave the request to open unanswered, and the lab must start all the same. */
const PATIENCE_MS = 10_000;

/** @param {unknown} cause */
const refusal = (cause) =>
  new KernelscopeError(
    "storage",
    /** @type {Error} */ (cause)?.name === "QuotaExceededError"
      ? "This browser's storage is full."
      : "This browser does not let the page use its storage.",
    { cause },
  );

/**
 * Deletes those of some tables that no experiment uses any longer.
 * @param {Writing} transaction
 * @param {string[]} keys
 */
async function dropUnused(transaction, keys) {
  const users = transaction.objectStore("experiments").index("tables");
  for (const key of keys)
    if ((await users.count(key)) === 0) await transaction.objectStore("tables").delete(key);
}

/**
 * @param {import("idb").IDBPTransaction<unknown, string[], IDBTransactionMode>} transaction
 * @param {string[]} keys
 * @returns {Promise<Map<string, string>>} The JSON of those that are there.
 */
async function tablesIn(transaction, keys) {
  const texts = await Promise.all(keys.map((key) => transaction.objectStore("tables").get(key)));
  return new Map(keys.flatMap((key, i) => (texts[i] === undefined ? [] : [[key, texts[i]]])));
}

export class Database {
  /** @type {Promise<import("idb").IDBPDatabase> | undefined} */
  #connection;

  /** @returns {Promise<import("idb").IDBPDatabase>} */
  #connect() {
    return new Promise((resolve, reject) => {
      const opening = openDB(NAME, VERSION, {
        upgrade(database) {
          const experiments = database.createObjectStore("experiments", { keyPath: "key" });
          experiments.createIndex("tables", "tables", { multiEntry: true });
          database.createObjectStore("tables");
        },
        // A later release, in another tab, is waiting to upgrade the database.
        blocking: () => this.#disconnect(),
        terminated: () => this.#disconnect(),
      });
      const timer = setTimeout(reject, PATIENCE_MS);
      opening.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }

  #disconnect() {
    this.#connection?.then((database) => database.close()).catch(() => {});
    this.#connection = undefined;
  }

  /**
   * @template {IDBTransactionMode} Mode
   * @template T
   * @param {Mode} mode
   * @param {(transaction: import("idb").IDBPTransaction<unknown, string[], Mode>) => Promise<T>} work
   */
  async #transact(mode, work) {
    let transaction;
    try {
      this.#connection ??= this.#connect();
      transaction = (await this.#connection).transaction(STORES, mode);
      const [result] = await Promise.all([work(transaction), transaction.done]);
      return result;
    } catch (cause) {
      this.#disconnect();
      throw refusal(transaction?.error ?? cause);
    }
  }

  /** @returns {Promise<StoredExperiment[]>} */
  list() {
    return this.#transact("readonly", (transaction) => transaction.objectStore("experiments").getAll());
  }

  /**
   * @param {string} key
   * @returns {Promise<StoredExperiment | undefined>}
   */
  get(key) {
    return this.#transact("readonly", (transaction) => transaction.objectStore("experiments").get(key));
  }

  /** @param {string[]} keys */
  async tables(keys) {
    return keys.length === 0
      ? new Map()
      : this.#transact("readonly", (transaction) => tablesIn(transaction, keys));
  }

  /**
   * Replaces a record by what `change` makes of it, with no other tab in between.
   * @param {string} key
   * @param {(present: StoredExperiment | undefined) => StoredExperiment | undefined} change Nothing, to leave it.
   * @param {(key: string) => string | undefined} [textOf] A table's JSON. Asked only for one that is not yet stored.
   */
  update(key, change, textOf) {
    return this.#transact("readwrite", async (transaction) => {
      const [experiments, tables] = STORES.map((name) => transaction.objectStore(name));
      /** @type {StoredExperiment | undefined} */
      const present = await experiments.get(key);
      const record = change(present);
      if (!record) return undefined;
      for (const table of record.tables)
        if ((await tables.count(table)) === 0) await tables.put(textOf?.(table), table);
      await experiments.put(record);
      await dropUnused(transaction, present?.tables ?? []);
      return record;
    });
  }

  /**
   * @param {string} key
   * @returns {Promise<(() => Promise<unknown>) | undefined>} What puts it back.
   */
  delete(key) {
    return this.#transact("readwrite", async (transaction) => {
      /** @type {StoredExperiment | undefined} */
      const record = await transaction.objectStore("experiments").get(key);
      if (!record) return undefined;
      const texts = await tablesIn(transaction, record.tables);
      await transaction.objectStore("experiments").delete(key);
      await dropUnused(transaction, record.tables);
      return () =>
        this.update(
          key,
          (present) => present ?? record,
          (table) => texts.get(table),
        );
    });
  }
}
