import { html, nothing } from "lit";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { heatMap, writeCells } from "../../drawing/heat-map.js";
import { pictureTag } from "../../drawing/pictures.js";
import { mix } from "../../drawing/theme.js";
import { formatNumber } from "../../shared/format.js";
import { sum } from "../../shared/numbers.js";

/**
 * @typedef {ReturnType<typeof import("./confusion.task.js").default>} Answer
 * @typedef {Omit<Answer, "part" | "examples"> & { part: string, examples?: Answer["examples"] }} Counts
 */

const MOST_PICTURES = 10;
/** With more classes than this, empty cells are left out. They are most of thousands, and slow to draw. */
const MOST_TILED = 30;

/** @param {number} total A count of rows, or their weight. */
const amount = (total) => (Number.isInteger(total) ? String(total) : formatNumber(total));

/**
 * @template {Counts} [Data=Counts]
 * @extends {CanvasChart<Data>}
 */
export default class Confusion extends CanvasChart {
  static title = "Confusion";
  static settings = ["threshold", "epoch"];

  /** @type {{ actual: string, predicted: string } | undefined} The cell whose rows are shown, in place of the mistakes. */
  #cell;

  /** @param {number} share */
  #colour(share) {
    return mix(this.theme.panel, this.theme.accent, 0.85 * share);
  }

  detail(/** @type {Data} */ { counts, isWeighted }) {
    const wrong = sum(counts.flatMap((row, i) => row.with(i, 0)));
    const all = sum(counts.flat());
    return isWeighted ? `${Math.round((100 * wrong) / all)}% of weight wrong` : `${wrong} of ${all} wrong`;
  }

  legend(/** @type {Data} */ { part }) {
    return [{ from: `${part}: 0`, ramp: [this.#colour(0), this.#colour(1)], label: "100%" }];
  }

  plot(/** @type {Data} */ { counts, labels }) {
    const cells = counts.flatMap((row, y) => {
      const size = sum(row) || 1;
      return row.flatMap((count, x) =>
        count > 0 || labels.length <= MOST_TILED
          ? { x, y, text: amount(count), colour: this.#colour(count / size) }
          : [],
      );
    });
    const longest = this.size.width < 400 ? 10 : 18;
    const plot = heatMap(this.theme, {
      cells,
      x: { labels, title: "Predicted", longest },
      y: { labels, title: "Actual", longest },
      tooltip: ({ x, y, text }) => `${labels[y]} predicted as ${labels[x]}: ${text}`,
    });
    return { ...plot, layoutKey: JSON.stringify(labels) };
  }

  /** @param {CanvasRenderingContext2D} context */
  over(context) {
    writeCells(context, this);
  }

  /** @type {CanvasChart["pointer"]} */
  pointer(event, { x, y, inside }) {
    if (event.type !== "pointerdown" || !this.data?.examples?.length) return;
    const [actual, predicted] = [this.data.labels[y], this.data.labels[x]];
    const isAnother = actual !== this.#cell?.actual || predicted !== this.#cell?.predicted;
    this.#cell = inside && isAnother ? { actual, predicted } : undefined;
    this.requestUpdate();
  }

  footer(/** @type {Data} */ { examples = [] }) {
    if (examples.length === 0) return nothing;
    const cell = this.#cell;
    const rows = examples.filter(({ actual, predicted }) =>
      cell ? actual === cell.actual && predicted === cell.predicted : actual !== predicted,
    );
    const subject = cell ? `${cell.actual} predicted as ${cell.predicted}` : "Mistakes";
    const count = rows.length > MOST_PICTURES ? `${MOST_PICTURES} of ${rows.length}` : rows.length || "none";
    return html`<p class="help" role="status">${subject}: ${count}. ${cell ? "Click it again for the mistakes." : "Click a cell for its rows."}</p>
      <div class="pictures help">
        ${rows.slice(0, MOST_PICTURES).map(({ number, actual, predicted, picture }) => html`<span class="captioned">${pictureTag(picture, `Row ${number}`, 32)}${actual} → ${predicted}</span>`)}
      </div>`;
  }

  table(/** @type {Data} */ { counts, labels }) {
    return {
      columns: ["Actual", ...labels.map((label) => `Predicted ${label}`)],
      rows: counts.map((row, i) => [labels[i], ...row]),
    };
  }
}
