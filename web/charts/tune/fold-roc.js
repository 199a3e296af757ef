import { html, nothing } from "lit";
import { counted } from "../../../js/inspect/index.js";
import { bandEdge } from "../../drawing/axes.js";
import { faded } from "../../drawing/theme.js";
import { clamp } from "../../shared/numbers.js";
import { HeldOutRoc } from "./common/held-out-roc.js";
import { spreadOf } from "./common/search-chart.js";

/** @import { Data } from "./common/held-out-roc.js" */

/** More curves than this would only blacken the picture. The mean and the spread are of them all. */
const MOST_CURVES = 50;

export default class FoldRoc extends HeldOutRoc {
  static title = "ROC of each fold";

  /** The positive class or, among several, the chosen one or else the hardest. @param {Data} data */
  #shown({ byClass, positiveClass }) {
    return (
      byClass.find(({ label }) => label === (positiveClass ?? this.setting("against"))) ??
      byClass.reduce((a, b) => (b.area.meanScore < a.area.meanScore ? b : a))
    );
  }

  get #colours() {
    const { accent, muted } = this.theme;
    return { mean: accent, band: faded(accent, 0.16), fold: faded(muted, 0.5) };
  }

  paintKey() {
    return [this.setting("against")];
  }

  menu(/** @type {Data} */ data) {
    const options = data.byClass.map(({ label }) => /** @type {const} */ ([label, String(label)]));
    return data.positiveClass === null
      ? this.viewMenu("against", "Class", options, this.#shown(data).label)
      : nothing;
  }

  legend(/** @type {Data} */ data) {
    const { mean, band, fold } = this.#colours;
    const { area, curves } = this.#shown(data);
    const score = `AUC ${spreadOf(area.meanScore, area.stdScore, curves.length)}`;
    if (curves.length === 1) return [{ label: score, line: mean }];
    return [
      { label: `mean: ${score}`, line: mean },
      { label: "a fold", line: fold },
      { label: "± SD over folds", fill: band },
    ];
  }

  curves(/** @type {Data} */ data) {
    const { curves, means, spreads } = this.#shown(data);
    const { mean, band, fold: colour } = this.#colours;
    if (curves.length === 1) return [{ name: "Held-out rows", heights: means, colour: mean }];
    return [
      { name: "Mean", heights: means, colour: mean },
      ...[1, -1].map((side) => ({
        name: `Mean ${side > 0 ? "+" : "−"} SD`,
        heights: means.map((height, at) => clamp(height + side * spreads[at], 0, 1)),
        colour: band,
        style: bandEdge(side > 0),
      })),
      ...curves.slice(0, MOST_CURVES).map(({ fold, heights }) => ({
        name: `Fold ${fold + 1}`,
        heights,
        colour,
        style: { borderWidth: 1 },
      })),
    ];
  }

  footer(/** @type {Data} */ data) {
    const { isPooled, curves } = this.#shown(data);
    const lacking = data.foldCount - curves.length;
    const note = isPooled
      ? "No fold holds out both sides, so this one curve ranks the rows of them all."
      : lacking > 0 && `A class is missing from ${counted(lacking, "fold")}, which can have no curve.`;
    return note ? html`<p class="help">${note}</p>` : nothing;
  }
}
