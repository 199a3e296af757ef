// Long names of classes and features, cut to fit a chart.
import { shorten } from "../shared/format.js";

/**
 * @param {string} name
 * @param {number} length
 */
export function cutMiddle(name, length) {
  const head = Math.floor((length - 1) / 2);
  return name.length > length ? `${name.slice(0, head)}…${name.slice(head + 1 - length)}` : name;
}

/**
 * Names lose their ends, unless more of them can be told apart with their middles cut, as numbered names can.
 * @param {string[]} names
 * @param {number} length
 */
export function shortenApart(names, length) {
  const [heads, ends] = [shorten, cutMiddle].map((cut) => names.map((name) => cut(name, length)));
  return new Set(ends).size > new Set(heads).size ? ends : heads;
}
