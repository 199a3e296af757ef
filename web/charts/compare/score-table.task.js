import { ofEach } from "../../engine/worker/variants.js";
import scores from "../fit/scores.task.js";

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ models: import("../../engine/worker/variants.js").ComparedModel[] }} options
 */
export default (run, { models }) => ofEach(run, models, scores);
