import { Matrix, meanSquaredError, RandomState, rowOf, takeRows } from "../../../js/inspect/index.js";
import { originsOf } from "../../engine/worker/origins.js";
import { pictureOf } from "../../engine/worker/pictures.js";
import { judgedPart } from "../../engine/worker/threshold.js";
import { rebuilt, requireProjection, requireThat } from "../../engine/worker/unlabelled.js";

const SHOWN = 8;
const MEASURED = 200;

/**
 * Rows that the fit has not seen, if there are any. The noise never changes, so that a slider shows only its own effect.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ noise?: number }} options
 */
export default function denoising(run, { noise = 0.25 }) {
  requireProjection(run);
  const { dataset } = run;
  requireThat(Boolean(dataset.picture), "rows that are pictures");
  const part = judgedPart(run);
  const rows = Array.from(run.parts[part]?.rows ?? []).slice(0, MEASURED);
  const clean = takeRows(dataset.X, rows);
  const draws = new RandomState(0).normal(
    0,
    Math.abs(noise) * Number(dataset.picture?.darkest),
    clean.data.length,
  );
  const noisy = new Matrix(
    clean.rows,
    clean.cols,
    draws.map((draw, at) => clean.data[at] + draw),
  );
  /** @type {(name: string, X: Matrix) => { name: string, error: number, pictures: ReturnType<typeof pictureOf>[] }} */
  const stage = (name, X) => ({
    name,
    error: Math.sqrt(meanSquaredError(clean.data, X.data)),
    pictures: rows.slice(0, SHOWN).map((_, i) => pictureOf(dataset, rowOf(X, i))),
  });
  return {
    part,
    numbers: rows.slice(0, SHOWN).map((row) => originsOf(run).numbers[row]),
    stages: [
      stage("As written", clean),
      stage("With noise", noisy),
      stage("Rebuilt", rebuilt(run.model, noisy)),
    ],
  };
}
