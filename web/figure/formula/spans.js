/** @typedef {{ min: number, max: number, log?: boolean }} Span */

/** The range of a formula's name is chosen around its value. It must not move from under a thumb that is within it. */
export class HeldSpans {
  /** @type {Map<string, Span>} */
  #held = new Map();

  /**
   * @param {string} key
   * @param {number} value
   * @param {Span} around
   */
  of(key, value, around) {
    const span = this.#held.get(key);
    if (span && (value === 0 || (value >= span.min && value <= span.max))) return span;
    this.#held.set(key, around);
    return around;
  }
}
