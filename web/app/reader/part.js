// What the live parts of a lesson's text have in common.
import { ControlledElement } from "../../ui/base.js";

/**
 * @import { Figure } from "../../figure/figure.js"
 * @import { LazyController } from "../../figure/lazy-controller.js"
 * @import { LessonWork } from "../../state/keeping/lesson-work.js"
 *
 * @typedef {{ work: LessonWork, figures: Promise<Figure[]> }} Reader The lesson's element.
 */

/** @param {Element} part */
export const readerOf = (part) =>
  /** @type {Reader} */ (/** @type {unknown} */ (/** @type {ShadowRoot} */ (part.getRootNode()).host));

/** These come from the fit and the search that the charts have asked for too. */
const SHARED = /^(scores|baseline|fit|search(?!\.(nested|permutations)))\b/;

/** A part that shows values of one figure's result. */
export class FigurePart extends ControlledElement {
  /** @abstract @returns {{ figure: number, variant?: number, paths: string[] }} */
  get subject() {
    throw new TypeError("A part must say what it shows.");
  }

  /** @type {Figure | undefined} */
  figure;
  /** @type {import("../../catalog/tasks.js").Watch<"outcome"> | undefined} */
  outcome;

  async connectedCallback() {
    super.connectedCallback();
    const { figure } = this.subject;
    this.figure ??= (await readerOf(this).figures)[figure];
    this.controller ??= /** @type {LazyController} */ (this.figure.controller);
  }

  attach() {
    const { controller } = this;
    const { variant, paths } = this.subject;
    const sections = [...new Set(paths.map((path) => path.split(/[.[]/)[0]))];
    const isShared = paths.every((path) => SHARED.test(path));
    const hasSearch = controller.variant(variant).search !== null;
    const options = () => ({
      variant,
      sections,
      alone: isShared ? undefined : { search: controller.variant(variant).search },
    });
    /** @type {import("../../state/controller.js").Needs} */
    const needs = [
      "data",
      "split",
      "steps",
      ...(isShared && hasSearch ? /** @type {const} */ (["search"]) : []),
    ];
    this.outcome = this.watch({ compute: "outcome", options, needs, slow: hasSearch || !isShared });
  }

  /** @returns {import("../../catalog/tasks.js").Subject} The model whose result it is. */
  get model() {
    const { variant } = this.subject;
    return { variant, model: this.controller.variant(variant).search ? "best" : "steps" };
  }

  /** @param {string} path */
  isSealed(path) {
    return /^scores\.test\b/.test(path) && !this.controller.isUnsealed(this.model);
  }
}
