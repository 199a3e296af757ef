import { download } from "../../ui/download.js";

/** @type {import("../lab/toolbar.js").Export} */
export default {
  title: "Experiment",
  help: "With its data, to open here or run from the command line.",
  order: 1,
  run: ({ experiment }) => download("experiment.json", experimentText(experiment)),
};

/**
 * Indented JSON, with a table's rows one to a line.
 * @param {import("../../state/controller.js").Experiment} experiment
 */
const experimentText = (experiment) =>
  `${JSON.stringify(experiment, null, 2).replace(/\[\n[^[\]{}]*\n *\]/g, (list) => list.replace(/\n */g, " "))}\n`;
