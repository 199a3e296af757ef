// The region that a detector calls usual, and the rows outside it.
import { counted } from "../../../js/inspect/index.js";
import { Mark } from "../../shared/marks.js";
import { GreySurface } from "./common/grey-surface.js";

/** @typedef {ReturnType<typeof import("./outliers.task.js").default>} Data */

/** @extends {GreySurface<Data>} */
export default class Outliers extends GreySurface {
  static title = "Outliers";

  detail(/** @type {Data} */ data) {
    const { outlierCount, points, slicedFrom } = data;
    return [
      `${outlierCount} of ${counted(points.xs.length, "row")}`,
      super.detail(data),
      slicedFrom && `the boundary is a slice of ${slicedFrom} dimensions`,
    ]
      .filter(Boolean)
      .join(" · ");
  }

  legend(/** @type {Data} */ data) {
    return [
      ...super.legend(data),
      this.markEntry("outlier", Mark.wrong),
      this.markEntry("support vector", Mark.support),
      { from: "unusual", ramp: this.ramp, label: "usual" },
    ];
  }
}
