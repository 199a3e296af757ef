// What a person has in front of them, and so what a message may name. The lab has a control for every parameter; a
// figure has only those that its author chose.

import { applies, placesOf, searchedOf, valueAt } from "../../../js/inspect/index.js";
import { searchedName } from "../../engine/tuning.js";
import { isTuckedAway, labelOf } from "../labels.js";
import { locate } from "../params.js";

/**
 * @import { Controller, Experiment } from "../controller.js"
 * @import { Control } from "../labels.js"
 * @import { Place } from "../params.js"
 *
 * @typedef {object} Whose
 * @property {number} [variant] Left out for the experiment's own model.
 * @property {boolean} [isSearch] Whether it arose in the search on show, and not in the model's own fit.
 * @property {boolean} [usesFolds] Whether it arose in the search's folds, perhaps with the model's own settings.
 */

/** A control's label, or a user's own word, in a sentence. @param {unknown} label */
export const quoted = (label) => `“${label}”`;

export class Screen {
  /**
   * @param {Controller} controller
   * @param {Whose} [whose]
   */
  constructor(controller, { variant, isSearch = false, usesFolds = isSearch } = {}) {
    this.controller = controller;
    this.variant = variant;
    this.isSearch = isSearch;
    /** @type {Experiment} */
    this.experiment = usesFolds
      ? controller.tuning(variant)
      : { ...controller.variant(variant), search: null };
  }

  get isLab() {
    return this.controller.controls === null;
  }

  /** Whether the box with the kernel's formula is in sight. Compare keeps its other models' settings folded away. */
  get showsFormula() {
    if (this.isLab) return this.variant === undefined && !this.isSearch;
    const place = this.place("kernel");
    const control = place && this.control(place);
    return Boolean(control && !control.choices);
  }

  /**
   * The parameter that a warning means: of those in use with that name, the one with that value, or else the last.
   * @param {string} name Bare, or in full.
   * @param {unknown} [value]
   */
  place(name, value) {
    const places = placesOf(this.experiment).filter(
      (place) =>
        (place.key === name || (place.section === "steps" && place.name === name)) &&
        (applies(place.param, place.owner) || this.isSearched(place)),
    );
    return places.findLast((place) => valueAt(place.owner, place.name) === value) ?? places.at(-1);
  }

  /** @param {Place} place */
  isSearched({ key }) {
    return this.isSearch && searchedOf(this.experiment).some(({ fullKey }) => fullKey === key);
  }

  /**
   * @param {Place} place
   * @returns {Control | undefined} A figure's control for it.
   */
  control(place) {
    return this.controller.controls?.find(({ name }) => locate(this.experiment, name)?.key === place.key);
  }

  /** @param {Place} place */
  label(place) {
    return this.control(place)?.label ?? labelOf(place.name, place.owner);
  }

  /** Its label, and where to find it if the lab hides it at first. @param {Place} place */
  signpost(place) {
    const isHidden =
      !this.control(place) && place.section === "steps" && isTuckedAway(place.name, place.param);
    return `${quoted(this.label(place))}${isHidden ? ` (under ${quoted("More settings and steps")})` : ""}`;
  }

  /** @param {string} key As in a grid. */
  nameOf(key) {
    const place = locate(this.experiment, key);
    if (place) return this.label(place);
    const searched = searchedOf(this.experiment).find((one) => one.key === key);
    return searched ? searchedName(searched, []) : labelOf(key.replace(/.*__/, ""));
  }
}
