// A chart as a picture that stands alone: with its title, its legend and a background.
import { drawSwatch, SWATCH_HEIGHT, swatchWidth } from "./legend.js";

const MARGIN = 16;
const LINE = 22;
const GAP = 5;

/**
 * @param {HTMLCanvasElement} plot
 * @param {object} parts
 * @param {import("./theme.js").Theme} parts.theme
 * @param {string} parts.title
 * @param {import("./legend.js").LegendEntry[]} parts.legend
 * @param {number} parts.ratio The plot's pixels to one of CSS.
 * @returns {Promise<Blob>}
 */
export function toPng(plot, { theme, title, legend, ratio }) {
  const [width, height] = [plot.width / ratio, plot.height / ratio];
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const small = `12px ${theme.font}`;
  context.font = small;
  let [x, y] = [0, LINE + height + GAP];
  const placed = legend.map((entry) => {
    const lead = entry.from ? context.measureText(entry.from).width + GAP : 0;
    const length = lead + swatchWidth(entry) + GAP + context.measureText(entry.label).width;
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE];
    const place = { entry, x, y, lead };
    x += length + 3 * GAP;
    return place;
  });

  canvas.width = ratio * (width + 2 * MARGIN);
  canvas.height = ratio * (y + (legend.length > 0 ? LINE : 0) + 2 * MARGIN);
  context.fillStyle = theme.background;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(ratio, 0, 0, ratio, ratio * MARGIN, ratio * MARGIN);
  context.textBaseline = "middle";
  context.fillStyle = theme.text;
  context.font = `600 14px ${theme.font}`;
  context.fillText(title, 0, SWATCH_HEIGHT / 2, width);
  context.drawImage(plot, 0, LINE, width, height);
  context.font = small;
  for (const { entry, x, y, lead } of placed) {
    context.save();
    context.translate(x + lead, y);
    context.fillText(entry.from ?? "", -lead, SWATCH_HEIGHT / 2);
    drawSwatch(context, theme, entry);
    context.fillText(entry.label, swatchWidth(entry) + GAP, SWATCH_HEIGHT / 2);
    context.restore();
  }
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}
