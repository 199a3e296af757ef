// The main picture of a fit: the model drawn under points that can be edited.
import { PointChart } from "./point-chart.js";
import { PointEditor } from "./point-editor.js";
import { drawCursor, pointTools } from "./point-tools.js";
import { Witness } from "./witness.js";

/**
 * @template {import("./point-chart.js").PointData} [Data=any]
 * @extends {PointChart<Data>}
 */
export class FitChart extends PointChart {
  static first = true;
  static settings = ["threshold", "epoch", "ranges", "features"];

  #editor = new PointEditor(this);
  #witness = new Witness(this);

  attach() {
    super.attach();
    this.#witness.attach();
  }

  /** @returns {import("./legend.js").LegendEntry[]} */
  legend(/** @type {Data} */ data) {
    return [...super.legend(data), ...this.#witness.legend];
  }

  /** @returns {import("../state/controller.js").Options | null} */
  request() {
    const request = super.request();
    return request && { ...request, editing: this.#editor.needsDraft };
  }

  /** @returns {unknown[]} */
  paintKey() {
    return [this.#editor.cursor, this.#isDrawing, this.#witness.found];
  }

  plotKey(/** @type {Data} */ data) {
    return [...super.plotKey(data), String(this.#isDrawing)];
  }

  /** A tooltip would cover the place of the next point. */
  plot(/** @type {Data} */ data) {
    return { ...super.plot(data), ...(this.#isDrawing && { tooltip: undefined }) };
  }

  /** @returns {boolean} */
  get #isDrawing() {
    return typeof this.#editor.tool === "number";
  }

  /** @type {PointChart["pointer"]} */
  pointer(event, at) {
    this.#editor.pointer(event, at);
  }

  /** @type {PointChart["hasHandle"]} */
  hasHandle(at) {
    return this.#editor.hasHandle(at);
  }

  /** @returns {boolean} */
  get takesKeys() {
    return this.#editor.tool !== undefined;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    this.#editor.key(event);
  }

  /** @param {import("lit").PropertyValues} changes */
  updated(changes) {
    this.canvas.classList.toggle("editing", this.#editor.tool !== undefined);
    this.canvas.onblur = () => this.#editor.blur();
    super.updated(changes);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, data) {
    super.over(context, data);
    this.#witness.draw(context, data.points);
    drawCursor(context, this, this.#editor);
  }

  /** @returns {unknown} */
  footer(/** @type {Data} */ data) {
    return [this.planeMenus(data), pointTools(this, this.#editor)];
  }
}
