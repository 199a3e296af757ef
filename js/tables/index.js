export { readTable } from "./read-table.js";
export { tableToXy } from "./to-xy.js";
