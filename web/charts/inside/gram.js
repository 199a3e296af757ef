// The kernel between every two training rows. Pointing at it rings the two rows in the picture of the fit.

import { CanvasChart } from "../../drawing/canvas-chart.js";
import { namedLegend } from "../../drawing/legend.js";
import { paintShades, paletteOf } from "../../drawing/raster.js";
import { mix } from "../../drawing/theme.js";
import { formatNumber } from "../../shared/format.js";
import { Highlight, moveProbe } from "./common/links.js";

/** @typedef {ReturnType<typeof import("./gram.task.js").default>} Data */

const SHADES = 127;
/** In pixels: the strips of class colour along two edges, and the room that they take. */
const [STRIP, MARGIN] = [5, 7];

/** @extends {CanvasChart<Data>} */
export default class Gram extends CanvasChart {
  static title = "Gram matrix";

  #highlight = new Highlight(this);
  #image = new OffscreenCanvas(1, 1);
  /** @type {{ data: Data, theme: unknown } | undefined} What the image is of. */
  #drawn;

  attach() {
    super.attach();
    this.#highlight.attach();
  }

  detail(/** @type {Data} */ { rows, numbers, values, classes, note }) {
    const [i, j] = this.#highlight.rows.map((row) => rows.indexOf(row));
    if (i >= 0 && j >= 0)
      return `k(row ${numbers[i]}, row ${numbers[j]}) = ${formatNumber(values[i * rows.length + j])}`;
    return `${note || `${rows.length} rows`}, ${classes ? "by class" : "from left to right"}`;
  }

  /** @param {number} share From -1 to 1. */
  #colourOf(share) {
    const { theme } = this;
    return mix(theme.panel, share < 0 ? theme.classColour(2) : theme.accent, Math.abs(share));
  }

  legend(/** @type {Data} */ { least, most, classes }) {
    const reach = Math.max(most, -least) || 1;
    const ramp = Array.from({ length: 21 }, (_, i) =>
      this.#colourOf((least + ((most - least) * i) / 20) / reach),
    );
    const strips = namedLegend(classes ?? [], (code) => ({ fill: this.theme.classColour(code) }));
    return [{ from: `similarity: ${formatNumber(least)}`, ramp, label: formatNumber(most) }, ...strips];
  }

  paintKey() {
    return [this.#highlight.rows];
  }

  plotKey(/** @type {Data} */ { rows }) {
    return [rows.length];
  }

  plot(/** @type {Data} */ { rows }) {
    const { width, height } = this.size;
    const side = Math.min(width, height) - MARGIN;
    const scale = { display: false, min: 0, max: rows.length };
    const padding = {
      left: MARGIN,
      top: MARGIN,
      right: width - side - MARGIN,
      bottom: height - side - MARGIN,
    };
    return {
      datasets: [{ data: [] }],
      scales: { x: scale, y: { ...scale, reverse: true } },
      options: { layout: { autoPadding: false, padding } },
    };
  }

  /** @param {Data} data */
  #imageOf(data) {
    const { theme } = this;
    if (this.#drawn?.data === data && this.#drawn.theme === theme) return this.#image;
    const { values, least, most } = data;
    const scale = SHADES / (Math.max(most, -least) || 1);
    const shades = values.map((value) => SHADES + Math.round(scale * value));
    paintShades(
      this.#image,
      shades,
      paletteOf(2 * SHADES + 1, (shade) => this.#colourOf(shade / SHADES - 1)),
    );
    this.#drawn = { data, theme };
    return this.#image;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, data) {
    const { rows, codes, classes } = data;
    const { theme } = this;
    const { left, top, width: side } = this.pixels.area;
    const pitch = side / rows.length;
    context.imageSmoothingEnabled = pitch < 2;
    context.drawImage(this.#imageOf(data), left, top, side, side);
    for (const code of classes ? new Set(codes) : []) {
      const start = pitch * codes.indexOf(code);
      const length = pitch * (codes.lastIndexOf(code) + 1) - start;
      context.fillStyle = theme.classColour(code);
      context.fillRect(left + start, top - MARGIN, length, STRIP);
      context.fillRect(left - MARGIN, top + start, STRIP, length);
    }
    const [i, j = i] = this.#highlight.rows.map((row) => rows.indexOf(row));
    if (!(i >= 0 && j >= 0)) return;
    context.fillStyle = theme.text;
    context.fillRect(left, top + pitch * (i + 0.5) - 0.5, side, 1);
    context.fillRect(left + pitch * (j + 0.5) - 0.5, top, 1, side);
  }

  /** @type {CanvasChart["pointer"]} */
  pointer(event, at) {
    const rows = [at.y, at.x].flatMap((place) => this.data?.rows[Math.floor(place)] ?? []);
    const isOver = rows.length === 2 && event.type !== "pointerleave";
    this.#highlight.set(isOver ? rows : []);
    this.canvas.classList.toggle("draggable", isOver);
    if (at.isDrag && isOver) moveProbe(this, { row: rows[0] + 1 });
  }

  table(/** @type {Data} */ { numbers, values }) {
    const count = numbers.length;
    return {
      columns: ["Row", ...numbers.map(String)],
      rows: numbers.map((number, i) => [number, ...values.subarray(i * count, (i + 1) * count)]),
    };
  }
}
