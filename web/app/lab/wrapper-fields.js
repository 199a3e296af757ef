// The Model panel's controls for a classifier's calibration, and for choosing its threshold.
import { html, nothing } from "lit";
import { scorers, THRESHOLD_SCORINGS } from "../../../js/inspect/index.js";
import { shorten } from "../../shared/format.js";
import { modelOf } from "../../shared/steps.js";
import { setCalibration, setThresholdAim } from "../../state/acts/wrappers.js";
import { attempt } from "../../state/notices.js";
import { select } from "../../ui/fields.js";
import "../../ui/slider.js";

/**
 * @import { Label, ThresholdAim } from "../../../js/inspect/index.js"
 * @import { Controller } from "../../state/controller.js"
 */

const CALIBRATIONS = /** @type {const} */ ([
  [undefined, "none"],
  ["sigmoid", "sigmoid"],
  ["isotonic", "isotonic"],
]);

/** @type {[string | undefined, string][]} */
const AIMS = [
  [undefined, "by hand"],
  ["costs", "for the lowest cost"],
  ...THRESHOLD_SCORINGS.map((name) => /** @type {[string, string]} */ ([name, `for ${scorers[name].title}`])),
];

const FIRST_COSTS = { falsePositive: 1, falseNegative: 5 };
const COST_SPAN = { min: 0.1, max: 100, log: true };
/** @type {import("../../ui/typed.js").Rule} */
const COST = {
  type: "number",
  accepts: (value) => Number.isFinite(value) && Number(value) > 0,
  expected: "a number above 0",
};

/**
 * @param {NonNullable<ThresholdAim["costs"]>} costs
 * @param {Label} positive
 * @param {(aim: ThresholdAim, gesture: string) => void} change
 */
function costSliders(costs, positive, change) {
  const name = `“${shorten(String(positive), 40)}”`;
  const errors = /** @type {const} */ ([
    ["falsePositive", "false alarm", `The cost of calling a row ${name} when it is not.`],
    ["falseNegative", "miss", `The cost of overlooking a row that is ${name}.`],
  ]);
  return html`<p class="help">What each error about ${name} costs:</p>
    ${errors.map(
      ([key, label, help]) => html`<ks-slider
        data-name=${key}
        label=${label}
        .help=${help}
        .value=${costs[key]}
        .span=${COST_SPAN}
        .rule=${COST}
        @slide=${(/** @type {CustomEvent} */ { detail }) => change({ costs: { ...costs, [key]: detail } }, key)}
      ></ks-slider>`,
    )}`;
}

/**
 * @param {Controller} controller
 * @param {number | null} variant
 * @param {Label} positive
 */
function thresholdFields(controller, variant, positive) {
  const { threshold } = modelOf(controller.variant(variant ?? undefined));
  const { scoring, costs } = typeof threshold === "object" ? threshold : /** @type {ThresholdAim} */ ({});
  /** @type {(aim: ThresholdAim | undefined, gesture?: string) => unknown} */
  const change = (aim, gesture) => attempt(() => setThresholdAim(controller, aim, variant, gesture));
  const menu = select("Choose the threshold", AIMS, costs ? "costs" : scoring, (chosen) =>
    change(chosen === "costs" ? { costs: FIRST_COSTS } : chosen ? { scoring: chosen } : undefined),
  );
  return html`<label class="row target" title="Takes the threshold that does best on five folds of the training rows.">Threshold${menu}</label>
    ${costs ? costSliders(costs, positive, change) : nothing}`;
}

/**
 * @param {Controller} controller
 * @param {number | null} variant
 * @param {{ classes: Label[] | null, positiveClass: Label | null } | undefined} summary
 */
export function wrapperFields(controller, variant, summary) {
  if (!summary?.classes) return nothing;
  const { classes, positiveClass } = summary;
  const { calibration } = modelOf(controller.variant(variant ?? undefined));
  const menu = select("Calibration", CALIBRATIONS, calibration, (chosen) =>
    attempt(() => setCalibration(controller, chosen, variant)),
  );
  return html`<label class="row target" title="Turns the model's scores into probabilities, by a curve learned on five folds of the training rows.">Calibration${menu}</label>
    ${classes.length === 2 && positiveClass !== null ? thresholdFields(controller, variant, positiveClass) : nothing}`;
}
