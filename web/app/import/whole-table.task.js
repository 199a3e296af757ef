import { tableToInline } from "../../../js/inspect/index.js";
import { forgetTable, tableOf } from "./source.js";

/**
 * The table as an experiment holds it.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {import("./source.js").Source} source
 */
export default async function wholeTable(run, source) {
  const table = await tableOf(run, source);
  forgetTable();
  return tableToInline(table);
}
