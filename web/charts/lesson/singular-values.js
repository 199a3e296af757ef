// The directions that least squares keeps, and those that fall below its cutoff.
import { axis, DASH, line } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { faded } from "../../drawing/theme.js";
import { formatNumber } from "../../shared/format.js";

/** @typedef {ReturnType<typeof import("./singular-values.task.js").default>} Data */

const SHARE = "Share of the largest";
/** Anything smaller is rounding noise, and is drawn at the foot of the axis. */
const FLOOR = 1e-20;

/** @extends {CanvasChart<Data>} */
export default class SingularValues extends CanvasChart {
  static title = "Singular values";

  detail(/** @type {Data} */ { rank, shares }) {
    return `rank ${rank} of ${shares.length}`;
  }

  legend(/** @type {Data} */ { cutoff }) {
    const { accent, muted, text } = this.theme;
    return [
      { label: "kept", marker: { colour: accent } },
      { label: "ignored", marker: { colour: faded(muted, 0.5) } },
      ...(cutoff ? [{ label: "cutoff", line: text, dash: DASH }] : []),
    ];
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ { shares, rank, cutoff }) {
    const { theme } = this;
    const points = shares.map((share, i) => ({ x: i + 1, y: Math.max(FLOOR, share), share }));
    const [min, max] = [0.8, 1.1 * shares.length];
    const dots = { showLine: false, pointRadius: 3, borderWidth: 0 };
    const rule = cutoff ? [min, max].map((x) => ({ x, y: cutoff, share: cutoff })) : [];
    return {
      datasets: [
        line(points.slice(0, rank), theme.accent, dots),
        line(points.slice(rank), faded(theme.muted, 0.5), dots),
        line(rule, theme.text, { borderWidth: 1, borderDash: DASH }),
      ],
      scales: {
        x: axis(theme, { title: "Direction", min, max, log: true, grid: false }),
        y: axis(theme, { title: SHARE, min: FLOOR, max: 10, log: true }),
      },
      tooltip: ({ raw }) => formatNumber(raw.share),
    };
  }

  table(/** @type {Data} */ { shares, rank }) {
    return {
      columns: ["Direction", SHARE, "Kept"],
      rows: shares.map((share, i) => [i + 1, share, i < rank ? "yes" : "no"]),
    };
  }
}
