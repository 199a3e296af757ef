import { expansionOf, KernelscopeError, Pipeline } from "../../../js/inspect/index.js";
import { placesOf } from "../../engine/worker/points.js";
import { featureNames, modelSpace } from "../../engine/worker/projection.js";

/**
 * Each row's two features and the three that the model sees, and the plane `normal · features + offset = 0`.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function lift(run) {
  const { dataset, model } = run;
  const { space, rest } = modelSpace(run);
  const { weights, intercepts, kernel } = expansionOf(model);
  if (space.X.cols !== 2 || dataset.classes?.length !== 2 || kernel || weights.cols !== 3) {
    throw new KernelscopeError(
      "not-supported",
      "A lift needs two classes, steps that turn two features into three, and a linear classifier.",
    );
  }
  const places = placesOf(run);
  const [flat, lifted] = [space.X, new Pipeline(rest.steps.slice(0, -1)).transform(space.X)].map((X) => {
    const rows = X.toArray();
    return places.map(({ drawn }) => rows[drawn]);
  });
  const { classes, y } = dataset;
  return {
    flat,
    lifted,
    codes: places.map(({ row }) => Number(y[row] === classes[1])),
    classes,
    names: featureNames(dataset, model.steps.slice(0, -1)),
    normal: [...weights.data],
    /** @type {number} */
    offset: intercepts[0],
  };
}
