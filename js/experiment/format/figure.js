// What a figure asks of its experiment's `view`. A lesson is checked with this as it is built, an embed as it loads.

import { distance } from "fastest-levenshtein";
import * as v from "valibot";
import { show, suggest } from "../../core/errors.js";
import { bareName } from "../../core/keys.js";
import { chartsOf } from "./chart-options.js";
import { finiteNumber, invalid, oneOf, parse, pathTo, record, section, text, wrong } from "./check.js";
import { hasSource } from "./data.js";
import { expandVariants, normalizeExperiment } from "./index.js";
import { locate, placesOf } from "./places.js";
import { checkScenes } from "./scenes.js";
import { goalOf, taskOf } from "./steps.js";

/** @import { Experiment } from "./index.js" */

const optionalList = v.optional(v.array(v.unknown(), "a list, [ ... ]"), []);
const optionalBoolean = v.optional(v.boolean("true or false"));
/** The options that every kind has. */
const chartEntries = {
  kind: v.optional(v.unknown()),
  variant: v.optional(v.unknown()),
  title: v.optional(text),
  wide: optionalBoolean,
  height: v.optional(v.pipe(finiteNumber, v.gtValue(0, "a number of pixels above 0"))),
  model: v.optional(v.picklist(["steps", "best"], '"steps" or "best"')),
  params: v.optional(record()),
};
const controlEntries = {
  name: text,
  label: v.optional(text),
  help: v.optional(text),
  min: v.optional(finiteNumber),
  max: v.optional(finiteNumber),
  log: optionalBoolean,
  choices: v.optional(v.array(v.unknown(), "a list of values")),
};

/**
 * An unknown key is refused only if it is a misspelling of one of `names`. `optionWarnings` reports the others.
 * @param {string} path
 * @param {object} given
 * @param {string[]} names
 */
function refuseMisspellings(path, given, names) {
  for (const key of Object.keys(given)) {
    const meant = names.find((name) => distance(key.toLowerCase(), name) <= (name.length > 5 ? 1 : 0));
    if (meant && !names.includes(key)) {
      throw invalid(pathTo(path, key), `is not a known setting. Did you mean ${show(meant)}?`);
    }
  }
}

/**
 * @param {string} path
 * @param {unknown} entry
 * @param {Experiment} experiment
 * @param {readonly string[]} kinds
 */
function checkChart(path, entry, { variants }, kinds) {
  if (typeof entry === "string") return void oneOf(path, entry, kinds);
  const options = parse(path, v.looseObject(chartEntries, 'a name, or { "kind": ... }'), entry);
  const { kind, variant } = options;
  refuseMisspellings(
    path,
    options,
    Object.keys(chartEntries).filter((name) => name !== "params"),
  );
  oneOf(`${path}.kind`, kind, kinds);
  if (variant !== undefined && !(typeof variant === "number" && variant in variants)) {
    throw wrong(`${path}.variant`, variant, `a position from 0 in "variants", which has ${variants.length}`);
  }
}

/**
 * @param {Experiment[]} experiments The figure's own and its variants.
 * @param {string} path
 * @param {string} name
 */
function placeIn(experiments, path, name) {
  const place = experiments.map((one) => locate(one, name)).find(Boolean);
  if (place) return place;
  const names = experiments
    .flatMap(placesOf)
    .map((one) => (one.section === "steps" ? bareName(one.name) : one.key));
  throw invalid(path, `is ${show(name)}, which is not known. ${suggest(name, [...new Set(names)])}`);
}

/**
 * @param {string} path
 * @param {unknown} entry
 * @param {Experiment[]} experiments The figure's own and its variants.
 */
function checkControl(path, entry, experiments) {
  const control = section(path, controlEntries, typeof entry === "string" ? { name: entry } : entry);
  const { name, min, max, log, choices = [] } = control;
  const place = placeIn(experiments, path, name);
  const values = [["min", min], ["max", max], ...choices.map((value, i) => [`choices[${i}]`, value])];
  for (const [key, value] of values) {
    if (value !== undefined && !place.param.accepts(value)) {
      throw wrong(`${path}.${key}`, value, place.param.expected);
    }
  }
  if (Number(min) >= Number(max)) throw wrong(`${path}.max`, max, `more than min, which is ${min}`);
  if ((log ?? place.param.slider?.log) && Number(min) <= 0) {
    throw wrong(`${path}.min`, min, 'above 0 on a log scale: raise it, or set "log": false');
  }
}

/**
 * A figure may leave out the steps or the data only if none of its charts draws them.
 * @param {Experiment} figure
 * @param {import("./chart-options.js").ChartKinds} kinds
 */
function checkSections(figure, kinds) {
  const all = figure.variants.length > 0 ? expandVariants(figure) : [figure];
  if (!figure.view.charts && !all.every(({ data }) => hasSource(data))) {
    throw invalid("data", 'is missing. Give it, as in { "dataset": "iris" }, or list charts that need none.');
  }
  for (const { path, entry } of chartsOf(figure)) {
    const { uses, withoutLabels = [] } = kinds[entry.kind];
    for (const { data, steps } of entry.variant === undefined ? all : [all[entry.variant]]) {
      if (!uses && steps.length === 0) {
        throw invalid(
          path,
          `is "${entry.kind}", which needs a model. Add "steps", such as [{ "type": "SVC" }].`,
        );
      }
      if (!uses && !taskOf(steps) && !withoutLabels.some((goal) => goal === goalOf(steps))) {
        throw invalid(
          path,
          `is "${entry.kind}", which cannot draw ${steps[steps.length - 1].type}. Choose another chart.`,
        );
      }
      if (uses === "data" && !hasSource(data)) {
        throw invalid(
          path,
          `is "${entry.kind}", which needs rows. Add "data", such as { "dataset": "iris" }.`,
        );
      }
    }
  }
}

/**
 * @param {unknown} given
 * @param {import("./chart-options.js").ChartKinds} kinds The charts that the page can draw.
 */
export function normalizeFigure(given, kinds) {
  const experiment = normalizeExperiment(given, { isFigure: true });
  const { view } = experiment;
  refuseMisspellings("view", view, ["charts", "controls", "layout", "scenes", "sealed", "variant"]);
  parse("view.sealed", optionalBoolean, view.sealed);
  for (const [i, entry] of parse("view.charts", optionalList, view.charts).entries()) {
    checkChart(`view.charts[${i}]`, entry, experiment, Object.keys(kinds));
  }
  for (const [i, entry] of parse("view.controls", optionalList, view.controls).entries()) {
    checkControl(`view.controls[${i}]`, entry, [experiment, ...expandVariants(experiment)]);
  }
  checkSections(experiment, kinds);
  if (view.layout !== undefined) oneOf("view.layout", view.layout, ["row", "switch"]);
  checkScenes(
    experiment,
    (path, name) => placeIn([experiment, ...expandVariants(experiment)], path, name),
    (inScene) => normalizeFigure(inScene, kinds),
  );
  return experiment;
}
