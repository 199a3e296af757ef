import { download } from "../../ui/download.js";

/**
 * Indented JSON, with a table's rows one to a line.
 * @param {import("../../state/controller.js").Experiment} experiment
 */
export function downloadExperiment(experiment) {
  const text = JSON.stringify(experiment, null, 2).replace(/\[\n[^[\]{}]*\n *\]/g, (list) =>
    list.replace(/\n */g, " "),
  );
  download("experiment.json", `${text}\n`);
}
