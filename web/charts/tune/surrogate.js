// A Bayesian search, a trial at a time: the scores so far, what it expects between them, and where it looks next.

import { html, nothing } from "lit";
import { integer } from "../../../js/inspect/index.js";
import { axis, bandEdge, DASH, line, pointsOf } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { drawMarkers } from "../../drawing/markers.js";
import { drawRule } from "../../drawing/strokes.js";
import { faded } from "../../drawing/theme.js";
import { formatScore } from "../../shared/format.js";
import { clamp } from "../../shared/numbers.js";
import { settingName } from "../../state/labels.js";
import { select } from "../../ui/fields.js";
import { GOLD } from "./common/score-scale.js";
import "../../ui/slider.js";
import { metricOf, SEARCH_KEYS } from "./common/search-chart.js";
import styles from "./common/tuning.css";

/** @typedef {Awaited<ReturnType<typeof import("./surrogate.task.js").default>>} Data */

/** The share of the plot's height that the greatest promise reaches. */
const PROMISE_HEIGHT = 0.18;
/** A trial this far from the line, in ranges of the other parameters, is half as strong. */
const NEAR = 0.15;

/**
 * The same at every step. The worst scores lie on the lower edge.
 * @param {Data} data
 */
function heightsOf({ trials }) {
  const scores = trials
    .map(({ score }) => score)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const [worst, poor, best] = [0, 0.25, 1].map((share) => scores[Math.floor(share * (scores.length - 1))]);
  const span = Math.min(best - worst, 2 * (best - poor) || Infinity) || 0.1;
  return { min: best - 1.3 * span, max: best + 0.35 * span };
}

/** @extends {CanvasChart<Data>} */
export default class Surrogate extends CanvasChart {
  static properties = { trial: { state: true } };
  static styles = [CanvasChart.styles, styles];
  static title = "Where to look next";
  static needs = SEARCH_KEYS;
  static slow = true;

  /** @type {string | undefined} */
  #param;

  constructor() {
    super();
    /** @type {number | undefined} Counted from 1. */
    this.trial = undefined;
  }

  request() {
    return { ...super.request(), trial: undefined, param: this.#param ?? this.options.param };
  }

  /** @param {Data} data */
  #belief({ beliefs }) {
    const wanted = this.trial ?? this.options.trial ?? 0;
    return beliefs[clamp(wanted - 1 - beliefs[0].trial, 0, beliefs.length - 1)];
  }

  paintKey() {
    return [this.trial];
  }

  detail(/** @type {Data} */ data) {
    return `after ${this.#belief(data).trial} trials`;
  }

  legend() {
    const { accent, text, classColour } = this.theme;
    return [
      { label: "tried", marker: { colour: text, radius: 3.5 } },
      { label: "expected", line: accent },
      { label: "doubt (± 2 SD)", fill: faded(accent, 0.2) },
      { label: "promise", fill: faded(classColour(2), 0.45) },
      { label: "next trial", marker: { colour: GOLD, radius: 5 } },
    ];
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ data) {
    const { theme } = this;
    const { xs, curves } = this.#belief(data);
    const { min, max } = heightsOf(data);
    const { low = [], high = [], expected = [], promise = [] } = curves ?? {};
    const most = Math.max(...promise) || 1;
    const drawn = (/** @type {number[]} */ ys) =>
      pointsOf(
        xs.slice(0, ys.length),
        ys.map((y) => Math.max(y, min - 10 * (max - min))),
      );
    const hill = promise.map((one) => min + (PROMISE_HEIGHT * (max - min) * one) / most);
    return {
      datasets: [
        line(drawn(expected), theme.accent),
        line(drawn(hill), faded(theme.classColour(2), 0.45), { borderWidth: 0, fill: "start" }),
        line(drawn(high), faded(theme.accent, 0.2), bandEdge(true)),
        line(drawn(low), "transparent", bandEdge(false)),
      ],
      scales: {
        x: axis(theme, {
          title: data.along.name,
          min: xs[0],
          max: xs.at(-1),
          log: data.along.log,
          grid: false,
        }),
        y: axis(theme, { title: metricOf(data), min, max }),
      },
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, data) {
    const { theme, pixels } = this;
    const { trial, gaps } = this.#belief(data);
    const { min, max } = heightsOf(data);
    const marks = data.trials.slice(0, trial + 1).flatMap(({ params, score }, at) => {
      const value = params[data.along.key];
      if (typeof value !== "number") return [];
      const place = { x: pixels.x(value), y: pixels.y(clamp(Number.isNaN(score) ? min : score, min, max)) };
      if (at < trial)
        return {
          ...place,
          colour: faded(theme.text, 0.15 + 0.85 / (1 + (gaps[at] / NEAR) ** 2)),
          radius: 3.5,
        };
      drawRule(context, [place.x, pixels.area.top, place.x, pixels.area.bottom], theme.muted, DASH);
      return { ...place, colour: GOLD, radius: 5 };
    });
    drawMarkers(context, theme, marks.length, (i) => marks[i]);
  }

  menu(/** @type {Data} */ { numeric, along }) {
    if (numeric.length < 2) return nothing;
    const options = numeric.map(({ key, name }) => /** @type {const} */ ([key, `along ${name}`]));
    return select(`${this.name}: along which parameter`, options, along.key, (key) => {
      this.#param = key;
      this.controller.refresh();
    });
  }

  /** @param {Data} data */
  #story(data) {
    const { trial, curves } = this.#belief(data);
    const { params, score } = data.trials[trial];
    const best = Math.max(
      ...data.trials
        .slice(0, trial)
        .map((one) => one.score)
        .filter(Number.isFinite),
    );
    const reason = curves ? "The promise is greatest at" : "The scores so far say nothing, so it draws";
    const outcome = Number.isNaN(score)
      ? "fails"
      : `scores ${formatScore(score)}${score > best + 1e-12 ? ", the best so far" : ""}`;
    return `${reason} ${settingName(data, params)}, which ${outcome}.`;
  }

  footer(/** @type {Data} */ data) {
    const span = { min: data.beliefs[0].trial + 1, max: data.trials.length };
    return html`<ks-slider
        label="trial"
        .terse=${true}
        .value=${this.#belief(data).trial + 1}
        .span=${span}
        .rule=${integer({ ...span, default: span.min, help: "" })}
        @slide=${(/** @type {CustomEvent} */ { detail }) => (this.trial = detail)}
      ></ks-slider>
      <p role="status">${this.#story(data)}</p>
      <p class="help">A setting has promise if its expected score is high, or its doubt is.
        ${data.axes.length > 1 ? "The curves hold the other parameters as in the next trial. The fainter a dot, the more it differs in those." : nothing}</p>`;
  }

  table(/** @type {Data} */ data) {
    const { xs, curves } = this.#belief(data);
    return {
      columns: [data.along.name, "Expected", "Low", "High", "Promise"],
      rows: curves
        ? xs.map((x, i) => [x, curves.expected[i], curves.low[i], curves.high[i], curves.promise[i]])
        : [],
    };
  }
}
