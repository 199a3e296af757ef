// One kernel component as a function on the plane. A linear one has straight, evenly spaced lines.
import { nothing } from "lit";
import { GreySurface } from "./common/grey-surface.js";

/** @typedef {ReturnType<typeof import("./component-map.task.js").default>} Data */

const MOST_LISTED = 64;

/** @extends {GreySurface<Data>} */
export default class ComponentMap extends GreySurface {
  static title = "A component over the plane";
  static settings = ["ranges", "output"];

  heading(/** @type {Data} */ { output }) {
    return `Component ${output + 1} over the plane`;
  }

  menu(/** @type {Data} */ { output, count }) {
    if (count < 2 || this.options.output !== undefined) return nothing;
    const options = Array.from(
      { length: Math.min(count, MOST_LISTED) },
      (_, k) => /** @type {const} */ ([k, `Component ${k + 1}`]),
    );
    return this.viewMenu("output", "Component to draw", options, output);
  }

  legend(/** @type {Data} */ data) {
    return [
      ...super.legend(data),
      { from: "low", ramp: this.ramp, label: "high" },
      { label: "zero", line: this.theme.text },
    ];
  }
}
