// The tables that are being imported. The worker keeps them while their columns are chosen.
import { inlineToTable, readerLike, readTable } from "../../../js/inspect/index.js";
import { Cache } from "../../engine/worker/cache.js";

/**
 * @import { Choices, InlineTable, ReadOptions, Table } from "../../../js/inspect/index.js"
 * @import { Run } from "../../engine/worker/run.js"
 * @import { Part } from "./problem.js"
 *
 * @typedef {object} Source
 * @property {number} id The same for as long as the source is.
 * @property {ArrayBuffer | string} [source]
 * @property {InlineTable} [table] Without either, the experiment's own table.
 * @property {ReadOptions} [read]
 *
 * @typedef {{ main: Source, validation?: Source, test?: Source }} Sources
 * @typedef {{ sources: Sources, choices?: Choices }} Import
 */

const kept = { main: new Cache(1), validation: new Cache(1), test: new Cache(1) };

/**
 * How a part's file is read: a held-out one, with the kinds and labels of the main table.
 * @param {Run} run
 * @param {Import} request
 * @param {Part} part
 * @returns {Promise<ReturnType<typeof readerLike>>}
 */
export const readerFor = async (run, request, part) =>
  part === "main" ? readTable : readerLike(await tableOf(run, request, "main"), request.choices ?? {});

/**
 * @param {Run} run
 * @param {Import} request
 * @param {Part} part One that has a source.
 * @returns {Promise<Table>}
 */
export function tableOf(run, request, part) {
  const { main, [part]: own } = request.sources;
  const { id, source, table, read } = /** @type {Source} */ (own);
  const key = JSON.stringify([id, read, part !== "main" && [main.id, main.read, request.choices]]);
  return kept[part].get(key, async () => {
    if (source !== undefined) return (await readerFor(run, request, part))(source, read);
    const { data } = run.experiment;
    return inlineToTable(table ?? (part === "main" ? data : data[part])?.table);
  });
}

export function forgetTables() {
  for (const cache of Object.values(kept)) cache.keepOnly("");
}
