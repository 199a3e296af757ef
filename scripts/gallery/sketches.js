// A chart's answer as a small picture with no axes and no words. The build has no canvas to draw the chart itself on.

import { rangeOf } from "../../web/engine/worker/projection.js";
import { isoLines } from "../../web/engine/worker/surface.js";
import { deviateOf } from "../../web/shared/deviates.js";
import { SHADES } from "../../web/shared/marks.js";
import { sum } from "../../web/shared/numbers.js";
import { ASPECT, classToken, Pen, zip } from "./pen.js";

/**
 * @import { Answer } from "../../web/catalog/tasks.js"
 * @import { Frame, Point } from "./pen.js"
 */

const MOST_DOTS = 160;
const ROOM = 0.1;
/** The strengths at which a surface's colour deepens. */
const STEPS = [0, 0.4, 0.7].map((share) => share * SHADES);
const UNIT = { x: [-0.08, 1.08], y: [-0.08, 1.08] };

/** @type {(xs: ArrayLike<number>, ys: number[]) => Frame} */
const frameRound = (xs, ys) => ({
  x: rangeOf(Array.from(xs), ROOM),
  y: rangeOf(ys.filter(Number.isFinite), ROOM),
});

/** @type {(rings: Float32Array[]) => Point[][]} */
const unpacked = (rings) =>
  rings.map((ring) => Array.from({ length: ring.length / 2 }, (_, i) => [ring[2 * i], ring[2 * i + 1]]));

/** @type {(xs: ArrayLike<number>, above: ArrayLike<number>, below: ArrayLike<number>) => Point[][]} */
const between = (xs, above, below) => [[...zip(xs, above), ...zip(xs, below).reverse()]];

/** @param {Pick<Answer<"boundary">, "points"> & { frame: Frame }} answer */
function rows({ points: { xs, ys, targets, classes }, frame }) {
  const every = Math.ceil(xs.length / MOST_DOTS);
  const pen = new Pen(frame);
  return Array.from(classes ?? [0], (_, code) =>
    pen.dots(
      zip(xs, ys).filter((_, i) => i % every === 0 && (!classes || targets[i] === code)),
      classToken(classes ? code : 1),
      xs.length > 60 ? 7 : 11,
    ),
  );
}

/** @param {Answer<"boundary"> | Answer<"outliers">} answer */
function surface(answer) {
  if (!answer.surface) return rows(answer);
  const { x, y, side, shades, lines, margins } = answer.surface;
  /** @type {(shown: number[], grid: number[]) => number[]} */
  const within = (shown, [low, high]) => shown.map((value) => (value - low) / (high - low));
  const pen = new Pen({ x: within(answer.frame.x, x), y: within(answer.frame.y, y) });
  const codeOf = (/** @type {number} */ shade) => Math.floor(shade / SHADES);
  const washes = [...new Set(shades.map(codeOf))].flatMap((code) => {
    const strengths = Float64Array.from(shades).map(
      (shade) => (codeOf(shade) === code ? 1 : -1) * (0.5 + (shade % SHADES)),
    );
    return STEPS.map((step) => pen.area(unpacked(isoLines(strengths, side, step)), classToken(code), 0.13));
  });
  return [
    ...washes,
    pen.lines(unpacked(margins), "muted", { width: 1.5, isDashed: true }),
    pen.lines(unpacked(lines), "text", { width: 2.5 }),
    ...rows(answer),
  ];
}

/** @param {Answer<"errors">} answer */
const predicted = (answer) => [
  new Pen(answer.frame).lines([zip(answer.frame.x, answer.frame.y)], "muted", { width: 2, isDashed: true }),
  ...rows(answer),
];

/** @param {Answer<"curve">} answer */
function curve(answer) {
  const { frame, along, fitted, bands } = answer;
  const pen = new Pen(frame);
  return [
    ...bands.map(({ above, below, strength }) => pen.area(between(along, above, below), "accent", strength)),
    ...rows(answer),
    pen.lines([zip(along, fitted)], "accent"),
  ];
}

/** @param {{ xs: ArrayLike<number>, log?: boolean, curves: { ys: ArrayLike<number>, spreads?: number[] }[] }} answer */
function traces({ xs, log, curves }) {
  const along = Array.from(xs, log ? Math.log : Number);
  const heights = curves.flatMap(({ ys }) => Array.from(ys));
  const pen = new Pen(frameRound(along, heights));
  return curves.flatMap(({ ys, spreads }, i) => {
    const token = i === curves.length - 1 ? "accent" : classToken(i);
    const edge = (/** @type {number} */ sign) => spreads?.map((spread, at) => ys[at] + sign * spread) ?? [];
    const band = spreads ? [pen.area(between(along, edge(1), edge(-1)), token, 0.15)] : [];
    return [...band, pen.lines([zip(along, ys)], token)];
  });
}

/** @param {Answer<"ranking">} answer */
const ranking = ({ curves }) =>
  curves.map(({ xs, ys }, i) => new Pen(UNIT).lines([zip(xs, ys)], classToken(i)));

/** @param {Answer<"ranking">} answer */
const det = (answer) =>
  ranking({
    ...answer,
    curves: answer.curves.map((one) => ({ ...one, xs: one.xs.map(deviateOf), ys: one.ys.map(deviateOf) })),
  });

/** @param {Answer<"fold-roc">} answer */
function foldRoc({ rates, byClass }) {
  const pen = new Pen(UNIT);
  const from0 = (/** @type {ArrayLike<number>} */ heights) => [...zip([0], [0]), ...zip(rates, heights)];
  return byClass.slice(byClass.length === 2 ? 1 : 0).flatMap(({ curves, means, code }) => [
    pen.lines(
      curves.map(({ heights }) => from0(heights)),
      classToken(code),
      { width: 1.5, opacity: 0.35 },
    ),
    pen.lines([from0(means)], classToken(code), { width: 4 }),
  ]);
}

/**
 * @param {{ x: number, y: number, strength: number }[]} places Whole numbers from 0, and a strength up to 1.
 * @param {string} token
 */
function cells(places, token, gap = 0.04) {
  const [across, up] = [places.map(({ x }) => x), places.map(({ y }) => y)].map(
    (all) => Math.max(...all) + 1,
  );
  const pen = new Pen({ x: [0, across], y: [0, up] });
  const levelOf = (/** @type {{ strength: number }} */ { strength }) => Math.round(10 * strength);
  return [...new Set(places.map(levelOf))].map((level) =>
    pen.boxes(
      places
        .filter((place) => levelOf(place) === level)
        .map(({ x, y }) => [x + gap, y + gap, x + 1 - gap, y + 1 - gap]),
      token,
      0.06 + 0.09 * level,
    ),
  );
}

/** @param {Answer<"confusion">} answer */
function confusion({ counts }) {
  const most = Math.max(...counts.flat());
  const places = counts.flatMap((row, actual) =>
    row.map((count, x) => ({ x, y: counts.length - 1 - actual, strength: Math.sqrt(count / most) })),
  );
  return cells(places, "accent");
}

/** @param {Answer<"search">} answer */
function search({ axes, places, means, stds }) {
  if (axes.length === 1) return traces({ xs: places[0], curves: [{ ys: means, spreads: [...stds] }] });
  const [low, high] = rangeOf(means, 0);
  const strengths = means.map((mean) => ((mean - low) / (high - low)) ** 4);
  if (axes[0].values) {
    const scored = Array.from(strengths, (strength, i) => ({ x: places[0][i], y: places[1][i], strength }));
    return cells(scored, "accent");
  }
  const [xs, ys] = places.map((values, a) => Array.from(values, axes[a].log ? Math.log : Number));
  const pen = new Pen(frameRound(xs, ys));
  return zip(xs, ys).map((point, i) => pen.dots([point], "accent", Math.round(8 + 18 * strengths[i])));
}

/** @param {Answer<"search">} answer */
function rounds({ rounds: all, order }) {
  const scores = (all ?? []).map(({ means }) => means);
  // The worst of the first round would squeeze the others flat.
  const heights = scores.flatMap((means) => [...means].filter((_, i) => !Number.isNaN(scores[1]?.[i])));
  const pen = new Pen(frameRound([...scores.keys()], heights));
  const [best, ...others] = Array.from(order, (candidate) =>
    scores.map((means, round) => /** @type {Point} */ ([round, means[candidate]])),
  );
  return [
    pen.lines(others, "accent", { width: 2, opacity: 0.5 }),
    pen.lines([best], "class-0", { width: 4 }),
  ];
}

/** @param {Answer<"folds">} answer */
function folds({ lines }) {
  const pen = new Pen({ x: [0, lines[0].stripes.length], y: [lines.length + 0.2, -0.2] });
  return [...new Set(lines.flatMap(({ stripes }) => [...stripes]))].map((code) => {
    const boxes = lines.flatMap(({ stripes }, y) =>
      [...stripes].flatMap((own, x) => (own === code ? [[x, y + 0.15, x + 1, y + 0.85]] : [])),
    );
    return pen.boxes(boxes, code < 0 ? "edge" : classToken(code), code < 0 ? 0.5 : 1);
  });
}

/** @param {number[][]} lists Each is a row of dots, on one scale. */
function strips(lists) {
  const range = rangeOf(lists.flat(), ROOM);
  const pen = new Pen({ x: range, y: [lists.length - 0.3, -0.7] });
  // Steps of the golden ratio spread equal values evenly.
  const heightOf = (/** @type {number} */ i) => 0.6 * (((i * 0.618) % 1) - 0.5);
  return lists.flatMap((values, row) => {
    const mean = sum(values) / values.length;
    const dots = values.map((value, i) => /** @type {Point} */ ([value, row + heightOf(i)]));
    return [
      pen.lines([zip(range, [row, row])], "edge", { width: 1.5 }),
      pen.dots(dots, "accent", values.length > 20 ? 9 : 16),
      pen.lines([zip([mean, mean], [row - 0.35, row + 0.35])], "text", { width: 4 }),
    ];
  });
}

/** @param {Answer<"honesty">} answer */
const honesty = ({ best, nested, shuffled }) =>
  strips(
    [best.foldScores, nested?.foldScores, shuffled?.scores].flatMap((scores) => (scores ? [scores] : [])),
  );

/** @param {Answer<"likelihood">} answer */
const likelihood = ({ bands }) =>
  bands.map(({ rings }) => new Pen({ x: [0, 1], y: [0, 1] }).area(unpacked(rings), "accent", 0.16));

/** @param {Answer<"threshold-curve">} answer */
const thresholdCurve = ({ thresholds, heights }) => traces({ xs: thresholds, curves: [{ ys: heights }] });

/** @param {Answer<"denoising">} answer */
function denoising({ stages }) {
  const places = stages.flatMap(({ pictures }, row) =>
    pictures.slice(0, 4).flatMap((picture, column) => {
      const { width, inks } = /** @type {NonNullable<typeof picture>} */ (picture);
      return Array.from(inks, (ink, at) => ({
        x: column * width + (at % width),
        y: (stages.length - row) * (width + 1) - 2 - Math.floor(at / width),
        strength: Math.min(1, Math.max(0, ink)),
      }));
    }),
  );
  return cells(places, "text", 0);
}

/** @param {{ sliders?: Record<string, any> }} chart */
const sliderValues = ({ sliders = {} }) => ({
  values: Object.fromEntries(Object.entries(sliders).map(([name, slider]) => [name, slider.value ?? slider])),
});

/**
 * For each kind of chart that can be sketched: its task, if not of its own name; what the chart would add to the
 * request; and its shapes.
 * @type {Record<string, { compute?: string, request?: (chart: any) => object, draw: (answer: any) => string[] }>}
 */
export const SKETCHES = {
  boundary: { request: () => ({ aspect: ASPECT }), draw: surface },
  outliers: { request: () => ({ aspect: ASPECT }), draw: surface },
  curve: { draw: curve },
  components: { draw: rows },
  predicted: { compute: "errors", draw: predicted },
  posterior: { draw: traces },
  function: { request: sliderValues, draw: traces },
  "learning-curve": { draw: traces },
  "validation-curve": { draw: traces },
  "threshold-curve": { draw: thresholdCurve },
  roc: { compute: "ranking", request: () => ({ isRoc: true }), draw: ranking },
  "precision-recall": { compute: "ranking", request: () => ({ isRoc: false }), draw: ranking },
  det: { compute: "ranking", request: () => ({ isRoc: true, countsMisses: true }), draw: det },
  "fold-roc": { draw: foldRoc },
  "class-roc": { compute: "fold-roc", draw: foldRoc },
  confusion: { draw: confusion },
  "heat-map": { compute: "search", draw: search },
  rounds: { compute: "search", draw: rounds },
  folds: { draw: folds },
  honesty: { draw: honesty },
  likelihood: { draw: likelihood },
  denoising: { draw: denoising },
};
