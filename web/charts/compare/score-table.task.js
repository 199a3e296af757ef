import { ofEach } from "../../engine/worker/variants.js";
import scores from "../fit/scores.task.js";

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ entrants: import("../../engine/worker/variants.js").Entrant[] }} options
 */
export default (run, { entrants }) => ofEach(run, entrants, scores);
