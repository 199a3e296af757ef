// The model over a plane: a classifier's decision surface and boundary, or a regressor's predictions.
import { DASH } from "../../drawing/axes.js";
import { FitChart } from "../../drawing/fit-chart.js";
import { mix, rgbOf } from "../../drawing/theme.js";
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
function paletteOf(theme, colours, isAmount) {
  const known = palettes.get(theme) ?? new Map();
  palettes.set(theme, known);
  const key = `${colours} ${isAmount}`;
  if (!known.has(key)) {
    // Classes keep a trace of their colour however unsure, so that each region can be named.
    const [faintest, strongest] = isAmount ? [0, 0.65] : [0.05, theme.dark ? 0.4 : 0.42];
    const pixels = Array.from({ length: colours * SHADES }, (_, shade) => {
      const share = faintest + ((strongest - faintest) * (shade % SHADES)) / SHADES;
      return [...rgbOf(mix(theme.background, theme.classColour(Math.floor(shade / SHADES)), share)), 255];
    });
    known.set(key, new Uint32Array(Uint8Array.from(pixels.flat()).buffer));
  }
  return /** @type {Uint32Array} */ (known.get(key));
}

/** @extends {FitChart<Data>} */
export default class Boundary extends FitChart {
  static title = "Decision boundary";

  #field = new OffscreenCanvas(1, 1);

  /** @returns {import("../../catalog/tasks.js").Request<"boundary"> | null} */
  request() {
    const { aspect } = this;
    return aspect === null ? null : { ...super.request(), aspect };
  }

  coloursAmounts() {
    return true;
  }

  heading(/** @type {Data} */ { points }) {
    return points.classes ? Boundary.title : "Predicted surface";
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

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  under(context, { surface, points: { classes } }) {
    if (!surface) return;
    const { x, y, side, shades, lines, margins } = surface;
    const { theme, pixels } = this;
    const palette = paletteOf(theme, classes?.length ?? 2, !classes);
    const image = new ImageData(side, side);
    const words = new Uint32Array(image.data.buffer);
    for (let i = 0; i < words.length; i++) words[i] = palette[shades[i]];
    if (this.#field.width !== side) this.#field = new OffscreenCanvas(side, side);
    this.#field.getContext("2d")?.putImageData(image, 0, 0);

    const [left, bottom] = [pixels.x(x[0]), pixels.y(y[0])];
    const [width, height] = [pixels.x(x[1]) - left, pixels.y(y[1]) - bottom];
    context.save();
    context.transform(width / (side - 1), 0, 0, height / (side - 1), left, bottom);
    context.drawImage(this.#field, -0.5, -0.5);
    context.restore();

    /** @type {(rings: Float32Array[], colour: string, thickness: number, dash: number[]) => void} */
    const stroke = (rings, colour, thickness, dash) => {
      context.beginPath();
      for (const ring of rings) {
        context.moveTo(left + width * ring[0], bottom + height * ring[1]);
        for (let i = 2; i < ring.length; i += 2)
          context.lineTo(left + width * ring[i], bottom + height * ring[i + 1]);
      }
      context.strokeStyle = colour;
      context.lineWidth = thickness;
      context.lineJoin = "round";
      context.setLineDash(dash);
      context.stroke();
    };
    stroke(margins, theme.muted, 1, DASH);
    stroke(lines, theme.text, 1.75, []);
  }
}
