// The difference between two models' scores on each of the same folds, with its mean and the doubt about that.

import { html } from "lit";
import { counted, scorers } from "../../js/inspect/index.js";
import { formatScore } from "../shared/format.js";
import { pairedWords } from "../shared/paired-words.js";
import { axis, band, DASH, line, pointsOf, UNPOINTABLE } from "./axes.js";
import { CanvasChart } from "./canvas-chart.js";
import { faded } from "./theme.js";

/** @typedef {Awaited<ReturnType<typeof import("../engine/worker/paired.js").pairedScores>> & { names: string[] }} Paired */

const BAND = 0.16;

/**
 * @template {Paired} Data
 * @extends {CanvasChart<Data>}
 */
export class PairedChart extends CanvasChart {
  static title = "A minus B";
  static slow = true;

  /** What a reader should keep in mind besides. */
  caution = "";

  get whose() {
    return { ...super.whose, usesFolds: true };
  }

  detail(/** @type {Data} */ { scoring }) {
    return scorers[scoring].title;
  }

  legend() {
    const { accent } = this.theme;
    return [
      { label: "a fold", fill: faded(accent, 0.6) },
      { label: "mean", line: accent },
      { label: "95% interval of the mean", fill: faded(accent, BAND) },
    ];
  }

  /** @returns {import("./canvas-chart.js").Plot} */
  plot(/** @type {Data} */ { differences, meanDifference, confidenceInterval: [low, high], scores, names }) {
    const { theme } = this;
    const ends = [0.5, differences.length + 0.5];
    /** @type {(height: number, colour: string, options?: object) => object} */
    const level = (height, colour, options) =>
      line(pointsOf(ends, [height, height]), colour, { ...UNPOINTABLE, ...options });
    return {
      datasets: [
        {
          data: Array.from(differences, (y, fold) => ({ x: fold + 1, y })),
          pointRadius: 3,
          borderWidth: 0,
          backgroundColor: faded(theme.accent, 0.6),
        },
        level(meanDifference, theme.accent),
        level(0, theme.muted, { borderDash: DASH, borderWidth: 1 }),
        ...band(
          ends,
          [
            [high, high],
            [low, low],
          ],
          faded(theme.accent, BAND),
        ),
      ],
      scales: {
        x: axis(theme, { title: "Fold", min: ends[0], max: ends[1], grid: false }),
        y: { ...axis(theme, { title: "A minus B" }), grace: "5%" },
      },
      tooltip: ({ datasetIndex, dataIndex: fold }) =>
        datasetIndex > 0
          ? []
          : [`Fold ${fold + 1}`, ...names.map((name, at) => `${name}: ${formatScore(scores[at][fold])}`)],
    };
  }

  footer(/** @type {Data} */ data) {
    const { cv, differences, warnings } = data;
    const folds = cv.nRepeats
      ? `${counted(cv.nRepeats, "shuffle")} into ${cv.nSplits} folds`
      : `${differences.length} folds forward in time`;
    return html`<div class="stack" role="status">
      <p><b>${pairedWords(data)}</b></p>
      <p class="help">Both were scored on the same ${folds}. Folds share rows, so this is Nadeau and Bengio's corrected t-test. ${this.caution}</p>
      ${this.advice(warnings)}
    </div>`;
  }

  table(/** @type {Data} */ { names, scores: [a, b], differences }) {
    return {
      columns: ["Fold", `A: ${names[0]}`, `B: ${names[1]}`, "A minus B"],
      rows: Array.from(differences, (difference, fold) => [fold + 1, a[fold], b[fold], difference]),
    };
  }
}
