// The rows where kernel PCA puts them. Where they are pictures, as many as have room are drawn as themselves.
import { drawPicture } from "../../drawing/pictures.js";
import { PointChart } from "../../drawing/point-chart.js";

/** @typedef {ReturnType<typeof import("./components.task.js").default>} Data */

const SIZE = 24;
/** The least distance between two pictures' centres, in pixels. It leaves the markers between them in sight. */
const SPACING = 46;

/** @extends {PointChart<Data>} */
export default class Components extends PointChart {
  static title = "Kernel components";
  static first = true;

  coloursAmounts() {
    return true;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, data) {
    super.over(context, data);
    const { pixels, theme } = this;
    const { xs, ys, targets, classes } = data.points;
    /** @type {{ x: number, y: number }[]} */
    const taken = [];
    for (const [i, picture] of data.pictures.entries()) {
      const [x, y] = [pixels.x(xs[i]), pixels.y(ys[i])];
      if (taken.some((other) => Math.hypot(other.x - x, other.y - y) < SPACING)) continue;
      taken.push({ x, y });
      const frame = classes ? theme.classColour(targets[i]) : theme.edge;
      drawPicture(context, theme, picture, { x, y, size: SIZE, frame });
    }
  }
}
