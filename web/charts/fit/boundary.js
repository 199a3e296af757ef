// The model over a plane: a classifier's decision surface and boundary, or a regressor's predictions.

import { DASH } from "../../drawing/axes.js";
import { paletteOf } from "../../drawing/raster.js";
import { SurfaceChart } from "../../drawing/surface-chart.js";
import { mix } from "../../drawing/theme.js";
import { Mark, SHADES } from "../../shared/marks.js";

/**
 * @import { Theme } from "../../drawing/theme.js"
 * @typedef {ReturnType<typeof import("./boundary.task.js").default>} Data
 */

/** @type {WeakMap<Theme, Map<string, Uint32Array>>} */
const palettes = new WeakMap();

/**
 * The pixel for each shade.
 * @param {Theme} theme
 * @param {number} colours
 * @param {boolean} isAmount
 */
function washesOf(theme, colours, isAmount) {
  const known = palettes.get(theme) ?? new Map();
  palettes.set(theme, known);
  const key = `${colours} ${isAmount}`;
  if (!known.has(key)) {
    // Classes keep a trace of their colour however unsure, so that each region can be named.
    const [faintest, strongest] = isAmount ? [0, 0.65] : [0.05, theme.dark ? 0.4 : 0.42];
    const palette = paletteOf(colours * SHADES, (shade) => {
      const share = faintest + ((strongest - faintest) * (shade % SHADES)) / SHADES;
      return mix(theme.background, theme.classColour(Math.floor(shade / SHADES)), share);
    });
    known.set(key, palette);
  }
  return /** @type {Uint32Array} */ (known.get(key));
}

/** @extends {SurfaceChart<Data>} */
export default class Boundary extends SurfaceChart {
  static title = "Decision boundary";

  /** From the experiment, since a fit that fails gives no data to tell by. */
  get name() {
    const { data } = this.controller.variant(this.options.variant);
    return data.task === "regression" && !this.options.title ? "Predicted surface" : super.name;
  }

  detail(/** @type {Data} */ data) {
    return [
      super.detail(data),
      data.isSlice && (this.options.brief ? "a slice" : `a slice of ${data.names.length} dimensions`),
    ]
      .filter(Boolean)
      .join(" · ");
  }

  legend(/** @type {Data} */ data) {
    const { points, isSlice, hasMargins } = data;
    if (this.options.brief) return super.legend(data);
    return [
      ...super.legend(data),
      ...(hasMargins ? [{ label: "margin", line: this.theme.muted, dash: DASH }] : []),
      ...(isSlice && points.classes
        ? [this.markEntry("predicted unlike the colour under it", Mark.offSlice)]
        : []),
    ];
  }

  palette(/** @type {Data} */ { points: { classes } }) {
    return washesOf(this.theme, classes?.length ?? 2, !classes);
  }
}
