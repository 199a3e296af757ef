import { encodeLabels } from "../core/labels.js";

/** @import { Labels } from "../core/labels.js" */

/**
 * Each row's class code, with the sizes that decide whether a stratified split is possible.
 * @param {Labels} labels
 * @param {Labels} classes
 */
export function toStrata(labels, classes) {
  const codes = encodeLabels(labels, classes);
  const sizes = new Int32Array(classes.length);
  for (const code of codes) sizes[code]++;
  const least = sizes.reduce((a, b) => Math.min(a, b));
  const most = sizes.reduce((a, b) => Math.max(a, b));
  return { codes, least, most, rarest: classes[sizes.indexOf(least)] };
}
