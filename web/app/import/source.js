import { inlineToTable, readTable } from "../../../js/inspect/index.js";
import { Cache } from "../../engine/worker/cache.js";

/**
 * @typedef {object} Source
 * @property {number} id The same for as long as the source is.
 * @property {ArrayBuffer | string} [source] Without one, the experiment's own table.
 * @property {import("../../../js/inspect/index.js").ReadOptions} [read]
 */

const tables = new Cache(1);

/**
 * The table that is being imported. The worker keeps it while its columns are chosen.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {Source} options
 * @returns {Promise<import("../../../js/inspect/index.js").Table>}
 */
export const tableOf = ({ experiment }, { id, source, read }) =>
  tables.get(JSON.stringify([id, read]), async () =>
    source === undefined ? inlineToTable(experiment.data.table) : readTable(source, read),
  );

export const forgetTable = () => tables.keepOnly("");
