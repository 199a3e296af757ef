// Holds a figure's charts to their kinds' declarations (web/charts/GROUP/NAME.kind.js). What fails here was accepted by
// the first release, so it is a warning and never a refusal.
import * as v from "valibot";
import { KernelscopeError, suggest } from "../../core/errors.js";
import { curveNames } from "../../formula/curve.js";
import { METRICS } from "../stages/score.js";
import { finiteNumber, parse, pathTo, text } from "./check.js";

/**
 * @typedef {object} ChartOption
 * @property {keyof typeof VALUES} value What it takes.
 * @property {string} help Markdown, for the authors' page.
 *
 * @typedef {object} ChartKind Plain data, since the build writes it to dist/charts.json for the command.
 * @property {string} shows Markdown, for the authors' page.
 * @property {Record<string, ChartOption>} [options] Besides those that every kind has.
 * @property {import("../stages/requirements.js").Requirement[]} [requires]
 * @property {"data" | "nothing"} [uses] For a kind that draws no model, so that its figure needs no `steps`.
 * @property {("detection" | "projection")[]} [withoutLabels] The models that learn without labels which it can draw.
 * @property {"strip" | "companion"} [shape] For a kind that is no plot: a strip is small enough to sit beside one, and
 *   a companion follows one and is laid out like it.
 * @property {number} [height] The pixels that a figure keeps for it, if it is as tall as its results.
 *
 * @typedef {Record<string, ChartKind>} ChartKinds
 */

/** @param {unknown} value */
const isCount = (value) => Number.isInteger(value) && Number(value) >= 0;

/** @type {v.GenericSchema<[number, number]>} */
const range = v.custom(
  (ends) => Array.isArray(ends) && ends.length === 2 && ends.every(Number.isFinite) && ends[0] < ends[1],
  "two rising numbers, [min, max]",
);
const metrics = Object.values(METRICS).flatMap(Object.keys);
const TWO_NAMES = "a list of two names";
const PROBE = '{ "x": ..., "y": ... } or { "row": ... }';
const optionalNumber = v.optional(finiteNumber);

/** What is wrong with the first formula that cannot be drawn, if any. @param {unknown} formulas */
function mistakeAmong(formulas) {
  try {
    for (const formula of typeof formulas === "string" ? [formulas] : Object.values(Object(formulas)))
      curveNames(formula);
    return undefined;
  } catch (error) {
    if (error instanceof KernelscopeError) return error.message.replace(/\.$/, "");
    throw error;
  }
}
const SLIDER = 'a number, or { "value": ..., "min": ..., "max": ... }';

/** The values that an option of a chart, or a setting of the whole view, may take. */
export const VALUES = {
  boolean: v.boolean("true or false"),
  count: /** @type {v.GenericSchema<number>} */ (v.custom(isCount, "a whole number, 0 or more")),
  number: finiteNumber,
  numbers: v.array(finiteNumber, "a list of numbers"),
  text,
  label: v.union([text, finiteNumber, v.boolean()], "a class"),
  twoNames: v.pipe(v.array(text, TWO_NAMES), v.length(2, TWO_NAMES)),
  ranges: v.object({ x: v.optional(range), y: v.optional(range) }, '{ "x": [min, max], "y": [min, max] }'),
  formulas: v.pipe(
    v.union(
      [text, v.array(text), v.record(text, text)],
      "a formula, a list of them, or labels with a formula each",
    ),
    v.check(
      (formulas) => !mistakeAmong(formulas),
      ({ input }) => `a formula in x. ${mistakeAmong(input)}`,
    ),
  ),
  sliders: v.record(
    text,
    v.union(
      [
        finiteNumber,
        v.strictObject({
          value: optionalNumber,
          min: optionalNumber,
          max: optionalNumber,
          log: v.optional(v.boolean()),
          label: v.optional(text),
        }),
      ],
      SLIDER,
    ),
    "an object that gives each name its slider",
  ),
  probe: v.strictObject({ x: optionalNumber, y: optionalNumber, row: optionalNumber }, PROBE),
  part: v.picklist(["train", "validation", "test"], '"train", "validation" or "test"'),
  metric: v.picklist(metrics, `one of ${metrics.join(", ")}`),
  tool: /** @type {v.GenericSchema<number | "move" | "erase">} */ (
    v.custom(
      (tool) => isCount(tool) || tool === "move" || tool === "erase",
      '"move", "erase" or a class\'s number',
    )
  ),
};

/** `normalizeFigure` checks these, but for `slow`, which the lab writes into an embed. */
const COMMON = ["kind", "variant", "title", "wide", "height", "model", "params", "slow"];

/**
 * The charts that a figure names, each in its long form and with its path.
 * @param {import("./index.js").Experiment} figure From `normalizeFigure`.
 * @returns {{ path: string, entry: { kind: string, [option: string]: any } }[]}
 */
export const chartsOf = ({ view }) =>
  (view.charts ?? []).map((/** @type {unknown} */ entry, /** @type {number} */ i) => ({
    path: `view.charts[${i}]`,
    entry: typeof entry === "string" ? { kind: entry } : entry,
  }));

/**
 * A message for each option that its chart does not have, or whose value it cannot use.
 * @param {import("./index.js").Experiment} figure From `normalizeFigure`.
 * @param {ChartKinds} kinds
 */
export function optionWarnings(figure, kinds) {
  return chartsOf(figure).flatMap(({ path, entry }) => {
    const { options = {} } = kinds[entry.kind];
    return Object.entries(entry).flatMap(([name, value]) => {
      if (COMMON.includes(name)) return [];
      const place = pathTo(path, name);
      if (!Object.hasOwn(options, name)) {
        const known = [...Object.keys(options), ...COMMON.slice(1, -1)];
        return `${place} is not an option of "${entry.kind}". ${suggest(name, known)}`;
      }
      try {
        parse(place, VALUES[options[name].value], value);
        return [];
      } catch (error) {
        if (error instanceof KernelscopeError) return error.message;
        throw error;
      }
    });
  });
}
