import { ofEach } from "../worker/variants.js";
import scores from "./scores.js";

/**
 * @param {import("../worker/run.js").Run} run
 * @param {{ entrants: import("../worker/variants.js").Entrant[] }} options
 */
export default (run, { entrants }) => ofEach(run, entrants, scores);
