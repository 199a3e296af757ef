// Plots of one share against another: ROC curves and their kin, and reliability.
import { formatScore } from "../shared/format.js";
import { axis, DASH, line, pointsOf } from "./axes.js";

/**
 * @import { Plot } from "./canvas-chart.js"
 * @import { Theme } from "./theme.js"
 */

export const ROC_TITLES = ["False positive rate", "True positive rate"];
export const DIAGONAL = pointsOf([0, 1], [0, 1]);

/**
 * @param {Theme} theme
 * @param {object} parts
 * @param {string[]} parts.titles Of the two axes.
 * @param {object[]} parts.curves Datasets.
 * @param {{ name: string, points?: typeof DIAGONAL }} parts.guide A dashed line under them.
 * @param {(curve: number, at: number, shares: string[]) => string[]} parts.tooltip `shares` are the point's, in words.
 * @returns {Plot}
 */
export function unitSquare(theme, { titles, curves, guide: { name, points = DIAGONAL }, tooltip }) {
  // Room for a curve that runs along an edge.
  const [x, y] = titles.map((title) => axis(theme, { title, min: -0.02, max: 1.02 }));
  const look = { borderDash: DASH, borderWidth: 1, pointHitRadius: 0, order: 2 };
  return {
    datasets: [...curves, line(points, theme.edge, look)],
    scales: { x, y },
    layoutKey: String(titles),
    tooltip({ datasetIndex, dataIndex, raw }) {
      const shares = [raw.x, raw.y].map((share, i) => `${titles[i]}: ${formatScore(share)}`);
      return datasetIndex < curves.length ? tooltip(datasetIndex, dataIndex, shares) : name;
    },
  };
}
