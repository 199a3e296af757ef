// The search's best score beside two checks of it. They repeat the whole search, so they wait to be asked for.

import { html, nothing } from "lit";
import { candidateCount, counted, fitCount, foldCount } from "../../../js/inspect/index.js";
import { axis, categoryAxis, DASH } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { drawRule, writeWithHalo } from "../../drawing/strokes.js";
import { faded } from "../../drawing/theme.js";
import { formatScore } from "../../shared/format.js";
import { changeSearch, stopChecking } from "../../state/acts/search.js";
import { outerFolds } from "../../state/fold-kinds.js";
import { attempt } from "../../state/notices.js";
import { iconButton } from "../../ui/icons.js";
import { nestedWords, shuffledWords } from "./common/honesty-words.js";
import { experimentOf, metricOf, SEARCH_KEYS, searchOf } from "./common/search-chart.js";
import styles from "./common/tuning.css";

/** @import { Honesty } from "./honesty.task.js" */

const SHUFFLES = 20;
const DOT_RADIUS = 3.5;
/** As shares of the gap between two lines: how far apart equal scores are drawn, and the room that they may take. */
const PILE = { step: 0.1, height: 0.36 };

/**
 * Equal scores are common, so they are piled about their line and not on top of each other.
 * @param {number[]} scores
 * @param {number} line
 */
function piled(scores, line) {
  const points = scores.map((x) => ({ x, y: line }));
  /** @type {Map<string, typeof points>} */
  const piles = new Map();
  for (const point of points) {
    const key = point.x.toPrecision(9);
    const pile = piles.get(key) ?? [];
    pile.push(point);
    piles.set(key, pile);
  }
  for (const pile of piles.values()) {
    const step = Math.min(PILE.step, PILE.height / pile.length);
    for (const [at, point] of pile.entries()) point.y += step * (at - (pile.length - 1) / 2);
  }
  return points;
}

/** @param {Honesty} honesty */
const scoresOf = ({ best, nested, shuffled }) =>
  [best.foldScores, nested?.foldScores ?? [], shuffled?.scores ?? []].flat();

/** @extends {CanvasChart<Honesty>} */
export default class HonestyChart extends CanvasChart {
  static styles = [CanvasChart.styles, styles];
  static title = "How honest is this score?";
  static needs = SEARCH_KEYS;
  static slow = true;
  static sharesScale = true;

  /** @type {import("../../catalog/tasks.js").Watch<"summary"> | undefined} */
  #summary;

  attach() {
    super.attach();
    this.#summary = this.watch({ compute: "summary", needs: ["data", "split"] });
  }

  get #isAsked() {
    const { search } = experimentOf(this);
    return !search || search.nested !== null || search.permutations > 0;
  }

  /** @returns {Honesty | undefined} */
  get data() {
    return this.#isAsked ? super.data : undefined;
  }

  get isWaiting() {
    return this.#isAsked && super.isWaiting;
  }

  request() {
    const { nested, permutations } = experimentOf(this).search ?? {};
    return this.#isAsked ? { ...super.request(), nested, permutations } : null;
  }

  /**
   * A line for each check that was asked for, empty until it ends.
   * @param {Honesty} honesty
   */
  #lines({ best, nested, shuffled }) {
    const { search } = experimentOf(this);
    return [
      {
        name: best.foldScores.length > 1 ? "Best CV" : "Best",
        each: "Fold",
        scores: best.foldScores,
        mean: best.meanScore,
      },
      search?.nested && {
        name: "Nested CV",
        each: "Outer fold",
        scores: nested?.foldScores,
        mean: nested?.meanScore,
      },
      search?.permutations && {
        name: "Shuffled labels",
        each: "Shuffle",
        scores: shuffled?.scores,
        mean: shuffled?.meanScore,
      },
    ].flatMap((line) => line || []);
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Honesty} */ honesty) {
    const { theme } = this;
    const lines = this.#lines(honesty);
    const look = { pointRadius: DOT_RADIUS, borderWidth: 0, backgroundColor: faded(theme.accent, 0.5) };
    const datasets = lines.map(({ scores = [] }, line) => ({ data: piled(scores, line), ...look }));
    const beside = this.beside.filter(({ scoring }) => scoring === honesty.scoring);
    const all = [honesty, ...beside].flatMap(scoresOf).filter(Number.isFinite);
    const [low, high] = [Math.min(...all), Math.max(...all)];
    const room = 0.06 * (high - low) || 0.01;
    const names = categoryAxis(theme, { labels: lines.map(({ name }) => name) });
    const afterBuildTicks = (/** @type {any} */ scale) => {
      scale.ticks = lines.map((_, value) => ({ value }));
    };
    return {
      datasets,
      scales: {
        x: axis(theme, { title: metricOf(honesty), min: low - room, max: high + room }),
        y: {
          ...names,
          type: "linear",
          offset: false,
          reverse: true,
          min: -0.6,
          max: lines.length - 0.6,
          afterBuildTicks,
        },
      },
      tooltip: ({ datasetIndex, dataIndex, raw }) =>
        `${lines[datasetIndex].each} ${dataIndex + 1}: ${formatScore(raw.x)}`,
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Honesty} honesty
   */
  over(context, honesty) {
    const { theme, pixels } = this;
    const best = pixels.x(honesty.best.meanScore);
    drawRule(context, [best, pixels.y(0), best, pixels.area.bottom], theme.muted, DASH);
    Object.assign(context, { font: `600 12px ${theme.font}`, textAlign: "center", fillStyle: theme.text });
    for (const [line, { mean = Number.NaN, scores = [] }] of this.#lines(honesty).entries()) {
      if (!Number.isFinite(mean)) continue;
      const [x, y] = [pixels.x(mean), pixels.y(line)];
      const top = Math.min(y - 11, ...piled(scores, line).map((dot) => pixels.y(dot.y) - DOT_RADIUS));
      context.fillRect(x - 1.25, y - 11, 2.5, 22);
      writeWithHalo(context, theme.background, formatScore(mean), Math.min(x, this.size.width - 22), top - 4);
    }
  }

  legend() {
    return [
      {
        label: "one fold, or one shuffle's best",
        marker: { colour: faded(this.theme.accent, 0.5), radius: DOT_RADIUS },
      },
      { label: "mean", line: this.theme.text },
    ];
  }

  describe(/** @type {Honesty} */ honesty) {
    const means = this.#lines(honesty).map(({ name, mean }) => `${name} ${formatScore(mean)}`);
    return `${this.name} ${means.join(", ")}`;
  }

  body(/** @type {Honesty | undefined} */ honesty) {
    this.classList.toggle("unasked", !this.#isAsked);
    return [super.body(honesty), this.#isAsked ? nothing : this.#offer()];
  }

  #offer() {
    const { steps, data } = experimentOf(this);
    const search = searchOf(this);
    const size = this.#summary?.data?.development;
    const candidates = candidateCount(search, steps);
    // With one setting nothing is chosen, so a nested score would say nothing new.
    const nested =
      candidates > 1 && search.cv.type !== "validation" ? outerFolds(search.cv, data, size) : null;
    const fits = ((nested ? foldCount(nested) : 0) + SHUFFLES) * fitCount(search, steps, size);
    const why = nested
      ? "The best of many scores is partly luck. Two checks show how much: scoring the whole search on rows that it never saw, and"
      : "Could this score be luck? Find out by";
    const check = () =>
      changeSearch(this.controller, { nested, permutations: SHUFFLES }, this.options.variant);
    return html`<div class="ask">
      <p>${why} running it again on ${SHUFFLES} shuffles of the labels.</p>
      <button class="primary" @click=${() => attempt(check)}>Check this score</button>
      <p class="help">${counted(fits, "more fit")}</p>
    </div>`;
  }

  lastingMenu() {
    const stop = () => stopChecking(this.controller, this.options.variant);
    return this.options.closable && this.#isAsked
      ? iconButton("close", "Stop checking this score", stop)
      : nothing;
  }

  footer(/** @type {Honesty} */ honesty) {
    return html`<div class="stack words" role="status">
      ${[nestedWords(honesty), shuffledWords(honesty)].filter(Boolean).map((words) => html`<p>${words}</p>`)}
      ${this.advice(honesty.warnings)}
    </div>`;
  }

  table(/** @type {Honesty} */ honesty) {
    return {
      columns: ["Check", "Of", metricOf(honesty)],
      rows: this.#lines(honesty).flatMap(({ name, each, scores = [], mean = null }) => [
        [name, "Mean", mean],
        ...scores.map((/** @type {number} */ score, /** @type {number} */ i) => [
          name,
          `${each} ${i + 1}`,
          score,
        ]),
      ]),
    };
  }
}
