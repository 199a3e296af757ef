import { confusionMatrix } from "../../../js/inspect/index.js";
import { originsOf } from "../../engine/worker/origins.js";
import { pictureOf } from "../../engine/worker/pictures.js";
import { judgedPart } from "../../engine/worker/threshold.js";
import { requireClasses } from "./common/classes.js";

/**
 * Each row as a picture, with its cell.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {import("../../engine/worker/run.js").PartName} part
 */
function examplesOf(run, part) {
  const { dataset } = run;
  const { predicted } = run.answers(part);
  return Array.from(run.parts[part]?.rows ?? [], (row, at) => ({
    number: originsOf(run).numbers[row],
    actual: String(dataset.y[row]),
    predicted: String(predicted[at]),
    picture: pictureOf(dataset, row),
  }));
}

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ part?: string }} options
 */
export default function confusion(run, options) {
  const classes = requireClasses(run);
  const part = judgedPart(run, options.part);
  const predicted = run.answers(part).predicted;
  const sampleWeight = run.parts[part]?.weights;
  const counts = confusionMatrix(/** @type {any} */ (run.parts[part]?.y), /** @type {any} */ (predicted), {
    labels: /** @type {any} */ (classes),
    sampleWeight,
  });
  return {
    part,
    labels: classes.map(String),
    counts: counts.toArray(),
    examples: run.dataset.picture ? examplesOf(run, part) : [],
    isWeighted: sampleWeight !== undefined,
  };
}
