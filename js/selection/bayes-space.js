// Settings as points between which a Gaussian process can measure distance.
import { Matrix } from "../core/matrix.js";

/** @import { Setting } from "./fold-task.js" */

/** Two categories are then as far apart as the ends of a range. */
const CATEGORY = Math.SQRT1_2;

/**
 * A number's coordinate is its rank among those drawn, from 0 to 1. So a log range, an even range and a list are each
 * spread evenly. Any other value, and the lack of one, is a category with a coordinate of its own.
 * @param {string} key
 * @param {Setting[]} drawn
 */
function axisOf(key, drawn) {
  /** @type {any[]} */
  const values = [...new Set(drawn.map((setting) => setting[key]))];
  /** @type {number[]} */
  const numbers = values.filter((value) => typeof value === "number").sort((a, b) => a - b);
  const ranks = new Map(numbers.map((value, rank) => [value, rank / Math.max(numbers.length - 1, 1)]));
  const categories = values.filter((value) => typeof value !== "number");
  /** @param {any} value */
  const place = (value) => [
    ranks.get(value) ?? 0.5,
    ...categories.map((one) => (one === value ? CATEGORY : 0)),
  ];
  return { key, numbers, place, width: 1 + categories.length };
}

/** The settings that a search may choose from, each once. */
export class SettingSpace {
  /** @param {Setting[]} drawn */
  constructor(drawn) {
    this.axes = [...new Set(drawn.flatMap(Object.keys))].map((key) => axisOf(key, drawn));
    this.settings = [...new Map(drawn.map((setting) => [String(this.#pointOf(setting)), setting])).values()];
    this.points = this.pointsOf(this.settings);
  }

  /** @param {Setting} setting */
  #pointOf(setting) {
    return this.axes.flatMap(({ key, place }) => place(setting[key]));
  }

  /** @param {Setting[]} settings Each value is one of those drawn. */
  pointsOf(settings) {
    const points = settings.map((setting) => this.#pointOf(setting));
    return new Matrix(points.length, points[0].length, points.flat());
  }
}
