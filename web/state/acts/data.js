import { withData } from "../presets.js";

/** @import { Controller } from "../controller.js" */

/** A few points of each class, all of which train the model. */
const SKETCH = {
  table: {
    columns: ["x0", "x1", "class"],
    rows: [
      [-0.6, 0.3, "A"],
      [-0.35, 0.55, "A"],
      [-0.3, 0.15, "A"],
      [0.3, -0.2, "B"],
      [0.35, -0.55, "B"],
      [0.6, -0.3, "B"],
    ],
  },
  target: "class",
  features: ["x0", "x1"],
  task: "classification",
};

/**
 * A person's own rows are never replaced: other data start another experiment.
 * @param {Controller} controller
 */
const leaving = ({ experiment }) => (experiment.data.table ? { identity: {} } : {});

/**
 * @param {Controller} controller
 * @param {Record<string, any>} data A generator or a built-in dataset, with its `task`.
 */
export const chooseData = (controller, data) =>
  controller.update(withData(controller.experiment, data), leaving(controller));

/**
 * A new table is an experiment of its own, which starts from the model in hand.
 * @param {Controller} controller
 * @param {{ data: Record<string, any>, split: Record<string, any>, label: string }} table
 */
export const importTable = (controller, { data, split, label }) =>
  controller.update({ ...withData(controller.experiment, data, split), label }, { identity: {} });

/**
 * Uses the table in hand in another way.
 * @param {Controller} controller
 * @param {{ data: Record<string, any>, split: Record<string, any> }} table
 */
export function changeColumns(controller, { data, split }) {
  const { experiment } = controller;
  controller.update({ ...withData(experiment, data, split), label: experiment.label });
}

/** @param {Controller} controller */
export function startDrawing(controller) {
  const patch = withData(controller.experiment, SKETCH, { testSize: 0 });
  const view = { ...patch.view, tab: "fit", ranges: { x: [-1, 1], y: [-1, 1] }, tool: 0 };
  controller.update({ ...patch, label: "Your points", view }, { identity: {} });
}

/**
 * @param {Controller} controller
 * @param {{ data: unknown, split: unknown, ranges: unknown }} points `ranges` are the axes, which then hold still.
 * @param {string} gesture
 */
export const editPoints = (controller, { data, split, ranges }, gesture) =>
  controller.update({ data, split, expect: {}, view: { ranges, ...controller.view } }, { gesture });
