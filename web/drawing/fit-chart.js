// The main picture of a fit: the model drawn under points that can be edited.
import { PointChart } from "./point-chart.js";
import { PointEditor } from "./point-editor.js";

/**
 * @template {import("./point-chart.js").PointData} [Data=any]
 * @extends {PointChart<Data>}
 */
export class FitChart extends PointChart {
  static first = true;
  static settings = ["threshold", "epoch", "ranges", "features"];

  #editor = new PointEditor(this);

  /** @returns {import("../state/controller.js").Options | null} */
  request() {
    return { ...super.request(), editing: this.#editor.needsDraft };
  }

  /** @returns {unknown[]} */
  paintKey() {
    return [this.#editor.cursor];
  }

  /** @type {PointChart["pointer"]} */
  pointer(event, at) {
    this.#editor.pointer(event, at);
  }

  /** @param {import("lit").PropertyValues} changes */
  updated(changes) {
    if (this.options.editable || this.options.tool !== undefined) this.#editor.prepareCanvas();
    super.updated(changes);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, data) {
    super.over(context, data);
    this.#editor.drawCursor(context);
  }

  /** @returns {unknown} */
  footer(/** @type {Data} */ data) {
    return [this.planeMenus(data), this.#editor.toolbar()];
  }
}
