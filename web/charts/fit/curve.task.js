import {
  answersOf,
  counted,
  generators,
  inTargetUnits,
  KernelscopeError,
  linspace,
  Matrix,
  Pipeline,
  tagsOf,
} from "../../../js/inspect/index.js";
import { blankCanvas } from "../../engine/worker/blank-canvas.js";
import { editableForm, isEditable } from "../../engine/worker/editable.js";
import { fittedMarks, placesOf, pointsOf, predictedAt } from "../../engine/worker/points.js";
import { modelSpace, rangeOf } from "../../engine/worker/projection.js";
import { cutOf, scoresFor } from "../../engine/worker/threshold.js";
import { isBlank } from "../../shared/drawn-points.js";
import { modelOf } from "../../shared/steps.js";

/**
 * @import { Run } from "../../engine/worker/run.js"
 * @typedef {{ label: string, strength: number, above: Float64Array, below: Float64Array }} Band
 */

const SAMPLES = 400;

/**
 * What goes up the vertical axis: the target; with two classes, the score; with more, the class's number.
 * @param {Run} run
 * @param {import("../../../js/inspect/index.js").Answers} answers
 * @param {ReturnType<typeof cutOf>} cut
 * @returns {{ title: string, fitted: Float64Array, heightOf: (label: any) => number }}
 */
function heightsOf({ dataset: { classes, encoding } }, answers, cut) {
  if (cut) {
    return {
      title: `${cut.isProbability ? "Probability" : "Score"} of ${cut.positive}`,
      fitted: scoresFor(answers, cut.positive),
      heightOf: (label) => (label === cut.positive ? 1 : cut.isProbability ? 0 : -1),
    };
  }
  const heightOf = (/** @type {any} */ label) => (classes ? classes.indexOf(label) : label);
  const title = classes ? `${encoding.target}, numbered from 0` : encoding.target;
  return {
    title,
    fitted: Float64Array.from(/** @type {ArrayLike<any>} */ (answers.predicted), heightOf),
    heightOf,
  };
}

/**
 * A regression's tube or error bars, the widest first. They are symmetric where the model is fitted, which under a
 * logarithm is not in the target's units.
 * @param {Run} run
 * @param {Pipeline} model
 * @param {Matrix} along
 */
function bandsOf({ dataset, experiment, predictor }, model, along) {
  const { margin, likelihood } = tagsOf(modelOf(experiment));
  if (dataset.classes || !(margin || likelihood)) return [];
  const bare = new Pipeline(model.steps.with(-1, predictor));
  const middle = /** @type {Float64Array} */ (bare.predict(along));
  /** @type {(label: string, strength: number, halfAt: (i: number) => number) => Band} */
  const band = (label, strength, halfAt) => {
    const [above, below] = [1, -1].map((sign) =>
      inTargetUnits(
        model,
        middle.map((value, i) => value + sign * halfAt(i)),
      ),
    );
    return { label, strength, above, below };
  };
  if (margin) return [band("± epsilon", 0.16, () => predictor.params.epsilon ?? predictor.epsilon)];
  const [ofPoint, ofCurve] = [true, false].map(
    (includeNoise) => /** @type {any} */ (bare.predict(along, { returnStd: true, includeNoise })).std,
  );
  return [
    band("± 2 SD of a new point", 0.1, (i) => 2 * ofPoint[i]),
    band("± 2 SD of the curve", 0.26, (i) => 2 * ofCurve[i]),
  ];
}

/**
 * @param {Run} run
 * @param {Parameters<typeof import("./boundary.task.js").default>[1]} options
 */
export default function curve(run, options) {
  if (isBlank(run.experiment.data)) {
    const none = new Float64Array();
    return {
      ...blankCanvas(run, options.ranges),
      along: none,
      fitted: none,
      bands: [],
      truth: undefined,
    };
  }
  const { space, rest } = modelSpace(run);
  if (space.X.cols > 1) {
    const message = `A curve shows one feature, and these data have ${counted(space.X.cols, "feature")}.`;
    throw new KernelscopeError("not-supported", message);
  }
  const x = options.ranges?.x ?? rangeOf(space.X.data, 0.03);
  const along = new Matrix(SAMPLES, 1, linspace(x[0], x[1], SAMPLES));
  const cut = cutOf(run);
  const { title, fitted, heightOf } = heightsOf(run, answersOf(rest, along), cut);
  const { y: labels } = run.dataset;
  // `ranges` may show a part of a long series. The other rows would pile up at its ends, as if they lay there.
  const isOnAxis = (/** @type {number} */ value) => !(value < x[0] || value > x[1]);
  const places = placesOf(run, options.parts).filter(({ drawn }) => isOnAxis(space.X.data[drawn]));
  const points = pointsOf(
    run,
    places,
    ({ drawn }) => space.X.data[drawn],
    ({ row }) => heightOf(labels[row]),
  );
  const predicted = predictedAt(run, places);
  const editable = isEditable(run);
  return {
    points: { ...points, marks: fittedMarks(run, places, points, predicted) },
    predicted,
    titles: [space.names[0], title],
    frame: {
      x,
      y:
        options.ranges?.y ??
        rangeOf(
          Array.from(space.rows, (row) => heightOf(labels[row])),
          0.15,
        ),
    },
    along: along.data,
    fitted,
    bands: bandsOf(run, rest, along),
    truth: generators[run.experiment.data.generator ?? ""]?.truth?.(along.data, run.experiment.data),
    supportCount: /** @type {number | undefined} */ (run.predictor.support?.length),
    editable,
    draft: editable && options.editing ? editableForm(run) : null,
  };
}
