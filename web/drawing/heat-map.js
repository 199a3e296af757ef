// A matrix of coloured cells with their values written in them, where there is room.
import { categoryAxis } from "./axes.js";
import { rgbOf } from "./theme.js";

/**
 * @import { Plot } from "./canvas-chart.js"
 * @import { Theme } from "./theme.js"
 * @typedef {{ x: number, y: number, colour: string, text?: string, [more: string]: unknown }} Cell `x` and `y` are indices.
 * @typedef {Parameters<typeof categoryAxis>[1]} AxisOptions
 */

/**
 * The first row is at the top.
 * @param {Theme} theme
 * @param {{ cells: Cell[], x: AxisOptions, y: AxisOptions, tooltip: (cell: any) => string | string[] }} parts
 * @returns {Plot}
 */
export function heatMap(theme, { cells, x, y, tooltip }) {
  const gap = Math.max(x.labels.length, y.labels.length) > 20 ? 0 : 2;
  const dataset = {
    data: cells.map((cell) => ({ x: String(cell.x), y: String(cell.y), cell })),
    backgroundColor: cells.map(({ colour }) => colour),
    hoverBackgroundColor: cells.map(({ colour }) => colour),
    borderRadius: gap,
    width: (/** @type {any} */ { chart }) => (chart.chartArea?.width ?? 0) / x.labels.length - gap,
    height: (/** @type {any} */ { chart }) => (chart.chartArea?.height ?? 0) / y.labels.length - gap,
  };
  const [across, down] = [x, y].map((options) => ({
    ...categoryAxis(theme, options),
    border: { display: false },
  }));
  return {
    type: "matrix",
    datasets: [dataset],
    scales: { x: across, y: down },
    tooltip: ({ raw }) => tooltip(raw.cell),
  };
}

/**
 * Black or white, as a cell's colour calls for.
 * @param {string} colour
 */
export function inkOn(colour) {
  const [r, g, b] = rgbOf(colour);
  return 0.3 * r + 0.59 * g + 0.11 * b > 135 ? "#111" : "#fff";
}

/**
 * Writes each cell's text. Call it from `over`.
 * @param {CanvasRenderingContext2D} context
 * @param {import("./canvas-chart.js").CanvasChart} chart
 * @param {number} [largest] The size of the text, if the cells allow.
 */
export function writeCells(context, { chart, theme }, largest = 15) {
  if (!chart) return;
  const elements = /** @type {any[]} */ (chart.getDatasetMeta(0).data);
  const cells = /** @type {{ cell: Cell }[]} */ (chart.data.datasets[0].data).map(({ cell }) => cell);
  const longest = cells.reduce((most, { text = "" }) => Math.max(most, text.length), 1);
  const size = Math.min(largest, 0.75 * elements[0]?.height, elements[0]?.width / (0.6 * longest));
  if (!(size >= 7)) return;
  context.font = `${size}px ${theme.font}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const [i, { colour, text = "" }] of cells.entries()) {
    const { x, y } = elements[i].getCenterPoint();
    context.fillStyle = inkOn(colour);
    context.fillText(text, x, y + 0.5);
  }
}
