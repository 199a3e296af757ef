// A chart kind drawn by Chart.js. The element measures its own box and sizes the canvas: Chart.js's own resizing
// misses attachment in shadow DOM and can feed on its own growth.

import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  LinearScale,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
  Tooltip,
} from "chart.js";
import { MatrixController, MatrixElement } from "chartjs-chart-matrix";
import { html, nothing } from "lit";
import { download } from "../ui/download.js";
import { iconButton } from "../ui/icons.js";
import { GUTTER } from "./axes.js";
import { CanvasInput } from "./canvas-input.js";
import { ChartElement } from "./chart-element.js";
import { isQueued, queuePaint, visibility } from "./paint-queue.js";
import { toPng } from "./png.js";
import { clipTo } from "./strokes.js";

Chart.register(BarController, MatrixController, ScatterController, Filler, Tooltip);
Chart.register(
  BarElement,
  LineElement,
  MatrixElement,
  PointElement,
  CategoryScale,
  LinearScale,
  LogarithmicScale,
);

/**
 * @import { At } from "./canvas-input.js"
 *
 * @typedef {object} Plot
 * @property {"scatter" | "bar" | "matrix"} [type] Lines are scatters too: a "line" chart spaces its x evenly.
 * @property {any[]} datasets
 * @property {string[]} [labels]
 * @property {Record<string, any>} scales
 * @property {(item: any) => string | string[]} [tooltip] Given Chart.js's item; `item.raw` is the point.
 * @property {string} [layoutKey] While it stays the same so do the axes, and laying them out, half the work, is skipped.
 * @property {Record<string, any>} [options] Any others of Chart.js's.
 */

const PNG_RATIO = 2;
const STILL = { responsive: false, maintainAspectRatio: false, animation: false };

/**
 * By how much transforms have scaled an element. `offsetWidth` is rounded, so a pixel's difference is none.
 * @param {Element} element
 */
function scaleOf(element) {
  const [shown, laidOut] = [
    element.getBoundingClientRect().width,
    /** @type {HTMLElement} */ (element).offsetWidth,
  ];
  return Math.abs(shown - laidOut) > 1 ? shown / laidOut : 1;
}

/**
 * Fires "paint" after each new picture.
 * @template [Data=any]
 * @extends {ChartElement<Data>}
 */
export class CanvasChart extends ChartElement {
  /** @type {Chart<any> | undefined} */
  chart;
  size = { width: 0, height: 0 };
  /** @type {unknown[]} */
  #painted = [];
  /** @type {unknown[]} */
  #plotted = [];
  /** @type {unknown[]} */
  #laidOut = [];
  #keepsLayout = false;
  #isSizing = false;
  #input = new CanvasInput(this);
  /** @type {Data | undefined} What the chart shows, which `data` may have overtaken. */
  #shown;
  /** How much a transform enlarges it, as the full screen and decks of slides do. */
  #magnification = 1;
  #observer = new ResizeObserver(([{ contentRect, target }]) => {
    this.#magnification = Math.max(1, Number(scaleOf(target).toFixed(2)));
    this.size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    this.controller.refresh();
    this.requestUpdate();
  });

  /** @returns {Plot} */
  plot(/** @type {Data} */ _data) {
    return { datasets: [], scales: {} };
  }

  /** Draws under the datasets, inside the axes. */
  under(/** @type {CanvasRenderingContext2D} */ _context, /** @type {Data} */ _data) {}

  /** Draws over the datasets. */
  over(/** @type {CanvasRenderingContext2D} */ _context, /** @type {Data} */ _data) {}

  /** @returns {unknown[]} What the picture depends on besides the data, options, theme and size. */
  paintKey() {
    return [];
  }

  /** @returns {unknown[]} What `plot` depends on. While it stays the same, only `under` and `over` are asked again. */
  plotKey(/** @type {Data} */ data) {
    return [data, ...this.paintKey()];
  }

  /** What a screen reader says of the picture. */
  describe(/** @type {Data} */ data) {
    return `${this.name} ${this.detail(data)}`.trim();
  }

  /** Called for each press, move and release on the canvas, with the place in the axes' units. */
  pointer(/** @type {PointerEvent} */ _event, /** @type {At} */ _at) {}

  /** Whether a finger that lands here has taken hold of something, and so drags it in any direction. */
  hasHandle(/** @type {At} */ _at) {
    return false;
  }

  /** Whether the canvas takes focus. */
  get takesKeys() {
    return false;
  }

  key(/** @type {KeyboardEvent} */ _event) {}

  get isPlot() {
    return true;
  }

  /** Whether a newer picture is waiting for its frame. */
  get awaitsPaint() {
    return isQueued(this);
  }

  get canvas() {
    return /** @type {HTMLCanvasElement} */ (this.renderRoot.querySelector(".plot > canvas"));
  }

  /** From the axes' units to pixels. */
  get pixels() {
    const { scales, chartArea } = /** @type {Chart} */ (this.chart);
    return {
      x: (/** @type {number} */ value) => scales.x.getPixelForValue(value),
      y: (/** @type {number} */ value) => scales.y.getPixelForValue(value),
      area: chartArea,
    };
  }

  /**
   * In pixels.
   * @param {{ x: number, y: number }} a
   * @param {{ x: number, y: number }} b
   */
  distance(a, b) {
    const { x, y } = this.pixels;
    return Math.hypot(x(a.x) - x(b.x), y(a.y) - y(b.y));
  }

  /** @returns {unknown} */
  body(/** @type {Data | undefined} */ data) {
    const label = data === undefined ? this.name : this.describe(data);
    const { takesKeys } = this;
    return html`<canvas
      role=${takesKeys ? "application" : "img"}
      tabindex=${takesKeys ? 0 : nothing}
      aria-label=${label}
      @pointerdown=${this.#input}
      @pointermove=${this.#input}
      @pointerup=${this.#input}
      @pointercancel=${this.#input}
      @pointerleave=${this.#input}
      @touchstart=${this.#input}
      @keydown=${this.#input}
    ></canvas>`;
  }

  /** @returns {unknown} */
  tools() {
    return [iconButton("image", `Download ${this.name} as PNG`, () => this.#downloadPng()), super.tools()];
  }

  /** @param {import("lit").PropertyValues} changes */
  updated(changes) {
    super.updated(changes);
    if (this.size.width === 0) this.#observer.observe(/** @type {Element} */ (this.canvas.parentElement));
    if (this.data === undefined) return this.#erase();
    if (!differs(this.#painted, this.#key([this.data, ...this.paintKey()]))) return;
    if (this.Kind.first) this.paint();
    else queuePaint(this);
  }

  connectedCallback() {
    super.connectedCallback();
    visibility.observe(this);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    visibility.unobserve(this);
    this.#observer.disconnect();
    this.size = { width: 0, height: 0 };
    this.#erase();
  }

  #erase() {
    this.chart?.destroy();
    this.chart = undefined;
    this.#painted = this.#plotted = [];
  }

  get #ratio() {
    return devicePixelRatio * this.#magnification;
  }

  /** @param {unknown[]} parts */
  #key(parts) {
    return [this.theme, this.size, devicePixelRatio, JSON.stringify(this.options), ...this.beside, ...parts];
  }

  paint() {
    const { data, size } = this;
    if (data === undefined || size.width === 0 || size.height === 0) return;
    this.#painted = this.#key([data, ...this.paintKey()]);
    this.#shown = data;
    const plotKey = this.#key(this.plotKey(data));
    if (differs(this.#plotted, plotKey)) this.#replot(data, this.#ratio);
    else this.chart?.draw();
    this.#plotted = plotKey;
    this.dispatchEvent(new Event("paint", { bubbles: true, composed: true }));
  }

  /**
   * @param {Data} data
   * @param {number} ratio
   */
  #replot(data, ratio) {
    const { theme } = this;
    const { type = "scatter", datasets, labels, scales, tooltip, layoutKey, options } = this.plot(data);
    Chart.defaults.font.family = theme.font;
    const config = {
      ...STILL,
      devicePixelRatio: ratio,
      scales,
      layout: { autoPadding: false, padding: { top: GUTTER.top, right: GUTTER.right } },
      ...options,
      plugins: {
        tooltip: {
          enabled: Boolean(tooltip),
          displayColors: false,
          backgroundColor: theme.text,
          bodyColor: theme.background,
          filter: (/** @type {unknown} */ _, /** @type {number} */ index) => index === 0,
          callbacks: { title: () => "", label: tooltip },
        },
      },
    };
    const chart = this.#sizedChart(type, ratio);
    chart.data = { datasets, labels };
    chart.options = config;
    const layout = this.#key([ratio, layoutKey]);
    this.#keepsLayout = layoutKey !== undefined && !differs(this.#laidOut, layout);
    this.#laidOut = layout;
    chart.update("none");
    this.#keepsLayout = false;
  }

  /**
   * Chart.js would lay out and draw when it is made and whenever it is resized, only to do so again for the new plot.
   * @param {NonNullable<Plot["type"]>} type
   * @param {number} ratio
   */
  #sizedChart(type, ratio) {
    const { width, height } = this.size;
    this.#isSizing = true;
    if (/** @type {any} */ (this.chart?.config)?.type !== type) {
      this.chart?.destroy();
      this.#laidOut = [];
      const start = { type, options: { ...STILL }, plugins: [this.#layers] };
      this.chart = new Chart(this.canvas, /** @type {any} */ (start));
    }
    const chart = /** @type {Chart<any>} */ (this.chart);
    if (chart.width !== width || chart.height !== height || chart.currentDevicePixelRatio !== ratio) {
      chart.options.devicePixelRatio = ratio;
      chart.resize(width, height);
      this.#laidOut = [];
    }
    this.#isSizing = false;
    return chart;
  }

  #layers = {
    id: "layers",
    // Chart.js places its tooltips as if nothing were transformed.
    beforeEvent: (/** @type {Chart} */ chart, /** @type {any} */ details) => {
      const { event } = details;
      const scale = scaleOf(chart.canvas);
      if (scale === 1 || event.native?.clientX === undefined) return;
      const { left, top } = chart.canvas.getBoundingClientRect();
      Object.assign(event, {
        x: (event.native.clientX - left) / scale,
        y: (event.native.clientY - top) / scale,
      });
      details.inChartArea = chart.isPointInArea(event);
    },
    beforeUpdate: () => !this.#isSizing,
    beforeLayout: () => !this.#keepsLayout,
    beforeDatasetsDraw: () => this.#layer("under"),
    afterDatasetsDraw: () => this.#layer("over"),
  };

  /** @param {"under" | "over"} name */
  #layer(name) {
    if (!this.chart?.data.datasets.length || this.#shown === undefined) return;
    const { ctx, chartArea } = this.chart;
    ctx.save();
    if (name === "under") clipTo(ctx, chartArea);
    this[name](ctx, this.#shown);
    ctx.restore();
  }

  async #downloadPng() {
    const data = /** @type {Data} */ (this.data);
    this.#shown = data;
    this.#replot(data, PNG_RATIO);
    const title = `${this.name}  ${this.detail(data)}`;
    const picture = toPng(this.canvas, {
      theme: this.theme,
      title,
      legend: this.legend(data),
      ratio: PNG_RATIO,
    });
    this.#replot(data, this.#ratio);
    download(`${this.Kind.kind}.png`, await picture);
  }
}

/**
 * @param {unknown[]} before
 * @param {unknown[]} after
 */
export const differs = (before, after) =>
  before.length !== after.length || after.some((part, i) => part !== before[i]);
