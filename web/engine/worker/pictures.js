// Rows that are pictures, such as the handwritten digits.
import { rowOf } from "../../../js/inspect/index.js";
import { clamp } from "../../shared/numbers.js";

/**
 * @import { Dataset } from "../../../js/inspect/index.js"
 * @typedef {{ width: number, inks: Float32Array }} Picture Each pixel's ink, from 0 to 1, line by line.
 */

/**
 * @param {Dataset} dataset
 * @param {number | Float64Array} row Its position in the dataset, or any values of the features.
 * @returns {Picture | undefined} If the dataset's rows are pictures.
 */
export function pictureOf({ picture, X }, row) {
  if (!picture) return undefined;
  const values = typeof row === "number" ? rowOf(X, row) : row;
  return {
    width: picture.width,
    inks: Float32Array.from(values, (value) => clamp(value / picture.darkest, 0, 1)),
  };
}
