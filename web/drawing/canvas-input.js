// From the events on a chart's canvas to the chart's `pointer` and `key`.
import { Press } from "../ui/touch.js";

/**
 * @typedef {object} At A pointer's place.
 * @property {number} x In the axes' units.
 * @property {number} y
 * @property {boolean} inside The axes.
 * @property {boolean} isDrag Whether the event is part of a press that began inside them, and is not a scroll.
 * @property {number} reach How far, in pixels, this kind of pointer may miss what it aims at.
 */

/** @type {Record<string, number[]>} The way that each arrow key goes, in pixels. */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const REACH = { finger: 22, other: 16 };

export class CanvasInput {
  /** For `addEventListener`: a touch on a handle must be able to stop the page from scrolling. */
  passive = false;
  #chart;
  #press = new Press();
  #isOnHandle = false;

  /** @param {import("./canvas-chart.js").CanvasChart} chart */
  constructor(chart) {
    this.#chart = chart;
  }

  /** @param {Event} event */
  handleEvent(event) {
    if (event instanceof PointerEvent) this.#pointer(event);
    else if (event instanceof KeyboardEvent) this.#chart.key(event);
    else if (this.#isOnHandle && event.cancelable) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #pointer(event) {
    const chart = this.#chart;
    if (!chart.chart?.scales.x) return;
    const { scales, chartArea } = chart.chart;
    const { offsetX: left, offsetY: top } = event;
    const at = {
      x: Number(scales.x.getValueForPixel(left)),
      y: Number(scales.y.getValueForPixel(top)),
      inside:
        left >= chartArea.left && left <= chartArea.right && top >= chartArea.top && top <= chartArea.bottom,
      isDrag: false,
      reach: event.pointerType === "touch" ? REACH.finger : REACH.other,
    };
    if (event.type === "pointerdown") {
      const isMain = event.isPrimary && event.button === 0;
      this.#isOnHandle = isMain && chart.hasHandle(at);
      if (isMain && (at.inside || this.#isOnHandle)) {
        chart.canvas.setPointerCapture(event.pointerId);
        this.#press.begin(event, this.#isOnHandle);
      }
    }
    chart.pointer(event, { ...at, isDrag: this.#press.follow(event) });
  }
}
