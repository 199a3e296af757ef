// What the lab, as it stands, has to put in a figure.
import { applies, placesOf } from "../../../js/inspect/index.js";
import { ChartElement } from "../../drawing/chart-element.js";
import { capitalised } from "../../shared/format.js";
import { labelOf } from "../../state/labels.js";
import { modelName } from "../../state/params.js";

/**
 * @import { Controller, Experiment } from "../../state/controller.js"
 * @typedef {{ label: string, entry: unknown, chosen: boolean }} Choice `entry` is for `view.charts` or `view.controls`.
 */

const CHARTS_AT_FIRST = 2;

/**
 * @param {ParentNode} root
 * @returns {ChartElement[]}
 */
const chartsWithin = (root) =>
  [...root.querySelectorAll("*")].flatMap((one) =>
    one instanceof ChartElement ? [one] : one.shadowRoot ? chartsWithin(one.shadowRoot) : [],
  );

/**
 * The charts of the view on show. A comparison has a column for each model, and so needs each kind once.
 * @param {boolean} compares
 * @returns {Choice[]}
 */
function chartsOnShow(compares) {
  const inSight = chartsWithin(document).filter((chart) => chart.checkVisibility());
  const choices = inSight.map((chart) => {
    const { editable, variant, own, brief, closable, title, ...options } = chart.options;
    const { kind, title: usual } = chart.Kind;
    const entry = compares ? options : { ...options, title };
    return { label: (compares ? usual : chart.name) || capitalised(kind), entry };
  });
  const distinct = new Map(choices.map((choice) => [JSON.stringify(choice.entry), choice]));
  return [...distinct.values()].map((choice, i) => ({ ...choice, chosen: i < CHARTS_AT_FIRST }));
}

/**
 * @param {Experiment} experiment
 * @param {boolean} areChosen Whether the sliders are on offer from the start.
 * @returns {Choice[]}
 */
const controlsOf = (experiment, areChosen) =>
  placesOf(experiment)
    .filter(({ section, param, owner }) => section !== "split" && applies(param, owner))
    .filter(({ param }) => !param.advanced && (param.slider || param.choices))
    .map(({ key, name, param, owner }) => {
      const isModels = owner === experiment.steps.at(-1);
      return {
        label: labelOf(name, owner),
        entry: isModels ? name : key,
        chosen: areChosen && isModels && !!param.slider,
      };
    });

/** @param {Controller} controller The lab's. */
export function offerOf(controller) {
  const { experiment } = controller;
  const { tab = "fit", tool, ...view } = experiment.view;
  const compares = tab === "compare" && controller.variants.length > 0;
  const variants = compares ? [{ label: modelName(experiment.steps) }, ...controller.variants] : [];
  const search = tab === "tune" ? controller.tuning().search : null;
  return {
    // A seal goes by a variant's place, which has changed.
    experiment: {
      ...experiment,
      search,
      expect: {},
      variants,
      view: compares ? { ...view, revealed: [] } : view,
    },
    charts: chartsOnShow(compares),
    controls: controlsOf(experiment, tab === "fit" || tab === "inside"),
  };
}
