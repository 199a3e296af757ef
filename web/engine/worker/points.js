// The rows of a chart, as markers.
import { encodeLabels } from "../../../js/inspect/index.js";
import { Mark } from "../../shared/marks.js";
import { derived } from "./cache.js";
import { originsOf } from "./origins.js";
import { drawnRows, rangeOf } from "./projection.js";

/**
 * @import { Label, Parts } from "../../../js/inspect/index.js"
 * @import { PartName, Run } from "./run.js"
 *
 * @typedef {object} Points
 * @property {number} id The same for as long as the rows and their places are.
 * @property {Float64Array} xs
 * @property {Float64Array} ys
 * @property {Int32Array} rows Positions in the dataset.
 * @property {Int32Array} numbers What people call those rows.
 * @property {Float64Array} targets Each row's class as an index into `classes`, or its amount.
 * @property {Uint8Array} marks
 * @property {Label[] | null} classes
 * @property {string} target
 * @property {[number, number]} targetRange
 * @property {PartName[]} parts
 * @property {number | null} sampledFrom The number of rows, if these are only some of them.
 *
 * @typedef {{ part: PartName, at: number, row: number, drawn: number }} Place A row's position in its part, in the
 *   dataset, and among the rows that are drawn.
 */

const PART_MARKS = { train: 0, validation: Mark.validation, test: Mark.test };

/**
 * The drawn rows of some parts, in the order in which they are painted.
 * @param {Run} run
 * @param {PartName[]} [names]
 * @returns {Place[]}
 */
export const placesOf = (run, names = run.partNames) =>
  derived(run.allParts, `places ${names}`, () => {
    const drawnAt = new Map(Array.from(drawnRows(run.dataset), (row, drawn) => [row, drawn]));
    return names.flatMap((part) =>
      Array.from(/** @type {Parts["train"]} */ (run.allParts[part]).rows).flatMap((row, at) => {
        const drawn = drawnAt.get(row);
        return drawn === undefined ? [] : { part, at, row, drawn };
      }),
    );
  });

/**
 * @param {Run} run
 * @param {Place[]} places
 * @param {(place: Place) => number} xOf
 * @param {(place: Place) => number} yOf
 * @returns {Points}
 */
export function pointsOf(run, places, xOf, yOf) {
  const { dataset } = run;
  const { numbers } = originsOf(run);
  const { y, classes, encoding } = dataset;
  const targets = derived(dataset, "targets", () =>
    classes ? encodeLabels(y, /** @type {any} */ (classes)) : /** @type {Float64Array} */ (y),
  );
  return {
    id: Math.random(),
    xs: Float64Array.from(places, xOf),
    ys: Float64Array.from(places, yOf),
    rows: Int32Array.from(places, ({ row }) => row),
    numbers: Int32Array.from(places, ({ row }) => numbers[row]),
    targets: Float64Array.from(places, ({ row }) => targets[row]),
    marks: Uint8Array.from(places, ({ part }) => PART_MARKS[part]),
    classes,
    target: encoding.target,
    targetRange: rangeOf(targets, 0),
    parts: [...new Set(places.map(({ part }) => part))],
    sampledFrom: drawnRows(dataset).length < y.length ? y.length : null,
  };
}

/**
 * What the model predicts at each place.
 * @param {Run} run
 * @param {Place[]} places
 * @returns {Label[]}
 */
export function predictedAt(run, places) {
  const said = Object.fromEntries(run.partNames.map((name) => [name, run.answers(name).predicted]));
  return places.map(({ part, at }) => said[part][at]);
}

/**
 * The points' marks, with the support vectors and the wrong predictions.
 * @param {Run} run
 * @param {Place[]} places
 * @param {Points} points
 * @param {Label[]} predicted
 */
export function fittedMarks(run, places, { marks, classes, targets }, predicted) {
  const support = new Set(run.predictor.support);
  return marks.map((mark, i) => {
    const isWrong = classes && predicted[i] !== classes[targets[i]];
    const isSupport = places[i].part === "train" && support.has(places[i].at);
    return mark | (isWrong ? Mark.wrong : 0) | (isSupport ? Mark.support : 0);
  });
}
