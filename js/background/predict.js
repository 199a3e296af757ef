// A fitted model's answers for many rows, with the blocks shared among workers.
import { BLOCK_ROWS, blocksOf, withBlock } from "../core/blocks.js";
import { KernelscopeError, show } from "../core/errors.js";
import { toMatrix } from "../core/input.js";
import { copyOf } from "../core/matrix.js";
import { choice, resolveOptions } from "../core/schema.js";
import { isOurs, withHeld } from "../estimators/compose/delegate.js";
import { runSchema, toRunning } from "../parallel/run.js";
import { runJob } from "./job.js";

/**
 * @import { MatrixLike } from "../core/input.js"
 * @import { Labels } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { RunOptions } from "../parallel/run.js"
 * @import { Running } from "./job.js"
 * @typedef {{ predict: Labels, decisionFunction: Float64Array | Matrix, predictProba: Matrix, transform: Matrix }} Methods
 */

/** About this many multiplications take as long as starting a worker. */
const WORTH_SHARING = 2 ** 29;

/**
 * Whether workers would answer sooner. A row costs about one multiplication for each number that the model holds.
 * @param {Model} model
 * @param {Matrix} X
 */
export function isLongAnswer(model, X) {
  const held = withHeld(model).flatMap((part) => Object.values(part._state ?? {}));
  const size = held.reduce((sum, value) => sum + ((value?.data ?? value)?.length ?? 0), 0);
  return X.rows > BLOCK_ROWS && X.rows * size >= WORTH_SHARING;
}

/**
 * @param {Model} model
 * @param {keyof Methods | "answers"} method
 * @param {Matrix} X
 * @param {Running & Pick<RunOptions, "onProgress">} running
 * @returns {Promise<any>}
 */
export async function answerInBackground(model, method, X, running) {
  const isRowByRow = withHeld(model).every(isOurs);
  const isAlone = !running.signal && !isLongAnswer(model, X);
  function* entries() {
    for (const { first, rows } of blocksOf(X, isRowByRow ? BLOCK_ROWS : X.rows)) {
      // A view would take all of X with it to the worker.
      const task = { does: /** @type {const} */ ("answer"), with: { method, first, rows: copyOf(rows) } };
      yield { task };
    }
  }
  /** @type {unknown} */
  let whole;
  let done = 0;
  await runJob(
    { model },
    entries(),
    ({ task: { with: block } }, part) => {
      whole = withBlock(whole, part, { first: block.first, total: X.rows });
      done += block.rows.rows;
      running.onProgress?.({ done, total: X.rows });
    },
    isAlone ? { workers: 0, signal: null } : running,
  );
  return whole;
}

const optionSchema = {
  ...runSchema,
  method: choice({
    default: "predict",
    choices: ["predict", "decisionFunction", "predictProba", "transform"],
    help: "Which of the model's methods to call.",
  }),
};

/**
 * `model.predict(X)` with the rows shared among workers, and the same result to the last bit.
 * @template {keyof Methods} [Method="predict"]
 * @param {Model} model
 * @param {MatrixLike} X
 * @param {RunOptions & { method?: Method }} [options] Progress counts rows.
 * @returns {Promise<Methods[Method]>}
 */
export async function predictAsync(model, X, options) {
  const { method, onProgress, ...rest } = resolveOptions("predictAsync", optionSchema, options);
  if (typeof model?.[method] !== "function") {
    const problem = `predictAsync: ${model?._definition?.type ?? show(model)} has no ${method}.`;
    throw new KernelscopeError("not-supported", `${problem} Give a fitted model that has, and then X.`);
  }
  const rows = copyOf(toMatrix(X, { allowMissing: model._acceptsMissing ?? true }));
  return answerInBackground(model, method, rows, { ...toRunning(rest), onProgress });
}
